import { refuse } from '../../shared/errors';
import type { LibraryState } from '../../shared/ipc/library';
import { activeSession, useApp } from '../store/app';
import { chooseLayout } from '../store/preferences';
import { canRun, run, targetOf, type ActionId } from './actions';
import { startAdding } from './dialogs/add';
import { SETUP } from './library-menu';
import { marksOf } from './marks';
import { attempt, reveal, startLibrary, useLibrary } from './store';

function show(): void {
  chooseLayout('library');
  if (!useApp.getState().tabs.length) useLibrary.setState({ isScreenShown: true });
}

/** Once it is known whether the library answers. If it does not, the panel is shown, which says why. */
async function connected(): Promise<LibraryState | undefined> {
  await Promise.all([startLibrary(), activeSession(useApp.getState())?.workspace.call('settle', null)]);
  for (;;) {
    const { state, hasStopped } = useLibrary.getState();
    const { tabs, active: tab } = useApp.getState();
    const { file, status, problem } = state?.active ?? {};
    const isKnown = !file || (file === tabs.find(({ id }) => id === tab)?.path && (status ?? problem));
    if (state?.folder?.link === 'open' && isKnown) return state;
    if (hasStopped || (state && state.folder?.link !== 'connecting' && state.folder?.link !== 'open'))
      return void show();
    await new Promise<void>((resolve) => {
      const stop = useLibrary.subscribe(() => (stop(), resolve()));
    });
  }
}

const inLibrary = (work: (state: LibraryState) => unknown) => async () => {
  const state = await connected();
  if (state) await work(state);
};

const statusOf = ({ active }: LibraryState) =>
  active?.status ?? refuse(active?.problem ?? 'This file is in no working folder of a library.');

const onActiveFile = (id: ActionId, deed: string) =>
  inLibrary((state) => {
    const status = statusOf(state);
    const marks = marksOf(status).map(({ words }) => words);
    if (canRun(id, targetOf(status))) run(id, targetOf(status));
    else refuse(`You cannot ${deed} ${status.path}${marks.length ? `: it is ${marks.join(', ')}` : ''}.`);
  });

const andShow = (work: () => unknown) => () => (show(), work());

/** By the ids in shared/commands.ts. */
export const libraryCommands: Record<string, () => unknown> = {
  library: show,
  'library-get-latest': inLibrary(() => run('getLatest', { paths: [''] })),
  'library-check-in': inLibrary(() => run('checkIn', { paths: [''] })),
  'library-add': inLibrary(() => attempt(startAdding('files'))),
  'library-add-folder': inLibrary(() => attempt(startAdding('folder'))),
  'library-add-dropped': inLibrary(() => attempt(startAdding('drop'))),
  'library-check-out': onActiveFile('checkOut', 'check out'),
  'library-revert': onActiveFile('revert', 'revert'),
  'library-history': inLibrary(
    (state) => (reveal(statusOf(state).asset?.path ?? statusOf(state).path, 'history'), show()),
  ),
  'library-make': andShow(SETUP.make.run),
  'library-join': andShow(SETUP.join.run),
  'library-open': andShow(SETUP.open.run),
};
