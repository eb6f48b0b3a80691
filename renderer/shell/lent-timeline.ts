import type { DockviewApi } from 'dockview-react';
import { PANELS } from '../../shared/panels';
import type { Session } from '../store/session';
import { showPanel } from './layout';

const TIMELINE = PANELS.find(({ id }) => id === 'timeline')!;
const greeted = new WeakSet<Session>();
let wasTakenBack = false;

/**
 * An animated file opens on its timeline, so that nobody takes it for a still one. If the layout had none, the panel
 * is only lent, and goes again when a still file is shown. Returns the end of the watch.
 */
export function lendTimeline(dock: DockviewApi, session: Session): () => void {
  let isSettled = false;
  function settle(): void {
    if (isSettled || !session.store.getState().opened) return;
    isSettled = true;
    const panel = dock.getPanel(TIMELINE.id);
    if (!session.animator.store.getState().programme.tracks.length) {
      if (!panel?.params?.isLent) return;
      panel.api.close();
      wasTakenBack = true;
    } else if (!greeted.has(session) || wasTakenBack) {
      greeted.add(session);
      wasTakenBack = false;
      const isLent = !panel || panel.params?.isLent;
      showPanel(dock, TIMELINE);
      dock.getPanel(TIMELINE.id)?.api.updateParameters({ isLent });
    }
  }
  // A small file has arrived before the panels have.
  settle();
  return session.store.subscribe(settle);
}
