// All that the window needs before collision is first asked for. The rest is loaded then.
import { useEffect } from 'react';
import { ENGINES, type NamingEngine } from '../../shared/collision/naming';
import { runCommand } from '../shell/commands';
import { useSessionState, type Session } from '../store/session';
import { perSession } from '../ui/per-session';
import { slotOf } from './overlay';

/** Brings the panel forward for an engine's own files, in which nothing else can be edited, and for a node that a crash cut short. */
export function CollisionFirst({ session }: { session: Session }): null {
  const engine = useSessionState(session, ({ opened, workspace }) => opened && workspace?.engine);
  useEffect(() => void (engine && runCommand('panel-collision')), [engine]);
  const isOpened = useSessionState(session, ({ opened }) => opened);
  useEffect(() => void (isOpened && resumeDraft(session)), [isOpened, session]);
  return null;
}

const resumeDraft = perSession(async (session) => {
  const draft = await session.workspace.call('takeDraft', null);
  if (draft) (await inPanel(session)).resume(draft);
});

export const deleteCollision = (session: Session): boolean => slotOf(session).collider?.removeCurrent() ?? false;

const colliderOf = async (session: Session) => (await import('./collider')).colliderOf(session);

/** Shows the panel too, where progress and results are. */
async function inPanel(session: Session) {
  await runCommand('panel-collision');
  const collider = await colliderOf(session);
  await collider.refresh();
  return collider;
}

export const collisionCommands: Record<string, (session: Session) => unknown> = {
  'add-collision': async (session) => (await inPanel(session)).start(),
  'rebuild-collision': async (session) => (await inPanel(session)).rebuildStale(),
  'toggle-collision': async (session) => (await colliderOf(session)).togglePinned(),
  'toggle-collision-only': async (session) => (await colliderOf(session)).toggleOnly(),
  ...Object.fromEntries(
    (Object.keys(ENGINES) as NamingEngine[]).map((engine) => [
      `export-collision-${engine}`,
      async (session: Session) => (await inPanel(session)).export(engine, false),
    ]),
  ),
};
