import { existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { refuse } from '../../../shared/errors';
import { checkedPath, fileNameOf, flawOf, keyOf } from '../../../shared/library/paths';
import type { LibraryAsset } from '../../../shared/library/types';
import { FileTree } from '../../files/tree';
import { contentWith, linksOf, respellings, type Link } from '../links';
import { assetsById, assetsNamed, assetsUnder } from '../store/catalog';
import type { Change } from '../store/commit';
import { refuseFor } from '../store/locks';
import { Upload } from '../store/upload';
import { usersOf } from '../store/uses';
import { diskPath, libraryPath, type Desk } from '../working-folder';
import { isLockedHere } from './look';
import { recordCheckIn, requireComment, type CheckedIn } from './record';
import { getLatest, requireLatest } from './sync';

/** Moves or renames a file or a folder, and mends the links in it and to it, as one check-in. */
export async function move(desk: Desk, from: string, to: string, comment: string): Promise<CheckedIn> {
  const { library, folder } = desk;
  requireComment(comment);
  const moving = await assetsNamed(library.db, [checkedPath(from)]);
  const isCaseChange = keyOf(from) === keyOf(to);
  if (!isCaseChange && (await isFolder(desk, to))) to = posix.join(to, fileNameOf(from));
  if (from === to || keyOf(to).startsWith(`${keyOf(from)}/`)) refuse(`${from} cannot be moved to ${to}.`);
  const depth = from.split('/').length;
  const moves = new Map(moving.map(({ path }) => [keyOf(path), posix.join(to, ...path.split('/').slice(depth))]));
  const taken = [...moves.values()].filter((path) => !isCaseChange && existsSync(diskPath(folder, path)));
  refuseFor(taken.map((path) => `${path} is there already.`));

  const affected = new Map(moving.map((asset) => [asset.id, asset]));
  for (const asset of moving) for (const user of await usersOf(library.db, asset)) affected.set(user.id, user);
  const assets = [...affected.values()];
  await requireLatest(desk, assets);
  const [upload, tree, changes] = [new Upload(library), new FileTree(), [] as Change[]];
  for (const asset of assets) changes.push(await mended(desk, asset, moves, tree, upload));
  await upload.flush();
  const keeps = new Set(assets.filter((asset) => isLockedHere(desk, asset)).map(({ id }) => id));
  const settle = async () => getLatest(desk, await assetsById(library.db, [...affected.keys()]));
  return recordCheckIn(desk, { comment, changes, keeps, settle });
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
