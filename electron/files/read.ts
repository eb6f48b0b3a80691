import { closeSync, openSync, read, statSync, type BigIntStats } from 'node:fs';
import { promisify } from 'node:util';
import { InputError } from '../../shared/errors';
import { LIMITS } from '../../shared/limits';
import { readFailure } from './failure';

/** From this size on, a file goes into memory that worker threads can read too. */
export const LARGE_FILE = 4 << 20;

const READERS = 4;

/** A file's bytes, and enough to tell later whether it is still the same. */
export interface Snapshot {
  path: string;
  pieces: Uint8Array[];
  stamp: string;
}

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 0x20;

const stampOf = ({ ino, size, mtimeNs, ctimeNs }: BigIntStats) => `${ino} ${size} ${mtimeNs} ${ctimeNs}`;

export function currentStamp(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && stampOf(stats);
}

export async function readSnapshot(path: string): Promise<Snapshot> {
  try {
    // Checked before opening: opening a pipe would wait for ever.
    const stats = statSync(path, { bigint: true });
    if (!stats.isFile())
      throw new InputError(stats.isDirectory() ? 'This is a folder.' : 'This is not a regular file.');
    if (stats.size > LIMITS.fileBytes)
      throw new InputError('The file is larger than 2 GiB, the most that Daedal opens.');
    return { path, pieces: [await readWhole(path, Number(stats.size))], stamp: stampOf(stats) };
  } catch (error) {
    throw readFailure(path, error);
  }
}

/** A Buffer, because its `indexOf` runs at the speed of memory. */
async function readWhole(path: string, size: number): Promise<Buffer> {
  const isLarge = size >= LARGE_FILE;
  const bytes = Buffer.from(isLarge ? new SharedArrayBuffer(size) : new ArrayBuffer(size));
  // Opened at once, so that the reads are under way when this function first returns.
  const file = openSync(path, 'r');
  async function readRange(start: number, end: number): Promise<void> {
    for (let at = start; at < end;) {
      const { bytesRead } = await promisify(read)(file, bytes, at, end - at, at);
      if (!bytesRead) throw new InputError('The file changed while it was being read.');
      at += bytesRead;
    }
  }
  try {
    // Most of the time goes into touching new memory, which several threads do faster than one.
    const share = isLarge ? Math.ceil(size / READERS) : size;
    const ranges = Array.from({ length: READERS }, (_, at) => readRange(at * share, Math.min(size, (at + 1) * share)));
    // None may still be reading when the file is closed.
    await Promise.allSettled(ranges);
    await Promise.all(ranges);
    return bytes;
  } finally {
    closeSync(file);
  }
}

/** A file that was only touched has not changed, and one that is gone holds nothing to lose. */
export async function hasChanged({ path, pieces, stamp }: Snapshot): Promise<boolean> {
  const now = currentStamp(path);
  if (now === undefined || now === stamp) return false;
  const [bytes] = (await readSnapshot(path)).pieces;
  let at = 0;
  return (
    pieces.some((piece) => Buffer.compare(piece, bytes.subarray(at, (at += piece.length))) !== 0) || at !== bytes.length
  );
}

/** What is no file any more counts as gone. */
export async function changedAmong(snapshots: readonly Snapshot[]): Promise<Snapshot[]> {
  const answers = await Promise.all(snapshots.map((snapshot) => hasChanged(snapshot).catch(() => false)));
  return snapshots.filter((_, at) => answers[at]);
}
