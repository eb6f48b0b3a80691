import { join } from 'node:path';
import { isAmong, keyOf } from '../../../shared/library/paths';
import { statusWords, type AssetStatus, type FileStatus } from '../../../shared/library/status';
import type { LibraryAsset } from '../../../shared/library/types';
import { keepWhatRestoreLost } from '../admin/after-restore';
import { assetAt, assetsById, assetsFrom, selectAssets } from '../store/catalog';
import type { Desk } from '../working-folder';
import { Holdings } from './holdings';
import { ignoredIn } from './ignore';
import { look, plainStatus } from './look';
import { statsOf } from './stamps';
import { surveyOf, type Survey } from './walk';

/**
 * The assets among `paths` that may have something to tell: changed in the library or on disk, or locked. This is
 * what keeps `status` and `sync` from reading all of a large library.
 */
export async function assetsOfNote(desk: Desk, paths: readonly string[], surveying?: Promise<Survey | null>) {
  await keepWhatRestoreLost(desk);
  const [{ db }, holdings] = [desk.library, new Holdings(desk.folder)];
  const [tick, seen, unmatched] = [await desk.library.tick(), holdings.seen, holdings.stamps()];
  const found = [
    await assetsFrom(selectAssets(db).where('assets.tick', '>', seen > tick ? 0 : seen)),
    await assetsFrom(selectAssets(db).where('assets.id', 'in', db.selectFrom('locks').select('asset'))),
  ];
  const { files, stamps } = (await surveying) ?? surveyOf(desk.folder.root, paths);
  const others: string[] = [];
  files.forEach((path, at) => {
    const stamp = unmatched.get(path);
    if (stamp === undefined) others.push(path);
    else if (stamp === stamps[at]) unmatched.delete(path);
  });
  const touched = holdings.at([...unmatched.keys()].filter((path) => isAmong(path, paths)));
  found.push(
    await assetsById(
      db,
      [...touched.values()].map(({ asset }) => asset),
    ),
  );
  const helds = holdings.of(found.flat().map(({ id }) => id));
  const assets = [...new Map(found.flat().map((asset) => [asset.id, asset])).values()].filter(
    ({ id, path }) => isAmong(path, paths) || isAmong(helds.get(id)?.path ?? path, paths),
  );
  /** Call it once all of those assets are up to date, so that they need no look next time. */
  const settle = () => void (paths.includes('') && tick !== seen && (holdings.seen = tick));
  return { assets, settle, others };
}

/** The files among `paths` that are changed, new, checked out or out of date. */
export async function statusOf(
  desk: Desk,
  paths: readonly string[] = [''],
  surveying?: Promise<Survey | null>,
): Promise<FileStatus[]> {
  const { assets, settle, others } = await assetsOfNote(desk, paths, surveying);
  const seen = await look(desk, assets);
  if (!seen.some(({ isOutOfDate }) => isOutOfDate)) settle();
  const [known, isIgnored] = [new Map(seen.map(({ path }) => [keyOf(path), path])), ignoredIn(desk.folder)];
  // Two spellings are one file on some disks, and two on others.
  const inode = (path: string) => statsOf(join(desk.folder.root, path))?.ino;
  const isKnown = (path: string) => known.has(keyOf(path)) && inode(known.get(keyOf(path))!) === inode(path);
  const fresh = others.filter((path) => !isKnown(path) && !isIgnored(path)).map(statusOfNew);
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
