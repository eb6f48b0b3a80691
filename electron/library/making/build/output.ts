import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { refuse } from '../../../../shared/errors';
import { LEDGER, MANIFEST, type BuiltFile } from '../../../../shared/library/making';
import { checkedPath, flawOf, folderOf, keyOf, RECORDS } from '../../../../shared/library/paths';
import { hashOf, hashOfFile } from '../../../files/hash';
import { dataFolder } from '../../../files/saved-copies';
import type { Pieces } from '../../store/chunker';
import { refuseFor } from '../../store/locks';
import { writeOut } from '../../working/disk';
import { stampOf } from '../../working/stamps';
import { readManifest } from './manifest';

/** The files that builds wrote in a folder. While one is `unfinished`, it has the old and the new. */
const ledgerSchema = v.object({
  version: v.literal(1),
  files: v.array(v.string()),
  unfinished: v.optional(v.boolean()),
});

/** Each file's hash and stamp. They are this machine's, so they stay out of the build. Losing them costs only time. */
const stampsSchema = v.record(v.string(), v.tuple([v.string(), v.number()]));

const TEMPORARY = new RegExp(`^\\${RECORDS}-\\d+-[a-z\\d]+$`);

export interface Written {
  written: string[];
  removed: string[];
  unchanged: number;
}

function readJson<T>(file: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  try {
    return v.parse(schema, JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}

const writeJson = (file: string, value: object) => writeOut(file, [Buffer.from(`${JSON.stringify(value, null, 1)}\n`)]);

/** Where the ledger is lost or damaged, the manifest tells what was written. */
function recoveredLedger(top: string): v.InferOutput<typeof ledgerSchema> | undefined {
  try {
    const { files } = readManifest(readFileSync(join(top, MANIFEST)));
    return { version: 1, files: [...files.map(({ path }) => path), MANIFEST], unfinished: true };
  } catch {
    return undefined;
  }
}

function statsOf(file: string) {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}

export function requireOutputFolder(top: string): void {
  if (existsSync(join(top, RECORDS, 'folder.json'))) refuse(`${top} is a working folder. Build into another.`);
  if (statsOf(top)?.isFile()) refuse(`${top} is a file. A build needs a folder.`);
}

/** A folder that builds are written to. It may hold other files too, and those are never touched. */
export class Output {
  private readonly ledger;
  private readonly stampsFile;
  private readonly stamps: Map<string, [hash: string, stamp: number]>;

  constructor(private readonly top: string) {
    this.ledger = readJson(join(top, LEDGER), ledgerSchema) ?? recoveredLedger(top);
    this.stampsFile = join(dataFolder(), 'builds-v1', hashOf([top]).slice(0, 32));
    this.stamps = new Map(Object.entries(readJson(this.stampsFile, stampsSchema) ?? {}));
  }

  /** Makes the folder hold these files, in their order, and no others of earlier builds. */
  async write(all: readonly BuiltFile[], contentOf: (hash: string) => Pieces): Promise<Written> {
    const files = distinct(all);
    const paths = new Set(files.map(({ path }) => path));
    const own = new Set(this.ledger?.files.filter((path) => !flawOf(path)));
    const due: BuiltFile[] = [];
    for (const file of files) if (!(await this.holds(file))) due.push(file);
    const gone = [...own].filter((path) => !paths.has(path));
    const goneKeys = new Set(gone.flatMap((path) => [path, ...foldersAbove(path)]).map(keyOf));
    const isInTheWay = (path: string) => !own.has(path) && !goneKeys.has(keyOf(path)) && statsOf(this.at(path));
    refuseFor(
      due.map(({ path }) =>
        isInTheWay(path)
          ? `${this.at(path)} is in the way, and no build wrote it. Move it, or build elsewhere.`
          : undefined,
      ),
    );

    if (this.ledger?.unfinished) this.sweep(own);
    // Ownership goes on record before anything is written, so that the next build can finish one that was killed.
    for (const { path } of due) own.add(path);
    if (due.length || gone.length) await this.keepLedger([...own], true);
    const removed = gone.filter((path) => this.remove(path));
    for (const { path, hash } of due) {
      await writeOut(this.at(path), contentOf(hash));
      this.stamps.set(path, [hash, stampOf(lstatSync(this.at(path)))]);
    }
    if (due.length || gone.length || this.ledger?.unfinished)
      await this.keepLedger([...own].filter((path) => paths.has(path)));
    await writeJson(this.stampsFile, Object.fromEntries([...this.stamps].filter(([path]) => paths.has(path)))).catch(
      () => {},
    );
    return { written: due.map(({ path }) => path), removed, unchanged: files.length - due.length };
  }

  private at(path: string): string {
    return join(this.top, checkedPath(path));
  }

  private async holds({ path, hash, size }: BuiltFile): Promise<boolean> {
    const [stats, known] = [statsOf(this.at(path)), this.stamps.get(path)];
    if (!stats?.isFile() || stats.size !== size) return false;
    if (known?.[1] === stampOf(stats)) return known[0] === hash;
    if ((await hashOfFile(this.at(path))) !== hash) return false;
    this.stamps.set(path, [hash, stampOf(stats)]);
    return true;
  }

  private keepLedger(paths: string[], unfinished?: true) {
    return writeJson(join(this.top, LEDGER), { version: 1, files: [...new Set(paths)].sort(), unfinished });
  }

  /** The folders that it leaves empty go too. */
  private remove(path: string): boolean {
    if (!statsOf(this.at(path))?.isFile()) return false;
    rmSync(this.at(path));
    try {
      for (const folder of foldersAbove(path)) rmdirSync(this.at(folder));
    } catch {
      // It holds more.
    }
    return true;
  }

  private sweep(paths: Iterable<string>): void {
    for (const folder of new Set([...paths].map((path) => dirname(this.at(path))))) {
      const names = statsOf(folder)?.isDirectory() ? readdirSync(folder) : [];
      for (const name of names.filter((each) => TEMPORARY.test(each))) rmSync(join(folder, name), { force: true });
    }
  }
}

const foldersAbove = (path: string): string[] =>
  folderOf(path) ? [folderOf(path), ...foldersAbove(folderOf(path))] : [];

/** Steps may write the same file for two models. */
function distinct(files: readonly BuiltFile[]): BuiltFile[] {
  const byKey = new Map<string, BuiltFile>();
  for (const file of files) {
    const other = byKey.get(keyOf(file.path));
    if (other && other.hash !== file.hash) refuse(`Two assets would both write ${file.path}. Rename one of them.`);
    if (!other) byKey.set(keyOf(file.path), file);
  }
  return [...byKey.values()];
}
