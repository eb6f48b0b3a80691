import { readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { basename, dirname, join, parse, relative, sep } from 'node:path';
import type { Archive } from './archive';
import { readFailure } from './failure';
import { readSnapshot } from './read';
import { fold } from '../../shared/collada/uri';

const MOST_SEARCHED = 200_000;

let bounds: string | undefined;

/** From now on, this process finds no file outside the folder, whatever a link or a search path says. */
export function confineTo(folder: string): void {
  bounds = folder + sep;
}

/** The disk, with open archives as folders: `/art/duck.zae/duck.dae`. It remembers the folders that it lists. */
export class FileTree {
  private readonly archives = new Map<string, Archive>();
  /** For each folder, its names by their lower case. */
  private readonly listings = new Map<string, Map<string, string[]>>();
  private readonly members = new Set<string>();
  private readonly indexes = new Map<string, Map<string, string[]>>();
  /** Files that the next save will write. They are found as if it had. */
  pending: ReadonlyMap<string, Uint8Array | null> = new Map();

  async mount(path: string, bytes: Uint8Array): Promise<Archive> {
    const { Archive } = await import('./archive');
    const archive = await Archive.open(bytes);
    for (const name of this.archives.get(path)?.names ?? []) this.members.delete(join(path, name));
    this.archives.set(path, archive);
    this.listings.set(path, new Map());
    for (const name of archive.names) {
      this.members.add(join(path, name));
      for (let entry = join(path, name); entry.length > path.length; entry = dirname(entry)) {
        const listing = this.listings.get(dirname(entry)) ?? new Map<string, string[]>();
        this.listings.set(dirname(entry), enter(listing, basename(entry)));
      }
    }
    return archive;
  }

  /** The innermost archive that holds the path, and the name of the member. */
  memberOf(path: string): { root: string; archive: Archive; name: string } | undefined {
    for (const [root, archive] of [...this.archives].reverse()) {
      if (path.startsWith(root + sep)) return { root, archive, name: relative(root, path).replaceAll(sep, '/') };
    }
    return undefined;
  }

  /** The file on disk that is the path, or holds it. */
  onDisk(path: string): string {
    const member = this.memberOf(path);
    return member ? this.onDisk(member.root) : path;
  }

  isFile(path: string): boolean {
    if (this.pending.get(path)) return true;
    if (this.memberOf(path)) return this.members.has(path);
    if (bounds && !path.startsWith(bounds)) return false;
    try {
      return statSync(path).isFile();
    } catch {
      return false;
    }
  }

  /** The folder's entries of that name, in any letter case and either Unicode form. */
  namesLike(folder: string, name: string): string[] {
    let listing = this.listings.get(folder);
    if (!listing) {
      this.listings.set(folder, (listing = new Map()));
      for (const entry of this.memberOf(folder) ? [] : entriesOf(folder)) enter(listing, entry.name);
    }
    return listing.get(fold(name)) ?? [];
  }

  /** The files at any depth under a folder on disk that have that name but for case and extension, shallowest first. */
  filesLike(top: string, name: string): string[] {
    let index = this.indexes.get(top);
    if (!index) this.indexes.set(top, (index = indexOf(top)));
    return index.get(fold(parse(name).name)) ?? [];
  }

  /** The disk may have changed. */
  forgetListings(): void {
    this.indexes.clear();
    for (const folder of this.listings.keys()) if (!this.memberOf(join(folder, '-'))) this.listings.delete(folder);
  }

  async read(path: string): Promise<Uint8Array> {
    const pending = this.pending.get(path);
    if (pending) return pending;
    const member = this.memberOf(path);
    if (!member) return (await readSnapshot(path)).pieces[0];
    const bytes = await member.archive
      .read(member.name)
      .catch((error) => Promise.reject(readFailure(member.root, error)));
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}

/** Whether two paths lead to one file, which may be through links. */
export function isSameFile(a: string, b: string): boolean {
  try {
    return a === b || realpathSync.native(a) === realpathSync.native(b);
  } catch {
    return false;
  }
}

function enter(listing: Map<string, string[]>, name: string): Map<string, string[]> {
  const others = listing.get(fold(name)) ?? [];
  return others.includes(name) ? listing : listing.set(fold(name), [...others, name]);
}

/** It enters no hidden folder, and follows no link to a folder. */
function indexOf(top: string): Map<string, string[]> {
  const index = new Map<string, string[]>();
  const folders = [top];
  let count = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (++count > MOST_SEARCHED) return index;
      const [path, stem] = [join(folder, entry.name), fold(parse(entry.name).name)];
      if (entry.isDirectory()) folders.push(...(entry.name[0] === '.' ? [] : [path]));
      else if (!index.get(stem)?.push(path)) index.set(stem, [path]);
    }
  }
  return index;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
