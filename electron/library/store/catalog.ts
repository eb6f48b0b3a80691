import { refuse } from '../../../shared/errors';
import { keyOf } from '../../../shared/library/paths';
import type { LibraryAsset } from '../../../shared/library/types';
import { inBatches } from '../database/batches';
import type { Database } from '../database/tables';

/** Every asset, the deleted too. Narrow it, then give it to `assetsFrom`. */
export const selectAssets = (db: Database) =>
  db
    .selectFrom('assets')
    .leftJoin('blobs', 'blobs.hash', 'assets.hash')
    .leftJoin('locks', 'locks.asset', 'assets.id')
    .select(['assets.id', 'assets.path', 'assets.type', 'assets.state', 'assets.revision', 'assets.hash'])
    .select(['assets.released', 'blobs.size', 'locks.holder', 'locks.folder', 'locks.place', 'locks.since']);

export async function assetsFrom(query: ReturnType<typeof selectAssets>): Promise<LibraryAsset[]> {
  return (await query.execute()).map(({ size, holder, folder, place, since, ...asset }) => ({
    ...asset,
    size: size ?? 0,
    lock: holder === null ? null : { holder, folder: folder!, place: place!, since: since! },
  }));
}

export const assetsById = (db: Database, ids: readonly number[]): Promise<LibraryAsset[]> =>
  inBatches(ids, (batch) => assetsFrom(selectAssets(db).where('assets.id', 'in', batch)));

/** By key, the asset that is at each path, or else the last that was deleted there. */
export async function assetsAt(db: Database, paths: readonly string[]): Promise<Map<string, LibraryAsset>> {
  const found = await inBatches(paths.map(keyOf), (keys) =>
    assetsFrom(selectAssets(db).where('assets.key', 'in', keys)),
  );
  found.sort((a, b) => Number(a.hash !== null) - Number(b.hash !== null) || a.revision - b.revision);
  return new Map(found.map((asset) => [keyOf(asset.path), asset]));
}

export const assetAt = async (db: Database, path: string): Promise<LibraryAsset | undefined> =>
  (await assetsAt(db, [path])).get(keyOf(path));

/** The assets below a folder, at any depth, but for the deleted. */
export function assetsUnder(db: Database, folder: string): Promise<LibraryAsset[]> {
  const alive = selectAssets(db).where('assets.hash', 'is not', null).orderBy('assets.key');
  const key = keyOf(folder);
  // '0' is the character after '/'.
  return assetsFrom(key ? alive.where('assets.key', '>', `${key}/`).where('assets.key', '<', `${key}0`) : alive);
}

/** The assets that a user means by these files and folders. Each must name something. */
export async function assetsNamed(db: Database, paths: readonly string[]): Promise<LibraryAsset[]> {
  const [files, named] = [await assetsAt(db, paths), new Map<number, LibraryAsset>()];
  for (const path of paths) {
    const file = files.get(keyOf(path));
    const found = file?.hash ? [file] : await assetsUnder(db, path);
    if (!found.length && path)
      refuse(file ? `${path} was deleted from the library.` : `${path} is not in the library.`);
    for (const asset of found) named.set(asset.id, asset);
  }
  return [...named.values()];
}
