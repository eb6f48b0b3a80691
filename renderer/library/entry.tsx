import { ArrowLeft } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { useApp } from '../store/app';
import { Button } from '../ui/button';
import { Panel } from '../ui/panel';
import { useOnScreen } from '../ui/use-on-screen';
import './screen.css';
import { useLibrary } from './store';

// None of the library's code is loaded until it is used.
const Browser = lazy(() => import('./browser'));
const Layer = lazy(() => import('./layer'));

export function LibraryPanel() {
  const hasTabs = useApp(({ tabs }) => tabs.length > 0);
  const [isOnScreen, ref] = useOnScreen();
  const [wasSeen, setSeen] = useState(false);
  if (hasTabs && isOnScreen && !wasSeen) setSeen(true);
  return (
    <Panel label="Library" ref={ref}>
      <Suspense>{hasTabs && wasSeen && <Browser />}</Suspense>
    </Panel>
  );
}

/** In the start screen's place. */
export function LibraryScreen() {
  return (
    <main className="library-screen" aria-label="Library">
      <header>
        <Button onPress={() => useLibrary.setState({ isScreenShown: false })}>
          <ArrowLeft size={13} /> Start
        </Button>
        <h1>Library</h1>
      </header>
      <Suspense>
        <Browser />
      </Suspense>
    </main>
  );
}

export function LibraryLayer() {
  const isUsed = useLibrary(({ state, dialog }) => !!(state ?? dialog));
  return <Suspense>{isUsed && <Layer />}</Suspense>;
}
