import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Archive } from './archive';
import { readFailure } from './failure';
import { readSnapshot } from './read';

/** The disk, with open archives as folders: `/work/duck.zae/duck.dae`. It remembers the folders that it lists. */
export class FileTree {
  private readonly archives = new Map<string, Archive>();
  /** For each folder, its names by their lower case. */
  private readonly listings = new Map<string, Map<string, string[]>>();
  private readonly members = new Set<string>();

  async mount(path: string, bytes: Uint8Array): Promise<Archive> {
    const { Archive } = await import('./archive');
    const archive = await Archive.open(bytes);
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

  isFile(path: string): boolean {
    if (this.memberOf(path)) return this.members.has(path);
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
      for (const entry of this.memberOf(folder) ? [] : namesOnDisk(folder)) enter(listing, entry);
    }
    return listing.get(fold(name)) ?? [];
  }

  async read(path: string): Promise<Uint8Array> {
    const member = this.memberOf(path);
    if (!member) return (await readSnapshot(path)).pieces[0];
    const bytes = await member.archive
      .read(member.name)
      .catch((error) => Promise.reject(readFailure(member.root, error)));
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}

const fold = (name: string) => name.normalize().toLowerCase();

function enter(listing: Map<string, string[]>, name: string): Map<string, string[]> {
  const others = listing.get(fold(name)) ?? [];
  return others.includes(name) ? listing : listing.set(fold(name), [...others, name]);
}

function namesOnDisk(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
