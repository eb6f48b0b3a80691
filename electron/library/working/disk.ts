import { chmodSync, createReadStream, mkdirSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { readFileSync, type Stats } from 'node:fs';
import { copyFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../../../shared/errors';
import { RECORDS } from '../../../shared/library/paths';
import { readFailure, writeFailure } from '../../files/failure';
import { renamePatiently } from '../../files/rename';
import { forgetCopy } from '../../files/saved-copies';
import { explained } from '../database/failures';
import type { Pieces } from '../store/chunker';
import { diskPath, type WorkingFolder } from '../working-folder';
import { statsOf, WRITABLE } from './stamps';

const PIECE_BYTES = 1 << 20;
const SET_ASIDE_MS = 30 * 24 * 3600_000;

export async function* piecesOf(file: string, start = 0, end = Infinity): AsyncGenerator<Uint8Array> {
  try {
    const isSmall = statSync(file).size <= PIECE_BYTES;
    if (isSmall) yield readFileSync(file).subarray(start, end);
    else if (start < end) yield* createReadStream(file, { start, end: end - 1, highWaterMark: PIECE_BYTES });
  } catch (error) {
    throw readFailure(file, error);
  }
}

/** Gives the file's stats after the change. */
export function setWritable(file: string, isWritable: boolean): Stats | undefined {
  const stats = statsOf(file);
  if (!stats || Boolean(stats.mode & WRITABLE) === isWritable) return stats;
  try {
    chmodSync(file, isWritable ? stats.mode | 0o200 : stats.mode & ~WRITABLE);
  } catch {
    // Another user's file, or a disk without modes. The lock holds all the same.
  }
  return statsOf(file);
}

/** The file appears whole or not at all. `mayReplace` is asked at the last moment, as a download takes a while. */
export async function writeOut(file: string, pieces: Pieces, mayReplace = () => true): Promise<boolean> {
  const temporary = join(dirname(file), `${RECORDS}-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    mkdirSync(dirname(file), { recursive: true });
    await writeFile(temporary, pieces).catch((error) => Promise.reject(explained(error)));
    if (!mayReplace()) return false;
    // Windows replaces no read-only file.
    setWritable(file, true);
    renamePatiently(temporary, file);
  } catch (error) {
    throw error instanceof UserError ? error : writeFailure(file, error);
  } finally {
    rmSync(temporary, { force: true });
  }
  // What Daedal last saved here is no longer what an overwriting export would destroy.
  await forgetCopy(file);
  return true;
}

/** The folders that it leaves empty go too, but for the one that this process works in. */
export function removeFile(folder: WorkingFolder, path: string): void {
  rmSync(diskPath(folder, path), { force: true });
  try {
    const stops = [folder.root, process.cwd()];
    for (let at = dirname(diskPath(folder, path)); !stops.includes(at); at = dirname(at)) rmdirSync(at);
  } catch {
    // It holds more.
  }
}

/** Keeps a copy of changes that are about to go, for 30 days. Gives its path within the working folder. */
export async function setAside(folder: WorkingFolder, path: string, time = new Date()): Promise<string> {
  const shelf = join(RECORDS, 'set-aside');
  const copy = join(shelf, time.toISOString().replaceAll(':', '-'), path);
  mkdirSync(dirname(join(folder.root, copy)), { recursive: true });
  await copyFile(diskPath(folder, path), join(folder.root, copy)).catch((error) =>
    Promise.reject(writeFailure(copy, error)),
  );
  for (const old of readdirSync(join(folder.root, shelf)).map((name) => join(folder.root, shelf, name))) {
    if (Date.now() - statSync(old).mtimeMs > SET_ASIDE_MS) rmSync(old, { recursive: true, force: true });
  }
  return copy;
}
