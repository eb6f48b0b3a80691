import { Button } from '../ui/button';
import { ask, attempt, useLibrary } from './store';

/** How far a long job is, and the way to stop it. */
export function Working({ className }: { className?: string }) {
  const progress = useLibrary(({ state }) => state?.progress);
  if (!progress) return null;
  return (
    <div className={`library-working ${className ?? ''}`}>
      <span>{progress.doing}…</span>
      <progress aria-label={progress.doing} value={progress.part || undefined} />
      <Button onPress={() => void attempt(ask('stop', null))}>Stop</Button>
    </div>
  );
}
