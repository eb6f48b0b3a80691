import { accessSync, constants, existsSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { mkdir, open, type FileHandle } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import {
  abandon,
  asRecorded,
  finish,
  finishCommitted,
  newToken,
  RECORD,
  sweep,
  temporaryOf,
  type CommitRecord,
} from './commit';
import { writeFailure } from './failure';
import { renamePatiently } from './rename';

const FLUSH_BYTES = 32 << 20;
const JOINED_BYTES = 1 << 20;
const MOST_LINKS = 40;

/** Null removes the file. */
export type FileWrites = ReadonlyMap<string, readonly Uint8Array[] | null>;

/** Writes all the files or none. The first is the main one: the commit record goes beside it. */
export async function writeFiles(files: FileWrites): Promise<void> {
  const paths = [...files.keys()];
  const targets = paths.map((path) => followLinks(path));
  const folder = dirname(targets[0]);
  const folders = [...new Set(targets.map((target) => dirname(target)))];
  const isLone = files.size === 1 && files.get(paths[0]) !== null;
  const token = newToken(isLone);
  const record: CommitRecord = {
    version: 1,
    token,
    files: targets.map((target) => relative(folder, target)),
    folders: missingFolders(folders.slice(1)).map((each) => relative(folder, each)),
  };
  // One rename is the commit: that of a lone file, or else that of the record.
  const decisive = isLone ? targets[0] : join(folder, RECORD);
  let current = paths[0];
  recoverFolder(folder);
  try {
    if (!isLone) await writeFlushed(temporaryOf(decisive, token, 'new'), [Buffer.from(JSON.stringify(record))]);
    for (const [at, target] of targets.entries()) {
      const pieces = files.get((current = paths[at]));
      if (at) await mkdir(dirname(target), { recursive: true });
      await writeFlushed(temporaryOf(target, token, pieces ? 'new' : 'gone'), pieces ?? [], target);
    }
    if (!isLone) await Promise.all(folders.map(flushFolder));
    finishCommitted(folder);
    renamePatiently(temporaryOf(decisive, token, 'new'), decisive);
  } catch (error) {
    abandon(folder, record);
    throw writeFailure(current, error);
  }
  await flushFolder(folder);
  if (isLone) return;
  asRecorded(folder, () => finish(folder, record));
  await Promise.all(folders.map(flushFolder));
}

/** For a new file. A save makes no folder: that its own is gone is something to hear of. */
export async function makeFolderFor(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((error) => Promise.reject(writeFailure(path, error)));
}

/** Call it before a file is read. Each save that was cut off beside it is then finished, or gone without a trace. */
export const recoverSavesAround = (path: string): void => recoverFolder(dirname(followLinks(path)));

function recoverFolder(folder: string): void {
  finishCommitted(folder);
  sweep(folder);
}

/** Also a link to a file that does not exist yet. */
function followLinks(path: string, depth = 0): string {
  if (existsSync(path)) return realpathSync(path);
  try {
    const next = resolve(realpathSync(dirname(path)), readlinkSync(path));
    return depth < MOST_LINKS ? followLinks(next, depth + 1) : path;
  } catch {
    return dirname(path) === path ? path : join(followLinks(dirname(path), depth), basename(path));
  }
}

/** With their missing parents, the deepest first. */
function missingFolders(folders: readonly string[]): string[] {
  const missing = new Set(folders.filter((folder) => !existsSync(folder)));
  for (const folder of missing) if (!existsSync(dirname(folder))) missing.add(dirname(folder));
  return [...missing].sort((a, b) => b.length - a.length);
}

/** The new file gets the mode and owner of the one that it will replace. */
async function writeFlushed(path: string, pieces: readonly Uint8Array[], replaces = path): Promise<void> {
  const old = statSync(replaces, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error('It is not a regular file.');
  // A rename would get past a read-only file, and so would an administrator.
  if (old && !(old.mode & 0o222)) throw new Error('The file is read-only.');
  if (old) accessSync(replaces, constants.W_OK);
  const file = await open(path, 'wx', old ? 0o600 : undefined).catch((error: NodeJS.ErrnoException) =>
    Promise.reject(error.code === 'EACCES' ? new Error('You may not write in its folder.') : error),
  );
  try {
    if (old) await file.chown(old.uid, old.gid).catch(() => {});
    if (old) await file.chmod(old.mode).catch(() => {});
    await writePieces(file, pieces);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** The disk takes in each stretch while the next is being handed over. */
async function writePieces(file: FileHandle, pieces: readonly Uint8Array[]): Promise<void> {
  let flushing: Promise<unknown> = Promise.resolve();
  let unflushed = 0;
  for (const piece of joined(pieces)) {
    for (let at = 0; at < piece.length;) {
      const { bytesWritten } = await file.write(piece, at, Math.min(FLUSH_BYTES, piece.length - at));
      at += bytesWritten;
      if ((unflushed += bytesWritten) < FLUSH_BYTES) continue;
      unflushed = 0;
      flushing = flushing.then(() => file.datasync());
      flushing.catch(() => {});
    }
  }
  await flushing;
}

/** An edit of every node leaves several pieces for each, and a write costs far more than a copy. */
function* joined(pieces: readonly Uint8Array[]): Iterable<Uint8Array> {
  for (let from = 0, to = 1; from < pieces.length; from = to++) {
    let size = pieces[from].length;
    while (to < pieces.length && (size += pieces[to].length) <= JOINED_BYTES) to++;
    yield to - from > 1 ? Buffer.concat(pieces.slice(from, to)) : pieces[from];
  }
}

/** Makes a rename last. Some systems cannot open a folder, and need no such step. */
export async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}
