import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { copyFile, link, rename } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { kept } from '../../../shared/kept';
import type { Stored } from '../store/upload';
import { hashOfFile } from '../../files/hash';
import type { Database } from '../database/tables';
import type { Pieces } from '../store/chunker';
import { download } from '../store/download';
import { piecesOf, writeOut } from '../working/disk';
import { inputFile, type Input } from './pipeline/job';

const PREFIX = 'daedal-making-';
const MOST_SHARED_BYTES = 1 << 30;

const remove = (path: string) => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

/** A temporary folder, in which jobs get the library's content as files. */
export class Scratch {
  private root?: string;
  private serial = 0;
  /** The dependencies that were fetched, by hash. Many models share a texture. */
  private readonly shared = new Map<string, Promise<string>>();
  private sharedBytes = 0;
  private staging = 0;

  constructor(private readonly db: Database) {}

  /** Gives a new folder with the inputs in it. */
  async stage([subject, ...dependencies]: readonly Input[]): Promise<string> {
    if (!this.staging && this.sharedBytes > MOST_SHARED_BYTES) this.forgetShared();
    const job = { folder: this.path(String(this.serial++)) };
    this.staging++;
    try {
      await writeOut(inputFile(job, subject.home), download(this.db, subject.hash));
      for (const { hash, home } of dependencies) {
        const [from, to] = [await kept(this.shared, hash, () => this.fetch(hash)), inputFile(job, home)];
        mkdirSync(dirname(to), { recursive: true });
        await link(from, to).catch(() => copyFile(from, to));
      }
    } finally {
      this.staging--;
    }
    return job.folder;
  }

  clear(folder: string): void {
    remove(folder);
  }

  /** Holds on to a file that may not be stored in the library. */
  async hold(file: string): Promise<Stored> {
    const [hash, { size }] = [(await hashOfFile(file))!, statSync(file)];
    await rename(file, this.path(hash));
    return { hash, size };
  }

  content(hash: string): Pieces {
    return this.root && existsSync(this.path(hash)) ? piecesOf(this.path(hash)) : download(this.db, hash);
  }

  close(): void {
    if (this.root) remove(this.root);
  }

  private async fetch(hash: string): Promise<string> {
    const file = this.path('shared', hash);
    await writeOut(file, download(this.db, hash));
    this.sharedBytes += statSync(file).size;
    return file;
  }

  private forgetShared(): void {
    remove(this.path('shared'));
    this.shared.clear();
    this.sharedBytes = 0;
  }

  private path(...names: string[]): string {
    if (!this.root) sweep();
    this.root ??= realpathSync(mkdtempSync(join(tmpdir(), `${PREFIX}${process.pid}-`)));
    return join(this.root, ...names);
  }
}

/** Removes the folders of processes that were killed. */
function sweep(): void {
  for (const name of readdirSync(tmpdir())) {
    const pid = Number(new RegExp(`^${PREFIX}(\\d+)-\\w{6}$`).exec(name)?.[1]);
    try {
      if (pid && !isRunning(pid)) remove(join(tmpdir(), name));
    } catch {
      // It is another user's.
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
