import { existsSync } from 'node:fs';
import { Refusal, refuse } from '../../../shared/errors';
import { hasColladaName } from '../../../shared/formats/extensions';
import type { Outcome } from '../../../shared/library/status';
import { renamingWords } from '../../../shared/merge/prepare';
import type { Side } from '../../../shared/merge/trio';
import { NO_BYTES } from '../../../shared/xml/bytes';
import { mergeFiles, readVersion, type MergedFile } from '../../files/versions';
import { contentOf, download } from '../store/download';
import { takeLocks } from '../store/locks';
import { diskPath, placeOf, type Desk } from '../working-folder';
import { piecesOf, removeFile, setAside, writeOut } from './disk';
import { Holdings } from './holdings';
import { look, type Seen } from './look';
import { statusOfFile } from './status';

export interface Merging extends Outcome {
  conflicts: MergedFile['conflicts'];
}

/**
 * Checks out a stale file, and merges the library's changes into it, so that it can be checked in. `choose` settles a
 * conflict by its key. While one is not settled, the file is kept as it is. Any file but COLLADA is one conflict.
 */
export async function mergeLatest(
  desk: Desk,
  path: string,
  choose: (key: string) => Side | undefined,
): Promise<Merging> {
  const { library, folder } = desk;
  const status = await statusOfFile(desk, path);
  if (!status.asset || !status.isOutOfDate || status.local !== 'modified') refuse(`${path} has nothing to merge.`);
  if (!status.asset.hash) throw new Refusal(`${path} was deleted from the library. Undelete it first, or revert it.`);
  const [asset] = await takeLocks(library, [status.asset.id], placeOf(folder));
  const [seen] = await look(desk, [asset], 'thoroughly');
  const [{ revision }, target] = [asset, diskPath(folder, asset.path)];
  if (asset.path !== path && existsSync(target))
    throw new Refusal(`${path} has moved to ${asset.path}, which is taken.`);

  const { pieces, conflicts, renamed } = await merged(desk, seen, (key) => choose(key) ?? 'ours');
  if (conflicts.some(({ key }) => !choose(key))) return { path, action: 'kept', revision, conflicts };
  const copy = await setAside(folder, path);
  await writeOut(target, pieces);
  if (asset.path !== path) removeFile(folder, path);
  new Holdings(folder).put([{ asset: asset.id, revision, path: asset.path, hash: asset.hash!, stamp: null }]);
  const note = [...renamed.map(renamingWords), `Yours from before the merge is in ${copy}.`].join(' ');
  return { path: asset.path, action: 'merged', revision, conflicts, note };
}

async function merged({ library: { db }, folder }: Desk, { path, asset, held }: Seen, choose: (key: string) => Side) {
  const file = diskPath(folder, path);
  if (held?.hash === asset.hash) return { pieces: piecesOf(file), conflicts: [], renamed: [] };
  if (!hasColladaName(path)) {
    const conflict = { key: path, kind: 'file', name: path, ours: 'changed it', theirs: 'changed it' };
    const pieces = choose(path) === 'ours' ? piecesOf(file) : download(db, asset.hash!);
    return { pieces, conflicts: [conflict], renamed: [] };
  }
  const stored = async (hash?: string | null) => ({ path: file, bytes: hash ? await contentOf(db, hash) : NO_BYTES });
  return mergeFiles(
    { base: await stored(held?.hash), ours: await readVersion(file), theirs: await stored(asset.hash) },
    choose,
  );
}
