import {
  ArchiveRestore,
  ArrowDownToLine,
  ArrowUpFromLine,
  Bell,
  BellOff,
  CircleCheck,
  CircleDashed,
  ExternalLink,
  FolderOpen,
  FolderSearch,
  GitBranch,
  GitMerge,
  Hammer,
  LockKeyhole,
  Paintbrush,
  Plus,
  TextCursorInput,
  Star,
  Trash2,
  Undo2,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { hasModelName } from '../../shared/formats/extensions';
import { hasImageName } from '../../shared/formats/image-file';
import type { Report } from '../../shared/ipc/library';
import type { FileStatus } from '../../shared/library/status';
import { mayActAs, type Role, type State } from '../../shared/library/types';
import { activeSession, useApp } from '../store/app';
import { MenuItem, MenuSeparator } from '../ui/menu';
import { startAdding } from './dialogs/add';
import { BreakLockDialog, DeleteDialog, MoveDialog, RevertDialog } from './dialogs/arrange';
import { startCheckIn } from './dialogs/check-in';
import { ImagesDialog } from './dialogs/images';
import { startMerging } from './dialogs/merge';
import { TextureDialog } from './dialogs/texture';
import { ask, attempt, showDialog, useLibrary } from './store';
import { pathOf, useAsked, type Target } from './use-asked';
import { isBehind, isDeleted } from './words';

interface Action {
  label: string;
  icon: LucideIcon;
  /** The key that runs it in the grid. */
  key?: string;
  role?: Role;
  /** It runs on those of the files that it fits. */
  fits(file: FileStatus): boolean;
  /** `one` wants a single file, and `files` no folder. */
  takes?: 'one' | 'files';
  /** Starts a new section of the menu. */
  section?: true;
  run(target: Target): Promise<Report | void>;
}

const isAlive = ({ asset }: FileStatus) => !!asset?.hash;
const isThere = (file: FileStatus) => isAlive(file) || file.local === 'new';
const hasWork = ({ isCheckedOut, local }: FileStatus) => isCheckedOut || local === 'modified';
const isOwnLock = ({ asset }: FileStatus) =>
  !!asset?.lock && asset.lock.holder === useLibrary.getState().state?.folder?.user;
const dialog = (make: (target: Target) => ReactNode) => async (target: Target) => showDialog(make(target));
const session = () => activeSession(useApp.getState());

const stateAction = (state: State, label: string, icon: LucideIcon, role: Role = 'artist'): Action => ({
  label,
  icon,
  role,
  fits: (file) => isAlive(file) && file.asset!.state !== state,
  takes: 'files',
  run: ({ paths }) => ask('setState', { paths, state }),
});

const branchAction = (isBranched: boolean, label: string): Action => ({
  label,
  icon: GitBranch,
  role: 'artist',
  fits: (file) => isAlive(file) && (file.asset!.released === null) === isBranched,
  takes: 'files',
  run: ({ paths }) => ask('setBranched', { paths, isBranched }),
});

async function open({ paths: [path], items }: Target): Promise<void> {
  const { hash, revision } = items?.[0].asset ?? {};
  if (hasModelName(path)) return ask('open', path);
  showDialog(<ImagesDialog title={path} images={[{ hash: hash!, label: `Revision ${revision}` }]} />);
}

/** The menus, the buttons and the keys are all made from these. */
// prettier-ignore
export const ACTIONS = {
  open: { label: 'Open', icon: FolderOpen, key: 'Enter', takes: 'one', run: open,
    fits: (file) => (hasModelName(file.path) ? isThere(file) : hasImageName(file.path) && isAlive(file)) },
  openInTool: { label: 'Open in Its Tool', icon: ExternalLink, takes: 'one', fits: isThere, run: ({ paths }) => ask('openInTool', paths[0]) },
  useTexture: { label: 'Put on a Material…', icon: Paintbrush, key: 'M', takes: 'one',
    fits: (file) => isThere(file) && hasImageName(file.path) && !!session(),
    run: dialog(({ paths }) => <TextureDialog path={paths[0]} session={session()!} />) },
  reveal: { label: 'Show on Disk', icon: FolderSearch, takes: 'one', fits: isThere, run: ({ paths }) => ask('reveal', paths[0]) },

  getLatest: { label: 'Get Latest', icon: ArrowDownToLine, section: true, run: ({ paths }) => ask('getLatest', paths),
    fits: ({ isOutOfDate, local }) => (isOutOfDate && local !== 'modified') || local === 'missing' },
  add: { label: 'Add…', icon: Plus, role: 'artist', fits: ({ local }) => local === 'new', run: ({ paths }) => startAdding(paths) },
  checkOut: { label: 'Check Out', icon: LockKeyhole, role: 'artist', fits: (file) => isAlive(file) && !file.asset!.lock,
    run: ({ paths }) => ask('checkOut', paths) },
  merge: { label: 'Merge…', icon: GitMerge, role: 'artist', takes: 'files',
    fits: (file) => isAlive(file) && isBehind(file) && file.local === 'modified',
    run: ({ items = [] }) => startMerging(items.map(({ path }) => path)) },
  checkIn: { label: 'Check In…', icon: ArrowUpFromLine, role: 'artist', fits: hasWork, run: ({ paths }) => startCheckIn(paths) },
  revert: { label: 'Revert…', icon: Undo2, fits: (file) => hasWork(file) || isOwnLock(file), run: dialog((target) => <RevertDialog {...target} />) },
  breakLock: { label: 'Break the Lock…', icon: Hammer, role: 'lead', takes: 'files', fits: (file) => !!file.asset?.lock && !isOwnLock(file),
    run: dialog((target) => <BreakLockDialog {...target} />) },

  notReady: { ...stateAction('not-ready', 'Mark Not Ready', CircleDashed), section: true },
  ready: stateAction('ready', 'Mark Ready for Game', CircleCheck),
  final: stateAction('final', 'Mark Final', Star, 'lead'),
  branch: branchAction(true, 'Branch'),
  unbranch: branchAction(false, 'Unbranch'),

  move: { label: 'Move or Rename…', icon: TextCursorInput, key: 'F2', role: 'artist', section: true, fits: isAlive,
    run: dialog((target) => <MoveDialog {...target} />) },
  delete: { label: 'Delete…', icon: Trash2, key: 'Delete', role: 'artist', fits: isAlive, run: dialog((target) => <DeleteDialog {...target} />) },
  undelete: { label: 'Undelete', icon: ArchiveRestore, role: 'artist', takes: 'files', fits: isDeleted, run: ({ paths }) => ask('undelete', paths) },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof ACTIONS;
export const ACTION_IDS = Object.keys(ACTIONS) as ActionId[];
export const actionOf = (id: ActionId): Action => ACTIONS[id];

export const may = (role: Role): boolean => mayActAs(useLibrary.getState().state?.folder?.role ?? 'reader', role);

/** What of the target the action would run on, if anything. */
function narrowed(id: ActionId, { paths, items }: Target): Target | undefined {
  const { role = 'reader', takes, fits } = actionOf(id);
  if (!may(role) || (takes === 'one' && paths.length > 1)) return undefined;
  const isTop = paths[0] === '';
  if (!items) return takes || (isTop && ['move', 'delete', 'checkOut'].includes(id)) ? undefined : { paths };
  const fitting = items.filter(fits);
  return fitting.length ? { paths: fitting.map(pathOf), items: fitting } : undefined;
}

export const canRun = (id: ActionId, target: Target): boolean => narrowed(id, target) !== undefined;

export function run(id: ActionId, target: Target): void {
  const fitting = narrowed(id, target);
  if (fitting) void attempt(actionOf(id).run(fitting));
}

export const targetOf = (status: FileStatus): Target => ({
  paths: [pathOf(status)],
  items: [{ thumbnail: null, triangles: null, ...status }],
});

/** The items of a menu: all that can be done to the target. */
export function ActionItems({ target }: { target: Target }) {
  const { paths, items } = target;
  const subscriptions = useAsked('subscriptions', null).value;
  const isSubscribed = paths.every((path) => subscriptions?.includes(path));
  const sections: ActionId[][] = [[]];
  for (const id of ACTION_IDS) {
    if (actionOf(id).section) sections.push([]);
    if (canRun(id, target)) sections.at(-1)!.push(id);
  }
  return (
    <>
      {sections
        .filter((ids) => ids.length)
        .flatMap((ids, at) => [
          at > 0 && <MenuSeparator key={at} />,
          ...ids.map((id) => {
            const { label, icon, key } = actionOf(id);
            return (
              <MenuItem key={id} label={label} icon={icon} shortcut={items && key} onAction={() => run(id, target)} />
            );
          }),
        ])}
      {may('artist') && (items?.every(isAlive) ?? true) && (
        <>
          <MenuSeparator />
          <MenuItem
            label={isSubscribed ? 'Unsubscribe' : 'Subscribe'}
            icon={isSubscribed ? BellOff : Bell}
            onAction={() => void attempt(ask('setSubscribed', { paths, isSubscribed: !isSubscribed }))}
          />
        </>
      )}
    </>
  );
}
