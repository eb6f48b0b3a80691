import { FileBox, FolderOpen, Library, Shapes } from 'lucide-react';
import { Button as Row } from 'react-aria-components';
import icon from '../../resources/icon.svg';
import { host, useApp } from '../store/app';
import { Button } from '../ui/button';
import { runCommand } from './commands';
import { spell } from './shortcuts';
import './start-screen.css';

export function StartScreen() {
  const recent = useApp(({ recent }) => recent);
  return (
    <main className="start">
      <header>
        <img src={icon} alt="" width={64} height={64} draggable={false} />
        <div>
          <h1>Daedal</h1>
          <p>View and edit COLLADA. Only what you change is rewritten.</p>
        </div>
      </header>
      <div className="start-actions">
        <Button primary onPress={() => void runCommand('open')}>
          <FolderOpen size={14} /> Open…
        </Button>
        <Button onPress={() => void runCommand('open-sample')}>
          <Shapes size={14} /> Open the sample
        </Button>
        <Button onPress={() => void runCommand('library')}>
          <Library size={14} /> Library
        </Button>
        <p>or drop DAE, ZAE, KMZ, glTF, PLY, OBJ, STL or Dagor files here</p>
      </div>
      <section aria-label="Recent files">
        <h2>Recent</h2>
        {recent.map(({ path, name, folder }) => (
          <Row key={path} className="start-recent" onPress={() => host.tell('openRecent', path)}>
            <FileBox size={14} />
            <span className="ui-clip">{name}</span>
            <span className="ui-clip start-folder" title={path}>
              <bdi>{folder}</bdi>
            </span>
          </Row>
        ))}
        {!recent.length && <p>The files that you open are listed here.</p>}
      </section>
      <footer>
        <kbd>{spell('CmdOrCtrl+K')}</kbd> finds any command
      </footer>
    </main>
  );
}
