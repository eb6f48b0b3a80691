import { createRoot } from 'react-dom/client';
import './theme.css';
import { App } from './shell/app';
import { listenForCommands } from './shell/commands';
import { connectToHost } from './store/app';
import { followTheme } from './store/theme';

listenForCommands();
void connectToHost().then(() => {
  followTheme();
  createRoot(document.getElementById('root')!).render(<App />);
});
