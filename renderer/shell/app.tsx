import { lazy, Suspense, useEffect, useState, type ComponentType } from 'react';
import { LibraryLayer, LibraryScreen } from '../library/entry';
import { useLibrary } from '../library/store';
import { activeSession, useApp } from '../store/app';
import './app.css';
import { Boundary } from './boundary';
import { DropZone } from './drop-zone';
import { Notices } from './notices';
import { Palette } from './palette';
import { StartScreen } from './start-screen';
import { StatusBar } from './status-bar';
import { TabBar } from './tab-bar';

const PreferencesDialog = lazy(() => import('../preferences/preferences-dialog'));

export function App() {
  const hasTabs = useApp(({ tabs }) => tabs.length > 0);
  const paletteOpen = useApp(({ paletteOpen }) => paletteOpen);
  const preferencesOpen = useApp(({ preferencesOpen }) => preferencesOpen);
  const presenting = useApp(({ presenting }) => presenting);
  const session = useApp(activeSession);
  const isInLibrary = useLibrary(({ isScreenShown }) => isScreenShown);
  const Workbench = useWorkbench();
  return (
    <div className="app">
      {hasTabs ? <TabBar /> : isInLibrary ? <LibraryScreen /> : <StartScreen />}
      <LibraryLayer />
      <main inert={!hasTabs} data-presenting={presenting || undefined}>
        <Boundary title="The workbench">{Workbench && <Workbench />}</Boundary>
      </main>
      {session && (
        <Boundary key={session.id} title="The status bar" isSmall>
          <StatusBar session={session} />
        </Boundary>
      )}
      <Notices session={session} />
      {paletteOpen && (
        <Boundary title="The palette" isSmall>
          <Palette />
        </Boundary>
      )}
      <Suspense>
        {preferencesOpen && (
          <Boundary title="Preferences" isSmall>
            <PreferencesDialog />
          </Boundary>
        )}
      </Suspense>
      <DropZone />
    </div>
  );
}

/** Loads the panels behind the start screen. `React.lazy` would hold them back for a further 300 ms. */
function useWorkbench(): ComponentType | undefined {
  const [loaded, setLoaded] = useState<{ Workbench: ComponentType }>();
  useEffect(() => void import('./workbench').then(setLoaded), []);
  return loaded?.Workbench;
}
