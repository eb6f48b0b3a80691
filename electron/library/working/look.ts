import { createHash } from 'node:crypto';
import type { AssetStatus } from '../../../shared/library/status';
import type { LibraryAsset } from '../../../shared/library/types';
import { keepWhatRestoreLost } from '../admin/after-restore';
import { diskPath, type Desk } from '../working-folder';
import { piecesOf, setWritable } from './disk';
import { Holdings, type Held } from './holdings';
import { lastingStamp, stampOf, statsOf } from './stamps';

/** An asset, and the file that stands for it in the working folder. */
export interface Seen extends AssetStatus {
  held?: Held;
  /** Of the file, if there is one. */
  hash?: string;
  stamp?: number;
}

export const plainStatus = ({ path, local, have, asset, isOutOfDate, isCheckedOut }: Seen): AssetStatus => ({
  path,
  local,
  have,
  asset,
  isOutOfDate,
  isCheckedOut,
});

export const isLockedHere = ({ folder, library }: Desk, { lock }: LibraryAsset): boolean =>
  lock?.holder === library.user && lock.folder === folder.id;

export async function hashOnDisk(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const piece of piecesOf(file)) hash.update(piece);
  return hash.digest('hex');
}

/** Whether the file is still as it was seen, or still not there. */
export function isAsSeen(file: string, stamp: number | undefined): boolean {
  const stats = statsOf(file);
  return (stats && stampOf(stats)) === stamp;
}

/**
 * Compares assets with their files. A file that equals the latest revision counts as that revision, which heals what
 * a kill between the library's write and the folder's has left. Whatever destroys a file must look `thoroughly`, which
 * trusts no stamp.
 */
export async function look(desk: Desk, assets: readonly LibraryAsset[], how?: 'thoroughly'): Promise<Seen[]> {
  await keepWhatRestoreLost(desk);
  const holdings = new Holdings(desk.folder);
  const helds = holdings.of(assets.map(({ id }) => id));
  const occupied = holdings.at(assets.flatMap(({ id, path }) => (helds.has(id) ? [] : path)));
  const [seen, learnt] = [[] as Seen[], [] as Held[]];
  for (const asset of assets) {
    let held = helds.get(asset.id);
    if (!held && !asset.hash) continue;
    const [path, isCheckedOut] = [held?.path ?? asset.path, isLockedHere(desk, asset)];
    const file = diskPath(desk.folder, path);
    let stats = held || !occupied.has(path) ? statsOf(file) : undefined;
    const hash = stats && (!how && held?.stamp === stampOf(stats) ? held.hash : await hashOnDisk(file));
    const isLatest = hash === asset.hash && path === asset.path;
    if (stats && hash && (isLatest || hash === held?.hash)) {
      if (isAsSeen(file, stampOf(stats))) stats = setWritable(file, isCheckedOut) ?? stats;
      const revision = isLatest ? asset.revision : held!.revision;
      const now = { asset: asset.id, revision, path, hash, stamp: lastingStamp(stats) };
      if (now.revision !== held?.revision || now.stamp !== held.stamp || hash !== held.hash) learnt.push(now);
      held = now;
    }
    const local = hash ? (hash === held?.hash ? 'unchanged' : 'modified') : held ? 'missing' : 'absent';
    const isOutOfDate = held?.revision !== asset.revision || held.hash !== asset.hash;
    const [have, stamp] = [held?.revision ?? null, stats && stampOf(stats)];
    seen.push({ path, local, have, asset, isOutOfDate, isCheckedOut, held, hash, stamp });
  }
  holdings.put(learnt);
  return seen;
}
