import { lazy, Suspense, useEffect, useState, type ComponentType } from 'react';
import { activeSession, useApp } from '../store/app';
import './app.css';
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
  const Workbench = useWorkbench();
  return (
    <div className="app">
      {hasTabs ? <TabBar /> : <StartScreen />}
      <main inert={!hasTabs} data-presenting={presenting || undefined}>
        {Workbench && <Workbench />}
      </main>
      {session && <StatusBar session={session} />}
      <Notices session={session} />
      {paletteOpen && <Palette />}
      <Suspense>{preferencesOpen && <PreferencesDialog />}</Suspense>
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
