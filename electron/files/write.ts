import { accessSync, constants, existsSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { mkdir, open, rm, type FileHandle } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { UserError } from '../../shared/errors';
import { writeFailure } from './failure';
import { renamePatiently } from './rename';

const RECORD = '.daedal-commit.json';
const FLUSH_BYTES = 32 << 20;
const JOINED_BYTES = 1 << 20;

/** Written once every temporary file is safely on disk. From then on the save counts as done. */
interface CommitRecord {
  version: 1;
  token: string;
  /** Relative to the record. */
  files: string[];
}

/** Null removes the file. */
export type FileWrites = ReadonlyMap<string, readonly Uint8Array[] | null>;

// A record names no source, so one that comes with a download can only move what already lies beside its target.
const temporaryOf = (path: string, token: string, kind: 'new' | 'gone') =>
  join(dirname(path), `.${basename(path).slice(-60)}.${token}.${kind}`);

/** Writes all the files or none. The first is the main one: the commit record goes beside it. */
export async function writeFiles(files: FileWrites): Promise<void> {
  const token = `${process.pid}-${Date.now().toString(36)}`;
  const [main] = files.keys();
  const folder = dirname(followLinks(main));
  const targets: string[] = [];
  const made: string[] = [];
  let current = main;
  try {
    for (const [path, pieces] of files) {
      const target = followLinks((current = path));
      const newFolder = path === main ? undefined : await mkdir(dirname(target), { recursive: true });
      made.push(temporaryOf(target, token, pieces ? 'new' : 'gone'), ...(newFolder ? [newFolder] : []));
      await writeFlushed(temporaryOf(target, token, pieces ? 'new' : 'gone'), pieces ?? [], target);
      targets.push(target);
    }
    if (files.size === 1) commit(targets, token);
    else {
      const record: CommitRecord = { version: 1, token, files: targets.map((target) => relative(folder, target)) };
      finishInterruptedSave(folder);
      await writeFiles(new Map([[join(folder, RECORD), [Buffer.from(JSON.stringify(record))]]]));
    }
  } catch (error) {
    for (const path of made) await rm(path, { force: true, recursive: true }).catch(() => {});
    throw writeFailure(current, error);
  }
  if (files.size > 1) finishInterruptedSave(folder);
  for (const each of new Set(targets.map(dirname))) await flushFolder(each);
}

/** For a new file. A save makes no folder: that its own is gone is something to hear of. */
export async function makeFolderFor(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((error) => Promise.reject(writeFailure(path, error)));
}

/** Carries out the renames of a save of several files, if one has been committed in the folder. */
export function finishInterruptedSave(folder: string): void {
  const path = join(folder, RECORD);
  if (!existsSync(path)) return;
  try {
    const { version, token, files } = JSON.parse(readFileSync(path, 'utf8')) as CommitRecord;
    if (version !== 1 || !/^[\w-]+$/.test(token)) throw new Error('it is not a record that this version wrote');
    commit(
      files.map((file) => resolve(folder, file)),
      token,
    );
    rmSync(path, { force: true });
  } catch (error) {
    throw new UserError(`An interrupted save, recorded in ${path}, cannot be finished: ${(error as Error).message}`);
  }
}

function commit(targets: readonly string[], token: string): void {
  for (const target of targets) {
    const [written, gone] = [temporaryOf(target, token, 'new'), temporaryOf(target, token, 'gone')];
    if (existsSync(written)) renamePatiently(written, target);
    else if (existsSync(gone)) for (const path of [target, gone]) rmSync(path, { force: true });
  }
}

const followLinks = (path: string) => (existsSync(path) ? realpathSync(path) : path);

/** The new file gets the mode and owner of the one that it will replace. */
async function writeFlushed(path: string, pieces: readonly Uint8Array[], replaces: string): Promise<void> {
  const old = statSync(replaces, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error('It is not a regular file.');
  // A rename would get past a read-only file, and so would an administrator.
  if (old && !(old.mode & 0o222)) throw new Error('The file is read-only.');
  if (old) accessSync(replaces, constants.W_OK);
  const file = await open(path, 'wx');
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
async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}
