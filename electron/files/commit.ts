// The second half of a save, and what the next process does about one that was cut off.
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, parse, resolve, sep } from 'node:path';
import * as v from 'valibot';
import { messageOf, UserError } from '../../shared/errors';
import { hashOf } from './hash';
import { renamePatiently } from './rename';

export const RECORD = '.daedal-commit.json';

/** Another machine's save, or one whose process id is in use again, is given this long. */
const PATIENCE_MS = 24 * 60 * 60 * 1000;

const recordSchema = v.object({
  version: v.literal(1),
  token: v.pipe(v.string(), v.regex(/^[\w-]+$/)),
  /** Relative to the record, as the folders are. */
  files: v.array(v.string()),
  /** Those that the save makes, the deepest first. */
  folders: v.optional(v.array(v.string()), []),
});

/** It is written first, as a temporary file. Once it has its own name, the save counts as done. */
export type CommitRecord = v.InferOutput<typeof recordSchema>;

const machine = () => hashOf([hostname()]).slice(0, 6);

/** Says who is saving, and whether it is one file or many. */
export const newToken = (isLone: boolean): string =>
  `${isLone ? 'one' : 'many'}-${machine()}-${process.pid}-${randomBytes(4).toString('hex')}`;

const TEMPORARY = /^\.(.+)\.((one|many)-([\da-f]{6})-([1-9]\d*)-[\da-f]{8})\.(?:new|gone)$/s;

// A record names no source, so one that comes with a download can only move what already lies beside its target.
export const temporaryOf = (path: string, token: string, kind: 'new' | 'gone'): string =>
  join(dirname(path), `.${basename(path).slice(-60)}.${token}.${kind}`);

/** Carries out the renames of a save of several files, if one has been committed in the folder. */
export function finishCommitted(folder: string): void {
  const path = join(folder, RECORD);
  if (existsSync(path)) asRecorded(folder, () => finish(folder, readRecord(path)));
}

/** It may be done twice, also by two processes at once. */
export function finish(folder: string, { files, token }: CommitRecord): void {
  for (const target of files.map((file) => placeOf(folder, file))) {
    const [written, gone] = [temporaryOf(target, token, 'new'), temporaryOf(target, token, 'gone')];
    unlessGone(() => renamePatiently(written, target));
    if (existsSync(gone)) for (const path of [target, gone]) rmSync(path, { force: true });
  }
  const path = join(folder, RECORD);
  unlessGone(() => readRecord(path).token === token && rmSync(path));
}

export function asRecorded(folder: string, work: () => void): void {
  try {
    unlessGone(work);
  } catch (error) {
    const path = join(folder, RECORD);
    throw new UserError(`An interrupted save, recorded in ${path}, cannot be finished: ${messageOf(error)}`);
  }
}

/** Removes all that a save has made before its commit. The record goes first, so that it can no longer be committed. */
export function abandon(folder: string, { files, folders, token }: CommitRecord): void {
  for (const file of [RECORD, ...files]) {
    for (const kind of ['new', 'gone'] as const) quietly(() => rmSync(temporaryOf(placeOf(folder, file), token, kind)));
  }
  const own = folders.map((each) => resolve(folder, each)).filter((each) => each.startsWith(folder + sep));
  for (const each of own) quietly(() => rmdirSync(each));
}

/** Once for each process is enough, and a batch must not list a folder for each file in it. */
const swept = new Set<string>();

/** Removes what saves have left in the folder whose processes ended before the commit. */
export function sweep(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  for (const name of quietly(() => readdirSync(folder)) ?? []) {
    const [, target, token, count, host, pid] = TEMPORARY.exec(name) ?? [];
    // One of many may belong to a save that is committed in another folder. Only its own record can tell.
    if (!token || (count === 'many' && target !== RECORD)) continue;
    const path = join(folder, name);
    quietly(() => {
      const hasEnded = host === machine() && !isRunning(Number(pid));
      if (!hasEnded && Date.now() - statSync(path).mtimeMs < PATIENCE_MS) return;
      const record = count === 'many' && quietly(() => readRecord(path));
      if (record && record.token === token) abandon(folder, record);
      else rmSync(path);
    });
  }
}

function readRecord(path: string): CommitRecord {
  if (!statSync(path).isFile()) throw new Error('it is not a regular file');
  const record: unknown = JSON.parse(readFileSync(path, 'utf8'));
  if (!v.is(recordSchema, record)) throw new Error('it is not a record that this version wrote');
  return v.parse(recordSchema, record);
}

/** Merely looking at another machine's share would call on it. */
function placeOf(folder: string, file: string): string {
  const path = resolve(folder, file);
  if (path.startsWith('\\\\') && parse(path).root !== parse(folder).root) throw new Error('it names another machine');
  return path;
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

function unlessGone(work: () => unknown): void {
  try {
    work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}

/** For tidying up, which must never stop an open or hide why a save failed. */
function quietly<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
