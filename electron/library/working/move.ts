import { existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { refuse } from '../../../shared/errors';
import { checkedPath, fileNameOf, flawOf, keyOf, type Move } from '../../../shared/library/paths';
import type { LibraryAsset } from '../../../shared/library/types';
import { FileTree } from '../../files/tree';
import { contentWith, linksOf, respellings, type Link } from '../links';
import { assetsById, assetsNamed, assetsUnder } from '../store/catalog';
import type { Change } from '../store/commit';
import { refuseFor } from '../store/locks';
import { Upload } from '../store/upload';
import { usersOf } from '../store/uses';
import { diskPath, libraryPath, type Desk } from '../working-folder';
import { removeFile } from './disk';
import { Holdings } from './holdings';
import { hashOnDisk, isAsSeen, isLockedHere } from './look';
import { recordCheckIn, requireComment, type CheckedIn } from './record';
import { stampOf, statsOf } from './stamps';
import { getLatest, requireLatest } from './sync';

/** Moves or renames files and folders, and mends the links in them and to them, as one check-in. */
export async function move(desk: Desk, wishes: readonly Move[], comment: string): Promise<CheckedIn> {
  const { library, folder } = desk;
  requireComment(comment);
  const [moving, moves, places] = [[] as LibraryAsset[], new Map<string, string>(), new Set<string>()];
  for (const wish of wishes) {
    for (const { asset, place } of await placesFor(desk, wish)) {
      if (moves.has(keyOf(asset.path))) refuse(`${asset.path} is named twice.`);
      if (places.has(keyOf(place))) refuse(`Two files would become ${place}.`);
      moving.push(asset);
      moves.set(keyOf(asset.path), place);
      places.add(keyOf(place));
    }
  }
  const copies = await copiesAt(desk, moving, moves);

  const affected = new Map(moving.map((asset) => [asset.id, asset]));
  for (const asset of moving) for (const user of await usersOf(library.db, asset)) affected.set(user.id, user);
  const assets = [...affected.values()];
  await requireLatest(desk, assets);
  const [upload, tree, changes] = [new Upload(library), new FileTree(), [] as Change[]];
  for (const asset of assets) changes.push(await mended(desk, asset, moves, tree, upload));
  await upload.flush();
  const keeps = new Set(assets.filter((asset) => isLockedHere(desk, asset)).map(({ id }) => id));
  const settle = async () => {
    for (const { path, stamp } of copies) if (isAsSeen(diskPath(folder, path), stamp)) removeFile(folder, path);
    await getLatest(desk, await assetsById(library.db, [...affected.keys()]));
  };
  return recordCheckIn(desk, { comment, changes, keeps, settle });
}

async function placesFor(desk: Desk, { from, to }: Move) {
  const { library, folder } = desk;
  const assets = await assetsNamed(library.db, [checkedPath(from)]);
  const placeIn = (top: string, { path }: LibraryAsset) =>
    posix.join(top, ...path.split('/').slice(from.split('/').length));
  const isMovedByHand =
    !existsSync(diskPath(folder, from)) && assets.some((asset) => statsOf(join(folder.root, placeIn(to, asset))));
  if (keyOf(from) !== keyOf(to) && !isMovedByHand && (await isFolder(desk, to))) to = posix.join(to, fileNameOf(from));
  if (from === to || keyOf(to).startsWith(`${keyOf(from)}/`)) refuse(`${from} cannot be moved to ${to}.`);
  return assets.map((asset) => ({ asset, place: placeIn(to, asset) }));
}

/** The files that were moved by hand already, which the library can replace. Anything else in the way is refused. */
async function copiesAt({ folder }: Desk, moving: readonly LibraryAsset[], moves: ReadonlyMap<string, string>) {
  const held = new Holdings(folder).at([...moves.values()]);
  const [copies, taken] = [[] as { path: string; stamp: number }[], [] as string[]];
  for (const asset of moving) {
    const path = moves.get(keyOf(asset.path))!;
    if (keyOf(path) === keyOf(asset.path)) continue;
    const file = diskPath(folder, path);
    const stats = held.has(path) ? undefined : statsOf(file);
    if (stats && (await hashOnDisk(file)) === asset.hash) copies.push({ path, stamp: stampOf(stats) });
    else if (existsSync(file)) taken.push(`${path} is there already.`);
  }
  refuseFor(taken);
  return copies;
}

const isFolder = async ({ library, folder }: Desk, path: string) =>
  statSync(join(folder.root, path), { throwIfNoEntry: false })?.isDirectory() ||
  (await assetsUnder(library.db, path)).length > 0;

async function mended(
  { folder }: Desk,
  { id, path, revision, hash }: LibraryAsset,
  moves: ReadonlyMap<string, string>,
  tree: FileTree,
  upload: Upload,
): Promise<Change> {
  const afterMove = (each: string) => moves.get(keyOf(each)) ?? each;
  const [file, uses, targets] = [diskPath(folder, path), [] as string[], [] as [Link, string][]];
  for (const link of await linksOf(tree, file)) {
    const used = link.stated && libraryPath(folder, link.stated);
    if (!used || flawOf(used)) continue;
    targets.push([link, diskPath(folder, afterMove(used))]);
    if (used !== path) uses.push(afterMove(used));
  }
  const uris = respellings(diskPath(folder, afterMove(path)), targets);
  if (uris.size) ({ hash } = await upload.add(await contentWith(file, uris)));
  return { path: afterMove(path), hash, uses, base: { asset: id, revision } };
}
