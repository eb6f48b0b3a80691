import type { Edit } from '../../shared/edits';
import { refuse } from '../../shared/errors';
import type { Key } from '../../shared/xml/key';
import { runCommand } from '../shell/commands';
import type { Session } from '../store/session';
import { timelineOf } from './state';

function selectedNodes({ scene, store }: Session): Key[] {
  const nodes = store.getState().selection.flatMap((path) => scene.at(path)?.node ?? []);
  const keys = [...new Set(nodes.filter(({ role }) => role !== 'scene').map(({ key }) => key))];
  return keys.length ? keys : refuse('Select a node first.');
}

async function keySelection(session: Session, editOf: (node: Key) => Extract<Edit, { keys: string }>): Promise<void> {
  await session.edit(...selectedNodes(session).map(editOf));
  await runCommand('panel-timeline');
}

const keyVisibility = (shown: number) => (session: Session) =>
  keySelection(session, (element) => ({
    kind: 'keyNumbers',
    element,
    values: [shown],
    ...session.animator.keying('all'),
  }));

const ask = (step: string) => (session: Session) => {
  timelineOf(session).store.setState({ step });
  return runCommand('panel-timeline');
};

const borrow = (embed: boolean) => async (session: Session) => {
  const { animator, workspace, store } = session;
  const known = new Set(animator.store.getState().clips.map(({ key }) => key));
  const { status, notes } = await workspace.call('borrowAnimation', { embed });
  if (status !== 'applied') return;
  store.setState({ notes });
  animator.choose(animator.store.getState().clips.find(({ key, reference }) => !known.has(key) && !reference)?.key);
  await runCommand('panel-timeline');
};

export const timelineCommands: Record<string, (session: Session) => unknown> = {
  play: (session) => timelineOf(session).togglePlay(),
  'go-to-start': (session) => timelineOf(session).seek(session.playhead.store.getState().start),
  'previous-frame': (session) => timelineOf(session).stepFrames(-1),
  'next-frame': (session) => timelineOf(session).stepFrames(1),
  'previous-key': (session) => timelineOf(session).stepKeys(-1),
  'next-key': (session) => timelineOf(session).stepKeys(1),
  'toggle-loop': ({ playhead }) => playhead.set({ loop: !playhead.store.getState().loop }),
  'toggle-rest-pose': ({ animator }) => animator.setAtRest(!animator.store.getState().atRest),
  'toggle-auto-key': ({ animator }) => {
    animator.store.setState(({ autoKey }) => ({ autoKey: !autoKey }));
    return runCommand('panel-timeline');
  },
  'key-selection': (session) =>
    keySelection(session, (node) => ({ kind: 'keyPlace', node, ...session.animator.keying('all') })),
  'key-shown': keyVisibility(1),
  'key-hidden': keyVisibility(0),
  bake: ask('bake'),
  decompose: ask('decompose'),
  'reduce-keys': ask('reduce-keys'),
  'reference-animation': borrow(false),
  'embed-animation': borrow(true),
};
