import { join } from 'node:path';
import { isAmong, keyOf } from '../../../shared/library/paths';
import { statusWords, type AssetStatus, type FileStatus } from '../../../shared/library/status';
import type { LibraryAsset } from '../../../shared/library/types';
import { keepWhatRestoreLost } from '../admin/after-restore';
import { assetAt, assetsById, assetsFrom, selectAssets } from '../store/catalog';
import type { Desk } from '../working-folder';
import { statsOf } from './disk';
import { Holdings } from './holdings';
import { ignoredIn } from './ignore';
import { look, plainStatus } from './look';
import { stamperIn, surveyOf } from './walk';

/**
 * The assets among `paths` that may have something to tell: changed in the library or on disk, or locked. This is
 * what keeps `status` and `sync` from reading all of a large library.
 */
export async function assetsOfNote(desk: Desk, paths: readonly string[], stampAt = stamperIn(desk.folder.root)) {
  await keepWhatRestoreLost(desk);
  const [{ db }, holdings] = [desk.library, new Holdings(desk.folder)];
  const [tick, seen, held] = [await desk.library.tick(), holdings.seen, holdings.stamps()];
  const touched = held.paths.filter((path, at) => isAmong(path, paths) && stampAt(path) !== held.stamps[at]);
  const found = [
    ...(await assetsFrom(selectAssets(db).where('assets.tick', '>', seen > tick ? 0 : seen))),
    ...(await assetsFrom(selectAssets(db).where('assets.id', 'in', db.selectFrom('locks').select('asset')))),
    ...(await assetsById(
      db,
      [...holdings.at(touched).values()].map(({ asset }) => asset),
    )),
  ];
  const helds = holdings.of(found.map(({ id }) => id));
  const assets = [...new Map(found.map((asset) => [asset.id, asset])).values()].filter(
    ({ id, path }) => isAmong(path, paths) || isAmong(helds.get(id)?.path ?? path, paths),
  );
  /** Call it once all of those assets are up to date, so that they need no look next time. */
  const settle = () => void (paths.includes('') && tick !== seen && (holdings.seen = tick));
  return { assets, settle };
}

/** The files among `paths` that are changed, new, checked out or out of date. */
export async function statusOf(
  desk: Desk,
  paths: readonly string[] = [''],
  { files, stamps } = surveyOf(desk.folder.root, paths),
): Promise<FileStatus[]> {
  // Each file that the folder holds is struck off, which leaves the others.
  const others = new Map<string, number>();
  files.forEach((path, at) => others.set(path, stamps[at]));
  const { assets, settle } = await assetsOfNote(desk, paths, (path) => {
    const stamp = others.get(path);
    return others.delete(path) ? stamp! : -1;
  });
  const seen = await look(desk, assets);
  if (!seen.some(({ isOutOfDate }) => isOutOfDate)) settle();
  const [known, isIgnored] = [new Map(seen.map(({ path }) => [keyOf(path), path])), ignoredIn(desk.folder)];
  // Two spellings are one file on some disks, and two on others.
  const inode = (path: string) => statsOf(join(desk.folder.root, path))?.ino;
  const isKnown = (path: string) => known.has(keyOf(path)) && inode(known.get(keyOf(path))!) === inode(path);
  const fresh = [...others.keys()].filter((path) => !isKnown(path) && !isIgnored(path)).map(statusOfNew);
  return [...seen.map(plainStatus).filter(statusWords), ...fresh].sort((a, b) => (a.path < b.path ? -1 : 1));
}

const statusOfNew = (path: string): FileStatus => ({
  path,
  local: 'new',
  have: null,
  asset: null,
  isOutOfDate: false,
  isCheckedOut: false,
});

export const statusOfAssets = async (desk: Desk, assets: readonly LibraryAsset[]): Promise<AssetStatus[]> =>
  (await look(desk, assets)).map(plainStatus);

/** Of one file, also when there is nothing to say. */
export async function statusOfFile(desk: Desk, path: string): Promise<FileStatus> {
  const { db } = desk.library;
  const held = new Holdings(desk.folder).at([path]).get(path);
  const asset = held ? (await assetsById(db, [held.asset]))[0] : await assetAt(db, path);
  const [status] = asset ? await statusOfAssets(desk, [asset]) : [];
  return status?.path === path ? status : statusOfNew(path);
}
