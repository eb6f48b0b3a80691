import { createRoot } from 'react-dom/client';
import './theme.css';
import { App } from './shell/app';
import { listenForCommands } from './shell/commands';
import { connectToHost } from './store/app';

listenForCommands();
void connectToHost().then(() => createRoot(document.getElementById('root')!).render(<App />));
