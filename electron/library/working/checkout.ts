import { Refusal, refuse } from '../../../shared/errors';
import type { AssetStatus, Outcome } from '../../../shared/library/status';
import type { LibraryAsset } from '../../../shared/library/types';
import { inList } from '../../../shared/ownership/question';
import { assetsById, assetsNamed } from '../store/catalog';
import { download } from '../store/download';
import { revisionAt } from '../store/history';
import { releaseLocks, takeLocks } from '../store/locks';
import { diskPath, placeOf, type Desk } from '../working-folder';
import { removeFile, setAside, setWritable, writeOut } from './disk';
import { lossIn } from './gate';
import { look } from './look';
import { revived } from './revive';
import { assetsOfNote, statusOfAssets } from './status';
import { getLatest } from './sync';

const idsOf = (assets: readonly LibraryAsset[]) => assets.map(({ id }) => id);

/** Locks all of the files or none, gets their latest where that loses nothing, and makes them writable. */
export async function checkOut(desk: Desk, paths: readonly string[]): Promise<AssetStatus[]> {
  const { library, folder } = desk;
  const assets = await takeLocks(library, idsOf(await assetsNamed(library.db, paths)), placeOf(folder));
  await getLatest(desk, assets);
  const statuses = await statusOfAssets(desk, assets);
  for (const { path } of statuses) setWritable(diskPath(folder, path), true);
  return statuses;
}

/** Gives up the locks and the changes among `paths`, and gets the latest. A copy of the changes is set aside. */
export async function revert(desk: Desk, paths: readonly string[]): Promise<Outcome[]> {
  const { library, folder } = desk;
  const isOwn = ({ lock }: LibraryAsset) => lock?.holder === library.user;
  const seen = (await look(desk, (await assetsOfNote(desk, paths)).assets, 'thoroughly')).filter(
    // A lock of one's own in another folder goes only when its file is named: there may be work under it.
    ({ local, isCheckedOut, asset }) =>
      local === 'modified' || local === 'missing' || isCheckedOut || (isOwn(asset) && paths.includes(asset.path)),
  );
  const assets = seen.map(({ asset }) => asset);
  if (!assets.length) await assetsNamed(library.db, paths);
  const [outcomes, time] = [[] as Outcome[], new Date()];
  for (const { path, local, asset } of seen) {
    const copy = local === 'modified' ? await setAside(folder, path, time) : undefined;
    outcomes.push({ path, action: 'reverted', revision: asset.revision, note: copy && `Your changes are in ${copy}.` });
  }
  if (assets.some(isOwn)) await releaseLocks(library, idsOf(assets.filter(isOwn)));
  for (const { path, local } of seen) if (local === 'modified') removeFile(folder, path);
  const kept = (await getLatest(desk, await assetsById(library.db, idsOf(assets)))).filter(
    ({ action }) => action === 'kept',
  );
  return [...outcomes, ...kept];
}

/** Checks a file out with the content that it had at an earlier revision. A check-in then makes that the latest. */
export async function restoreRevision(desk: Desk, path: string, revision: number): Promise<Outcome> {
  const { db } = desk.library;
  const [asset] = await assetsNamed(db, [path]);
  if (asset.path.length !== path.length) refuse(`${path} is a folder. Name one file.`);
  const old = await revisionAt(db, asset.id, revision);
  if (!old?.hash) refuse(`${path} was not in the library at revision ${revision}.`);
  const [{ local, isOutOfDate }] = await checkOut(desk, [path]);
  if (isOutOfDate) throw new Refusal(`${path} is out of date, and has local changes. Merge or revert them first.`);
  const copy = local === 'modified' && (await setAside(desk.folder, asset.path));
  const { mended } = await revived(db, old, asset.path);
  await writeOut(diskPath(desk.folder, asset.path), mended ?? download(db, old.hash));
  const loss = await lossIn(desk, asset.path, asset.hash!);
  const note = [
    'Check it in to make it the latest.',
    ...(loss ? [`That drops the ownership records of ${inList(loss.assets)}, so it takes --take.`] : []),
    ...(copy ? [`Your changes are in ${copy}.`] : []),
  ].join(' ');
  return { path: asset.path, action: 'restored', revision, note };
}
