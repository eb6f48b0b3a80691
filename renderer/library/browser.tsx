import { CircleAlert, CloudOff, KeyRound, Library, Loader, ShieldQuestion } from 'lucide-react';
import { useEffect } from 'react';
import type { LibraryState } from '../../shared/ipc/library';
import { Button } from '../ui/button';
import { Empty } from '../ui/empty';
import { DetailsPane } from './details/details';
import { Grid } from './grid';
import './library.css';
import { LibraryMenu, SETUP } from './library-menu';
import { LinkRemedy, linkWords } from './link-notice';
import { startLibrary, useLibrary } from './store';
import { Toolbar } from './toolbar';
import { Tree } from './tree';
import { useAsked, useSelection } from './use-asked';

/** All of the library, as a panel or in the start screen's place. */
export default function Browser() {
  const state = useLibrary((page) => page.state);
  const hasStopped = useLibrary((page) => page.hasStopped);
  useEffect(() => void startLibrary(), []);
  return (
    <div className="library">
      {state?.folder && (
        <Opened key={state.folder.root} folder={state.folder} problem={state.problem} busy={state.busy} />
      )}
      {state && !state.folder && <Welcome problem={state.problem} />}
      {hasStopped && (
        <Empty icon={CircleAlert} title="The library’s process stopped unexpectedly">
          <p>A check-in arrives whole or not at all, and your files are as they were.</p>
          <Button onPress={() => void startLibrary()}>Start It Again</Button>
        </Empty>
      )}
    </div>
  );
}

const OFFERS = {
  make: 'In a folder of yours. It needs no server.',
  join: 'Your team’s, on PostgreSQL or a shared drive.',
  open: 'One that belongs to a library already.',
};

function Welcome({ problem }: { problem?: string }) {
  return (
    <div className="library-welcome">
      <Library size={32} strokeWidth={1.25} />
      <h2>The asset library</h2>
      <p>Every revision kept, one artist on a file at a time, and the game’s version made at each check-in.</p>
      {problem && <p role="alert">{problem}</p>}
      <div>
        {(['make', 'join', 'open'] as const).map((id) => {
          const { label, icon: Icon, run } = SETUP[id];
          return (
            <div key={id}>
              <Button primary={id === 'make'} onPress={() => void run()}>
                <Icon size={14} /> {label}
              </Button>
              <p>{OFFERS[id]}</p>
            </div>
          );
        })}
      </div>
    </div>
  );
}

const LINKS = {
  unapproved: { icon: ShieldQuestion, title: 'Connect to this library?' },
  connecting: { icon: Loader, title: 'Connecting' },
  password: { icon: KeyRound, title: 'Log in' },
  away: { icon: CloudOff, title: 'The library is away' },
  failed: { icon: CircleAlert, title: 'The library cannot be opened' },
};

function Opened({
  folder,
  problem,
  busy,
}: Required<Pick<LibraryState, 'folder'>> & Pick<LibraryState, 'problem' | 'busy'>) {
  const overview = useAsked('overview', null).value;
  const tally = useAsked('tally', null).value;
  const selection = useSelection();
  const { link, user, role, address } = folder;
  // What was on show stays there while the server is away.
  if (link !== 'open' && !(link === 'away' && overview)) {
    return (
      <>
        <div className="ui-tools library-tools">
          <LibraryMenu />
        </div>
        <Empty {...LINKS[link]}>
          <p role="status">{linkWords(folder, problem)}</p>
          <LinkRemedy folder={folder} />
        </Empty>
      </>
    );
  }
  return (
    <>
      <Toolbar overview={overview} behind={tally?.behind} />
      {link === 'away' && (
        <p className="library-bar" data-tone="warning" role="status">
          <CloudOff size={14} /> <span>{linkWords(folder, problem)}</span>
        </p>
      )}
      <div className="library-body" data-takes-files>
        <div className="library-side">
          <Tree top={overview?.tree} changes={tally?.changes} />
          <footer title={address} role="status">
            <span className="ui-clip">{busy ? `${busy}…` : `${user}, ${role}`}</span>
          </footer>
        </div>
        <Grid selection={selection} changes={tally?.changes} />
        <DetailsPane selection={selection} />
      </div>
    </>
  );
}
