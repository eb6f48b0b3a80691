import { existsSync } from 'node:fs';
import { refuse } from '../../../shared/errors';
import { foldersAbove, isAmong, keyOf } from '../../../shared/library/paths';
import type { Outcome } from '../../../shared/library/status';
import type { LibraryAsset, Revision } from '../../../shared/library/types';
import { batchesOf } from '../database/batches';
import { BYTES_A_FILE, costOf, Stage, type Watcher } from '../progress';
import { assetsFrom, selectAssets } from '../store/catalog';
import { download } from '../store/download';
import { latestRevision, selectRevisionsAt } from '../store/history';
import { refuseFor } from '../store/locks';
import { diskPath, type Desk } from '../working-folder';
import { removeFile, setWritable, writeOut } from './disk';
import { Holdings, type Held } from './holdings';
import { hashOnDisk, isAsSeen, isLockedHere, look, type Seen } from './look';
import { lastingStamp, statsOf } from './stamps';
import { assetsOfNote } from './status';
import { filesBelow } from './walk';

const FILES_A_RECORD = 200;

/** An asset, the revision that the folder is to have of it, and its file now. */
interface Step {
  asset: LibraryAsset;
  wanted: Revision;
  seen?: Seen;
}

interface Syncing {
  revision?: number;
  watcher?: Watcher;
}

const latestOf = ({ id, revision, path, hash }: LibraryAsset): Revision => ({ asset: id, revision, path, hash });

/** Gets the latest of the files among `paths`, or what they were after one check-in. Local changes stay. */
export async function sync(
  desk: Desk,
  paths: readonly string[] = [''],
  { revision, watcher }: Syncing = {},
): Promise<Outcome[]> {
  if (revision !== undefined) return syncBack(desk, paths, revision, watcher);
  const { assets, settle } = await assetsOfNote(desk, paths);
  const outcomes = await getLatest(desk, assets, watcher);
  if (!outcomes.some(({ action }) => action === 'kept')) settle();
  return outcomes;
}

export const getLatest = (desk: Desk, assets: readonly LibraryAsset[], watcher?: Watcher): Promise<Outcome[]> =>
  bringTo(desk, assets, latestOf, watcher);

async function syncBack(desk: Desk, paths: readonly string[], revision: number, watcher?: Watcher): Promise<Outcome[]> {
  const { db } = desk.library;
  const latest = await latestRevision(db);
  if (revision > latest) refuse(`There is no revision ${revision}. The latest is ${latest}.`);
  const then = new Map((await selectRevisionsAt(db, revision).execute()).map((each) => [each.asset, each]));
  const wantedOf = (asset: LibraryAsset) => then.get(asset.id) ?? { ...latestOf(asset), revision, hash: null };
  const all = await assetsFrom(selectAssets(db));
  new Holdings(desk.folder).seen = 0;
  const named = all.filter((asset) => isAmong(asset.path, paths) || isAmong(wantedOf(asset).path, paths));
  return bringTo(desk, named, wantedOf, watcher);
}

async function bringTo(
  desk: Desk,
  assets: readonly LibraryAsset[],
  wantedOf: (asset: LibraryAsset) => Revision,
  watcher?: Watcher,
) {
  const holdings = new Holdings(desk.folder);
  const due = (await stepsFor(desk, assets, wantedOf)).filter(isDue).map(({ asset }) => asset);
  let steps = (await stepsFor(desk, due, wantedOf, 'thoroughly')).filter(isDue);
  const outcomes: Outcome[] = [];
  // A file that stays may be in the way of another, so this goes on until all that are left can be done.
  for (let count = -1; count !== steps.length;) {
    count = steps.length;
    const vacated = new Set(steps.flatMap(({ seen }) => (seen?.held ? keyOf(seen.path) : [])));
    const possible: Step[] = [];
    for (const step of steps) {
      const note = await reasonToKeep(desk, step, vacated);
      if (note) outcomes.push({ ...outcomeOf(step), path: step.seen?.path ?? step.wanted.path, action: 'kept', note });
      else possible.push(step);
    }
    steps = possible;
  }
  const leaving = steps.filter(({ wanted, seen }) => seen?.held && (!wanted.hash || wanted.path !== seen.path));
  for (const { seen } of leaving) removeFile(desk.folder, seen!.path);
  holdings.put(
    [],
    leaving.map(({ asset }) => asset.id),
  );
  await Stage.run(watcher, 'Fetching', costOf(steps.map(({ asset }) => asset)), async (stage) => {
    for (const batch of batchesOf(steps, FILES_A_RECORD)) {
      const rows: Held[] = [];
      try {
        for (const step of batch) outcomes.push(await carryOut(desk, step, rows, stage));
      } finally {
        holdings.put(rows);
      }
    }
  });
  return outcomes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

async function stepsFor(
  desk: Desk,
  assets: readonly LibraryAsset[],
  wantedOf: (asset: LibraryAsset) => Revision,
  how?: 'thoroughly',
): Promise<Step[]> {
  const seen = new Map((await look(desk, assets, how)).map((each) => [each.asset.id, each]));
  return assets.map((asset) => ({ asset, wanted: wantedOf(asset), seen: seen.get(asset.id) }));
}

function isDue({ wanted, seen }: Step): boolean {
  if (!wanted.hash || !seen?.held) return Boolean(wanted.hash ?? seen?.held);
  return seen.local === 'missing' || seen.held.revision !== wanted.revision || seen.held.hash !== wanted.hash;
}

async function reasonToKeep({ folder }: Desk, { asset, wanted, seen }: Step, vacated: Set<string>) {
  if (seen?.held && seen.local === 'modified' && seen.hash !== wanted.hash) {
    return `It has local changes, and the library has ${wanted.hash ? `revision ${wanted.revision}` : 'deleted it'}.`;
  }
  if (seen?.isCheckedOut && wanted.revision !== asset.revision) return 'It is checked out.';
  if (!wanted.hash || vacated.has(keyOf(wanted.path))) return undefined;
  const file = diskPath(folder, wanted.path);
  const stays = (path: string) => !vacated.has(keyOf(path));
  const isTaken = statsOf(file)
    ? (await hashOnDisk(file)) !== wanted.hash
    : existsSync(file) && filesBelow(file, `${wanted.path}/`).some(stays);
  const blocker = foldersAbove(wanted.path).find((path) => stays(path) && statsOf(diskPath(folder, path)));
  return isTaken || blocker ? `Something else is at ${blocker ?? wanted.path} already.` : undefined;
}

async function carryOut(desk: Desk, step: Step, rows: Held[], stage: Stage): Promise<Outcome> {
  await stage.advance(BYTES_A_FILE);
  const { asset, wanted, seen } = step;
  const { hash, path } = wanted;
  if (!hash) return { ...outcomeOf(step), path: seen!.path };
  const file = diskPath(desk.folder, path);
  const stamp = seen?.path === path ? seen.stamp : undefined;
  const isThere = statsOf(file) && (stamp === undefined ? await hashOnDisk(file) : seen!.hash) === hash;
  const pieces = stage.counting(download(desk.library.db, hash));
  const isDone = isThere || (await writeOut(file, pieces, () => isAsSeen(file, stamp)));
  if (!isDone) return { ...outcomeOf(step), action: 'kept', note: 'It was changed just now.' };
  rows.push({ ...wanted, hash, stamp: lastingStamp(setWritable(file, isLockedHere(desk, asset))) });
  return outcomeOf(step);
}

function outcomeOf({ wanted: { path, hash, revision }, seen }: Step): Outcome {
  if (!hash) return { path, revision, action: 'removed' };
  if (!seen?.held || seen.local === 'missing') return { path, revision, action: 'fetched' };
  return {
    path,
    revision,
    ...(seen.path === path ? { action: 'updated' } : { action: 'moved', note: `From ${seen.path}.` }),
  };
}

/** For a check-in that is not of local changes, and would leave them behind. */
export async function requireUnchanged(desk: Desk, assets: readonly LibraryAsset[]): Promise<void> {
  const changed = (await look(desk, assets, 'thoroughly')).filter(({ local }) => local === 'modified');
  refuseFor(changed.map(({ path }) => `${path} has local changes. Check them in, or revert them, first.`));
}

/** Gets the latest of all the assets, or refuses. */
export async function requireLatest(desk: Desk, assets: readonly LibraryAsset[]): Promise<void> {
  await requireUnchanged(desk, assets);
  const kept = (await getLatest(desk, assets)).filter(({ action }) => action === 'kept');
  refuseFor(kept.map(({ path, note }) => `${path} cannot be brought up to date. ${note}`));
}
