import { ArrowLeft } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Button } from '../ui/button';
import './screen.css';
import { useLibrary } from './store';

// None of the library's code is loaded until it is used.
export const Browser = lazy(() => import('./browser'));
const Layer = lazy(() => import('./layer'));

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
