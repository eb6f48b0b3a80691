import { useEffect } from 'react';
import type { Session } from '../store/session';
import Viewport from '../viewport/viewport.panel';
import { runCommand } from './commands';
import './presentation.css';

/** The viewport alone, over all else in the window. */
export function Presentation({ session }: { session: Session }) {
  useEffect(() => {
    const onKey = ({ key, repeat, target }: KeyboardEvent) => {
      const isInDialog = target instanceof Element && target.closest('[role=dialog]');
      if (key === 'Escape' && !repeat && !isInDialog) void runCommand('present');
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
  return (
    <section className="presentation" aria-label="Presentation">
      <Viewport session={session} />
      <p className="presentation-hint">Press Escape to leave</p>
    </section>
  );
}
