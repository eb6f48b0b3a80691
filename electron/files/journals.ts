import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import * as v from 'valibot';
import { hashOf } from './hash';
import { renamePatiently } from './rename';
import { flushFolder } from './write';

/** Names the folder, so that another format can live beside this one. */
const VERSION = 1;
const MOST_HEADER_BYTES = 1 << 16;
const SUM_BYTES = 8;

const headerSchema = v.object({
  /** The open file. */
  path: v.string(),
  /** The hash of what the entries start from. */
  base: v.string(),
  /** Each value is followed by a checksum, which V8 ignores. The first journals had none. */
  hasSums: v.optional(v.boolean()),
});

export type Header = v.InferOutput<typeof headerSchema>;

export interface Contents<Entry> {
  /** Absent if not even that can be read. */
  header?: Header;
  entries: Entry[];
  /** False if the entries end at one that is cut short or damaged. */
  isWhole: boolean;
}

/** A journal is a header and then entries: each a length of four bytes, and a value as V8 serialises it. */
export class Journals {
  private readonly folder: string;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, `journals-v${VERSION}`);
  }

  /** The files that have a journal. */
  list(): string[] {
    return this.all().flatMap((path) => headerIn(path)?.path ?? []);
  }

  /** Sets aside those that no longer say whose they are, and gives their new paths. */
  setDamagedAside(): string[] {
    return this.all().flatMap((path) => (headerIn(path) ? [] : (setAside(path) ?? [])));
  }

  pathOf(file: string): string {
    return join(this.folder, `${hashOf([file]).slice(0, 32)}.journal`);
  }

  read<Entry>(file: string): Contents<Entry> | undefined {
    const path = this.pathOf(file);
    if (!fs.existsSync(path)) return undefined;
    try {
      return contentsOf(fs.readFileSync(path));
    } catch {
      return { entries: [], isWhole: false };
    }
  }

  /** Replaces the file's journal in one step. The entries outlast the process at once, and the power once it resolves. */
  start(header: Header, entries: readonly unknown[]): Promise<void> {
    const path = this.pathOf(header.path);
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    try {
      const bytes = framed([{ ...header, hasSums: true }, ...entries]);
      fs.writeFileSync(`${path}.new`, bytes, { flush: fs.existsSync(path) });
      renamePatiently(`${path}.new`, path);
    } finally {
      fs.rmSync(`${path}.new`, { force: true });
    }
    return flush(fs.openSync(path, 'r+')).then(() => flushFolder(this.folder));
  }

  /** As `start`. If it throws, the journal is as it was. */
  append(file: string, entries: readonly unknown[]): Promise<void> {
    const path = this.pathOf(file);
    const { size } = fs.statSync(path);
    try {
      fs.appendFileSync(path, framed(entries));
    } catch (error) {
      fs.truncateSync(path, size);
      throw error;
    }
    return flush(fs.openSync(path, 'r+'));
  }

  forget(file: string): void {
    for (const ending of ['', '.new', '.tries']) fs.rmSync(this.pathOf(file) + ending, { force: true });
  }

  /** It is then neither lost nor tried at every start. Undefined if it cannot be moved. */
  setAside(file: string): string | undefined {
    return setAside(this.pathOf(file));
  }

  copyAside(file: string): string {
    const aside = asideOf(this.pathOf(file));
    fs.copyFileSync(this.pathOf(file), aside);
    return aside;
  }

  /** Notes a replay until `endTry`, and gives the number of those before it that never ended. */
  beginTry(file: string): number {
    try {
      fs.appendFileSync(`${this.pathOf(file)}.tries`, '.');
      return fs.statSync(`${this.pathOf(file)}.tries`).size - 1;
    } catch {
      return 0;
    }
  }

  endTry(file: string): void {
    if (fs.existsSync(`${this.pathOf(file)}.tries`)) fs.rmSync(`${this.pathOf(file)}.tries`);
  }

  private all(): string[] {
    try {
      const names = fs.readdirSync(this.folder).filter((name) => name.endsWith('.journal'));
      return names.map((name) => join(this.folder, name));
    } catch {
      return [];
    }
  }
}

const asideOf = (path: string) => `${path}.${Date.now()}.aside`;

function setAside(path: string): string | undefined {
  const aside = asideOf(path);
  try {
    renamePatiently(path, aside);
    return aside;
  } catch {
    return undefined;
  }
}

/** An edit does not wait for the disk. */
const flush = (file: number) =>
  new Promise<void>((resolve, reject) =>
    fs.fsync(file, (error) => fs.close(file, () => (error ? reject(error) : resolve()))),
  );

const sumOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest().subarray(0, SUM_BYTES);

const framed = (values: readonly unknown[]) =>
  Buffer.concat(
    values.flatMap((value) => {
      const [length, bytes] = [Buffer.alloc(4), serialize(value)];
      length.writeUInt32LE(bytes.length + SUM_BYTES);
      return [length, bytes, sumOf(bytes)];
    }),
  );

function contentsOf<Entry>(bytes: Buffer): Contents<Entry> {
  const contents: Contents<Entry> = { entries: [], isWhole: false };
  try {
    for (let at = 0; at < bytes.length;) {
      const end = at + 4 + bytes.readUInt32LE(at);
      if (end > bytes.length) return contents;
      const frame = bytes.subarray(at + 4, end);
      const value = deserialize(frame);
      const header = contents.header ?? v.parse(headerSchema, value);
      if (header.hasSums && !sumOf(frame.subarray(0, -SUM_BYTES)).equals(frame.subarray(-SUM_BYTES))) return contents;
      if (contents.header) contents.entries.push(value);
      contents.header = header;
      at = end;
    }
    return { ...contents, isWhole: true };
  } catch {
    return contents;
  }
}

function headerIn(path: string): Header | undefined {
  const start = Buffer.alloc(MOST_HEADER_BYTES);
  try {
    const file = fs.openSync(path, 'r');
    const length = fs.readSync(file, start);
    fs.closeSync(file);
    return contentsOf(start.subarray(0, length)).header;
  } catch {
    return undefined;
  }
}
