import { existsSync } from 'node:fs';
import { basename, dirname, posix } from 'node:path';
import { flawOf, folderOf, keyOf } from '../../../shared/library/paths';
import { pathWithin, realPathOf } from '../../files/paths';
import { FileTree } from '../../files/tree';
import { linksOf, respellings, type Link } from '../links';
import { Stage, type Watcher } from '../progress';
import { assetAt } from '../store/catalog';
import { diskPath, libraryPath, type Desk } from '../working-folder';
import { hashOnDisk } from './look';
import { stampOf, statsOf } from './stamps';

const FOLDERS: Record<Link['kind'], string> = { document: 'references', image: 'textures', other: '' };

/** A file on disk, and the path that it is to have in the library. */
export interface Incoming {
  source: string;
  path: string;
}

export interface Gathered extends Incoming {
  /** Of the source, from before it was read. */
  stamp: number | undefined;
  size: number;
  uris: Map<string, string>;
  uses: string[];
  /** What names it, unless the user did. */
  namedBy?: { path: string; kind: Link['kind'] };
}

/** Finds what files need that the library lacks, a place for each, and the links that must change. It writes nothing. */
export class Gathering {
  readonly files: Gathered[] = [];
  readonly notes: string[] = [];
  private readonly tree = new FileTree();
  /** By source. */
  private readonly paths = new Map<string, string>();
  private readonly taken = new Set<string>();

  private constructor(private readonly desk: Desk) {}

  static async of(desk: Desk, named: readonly Incoming[], watcher?: Watcher): Promise<Gathering> {
    const gathering = new Gathering(desk);
    for (const each of named) gathering.include(each);
    await Stage.run(watcher, 'Following links', named.length, async (stage) => {
      for (const file of gathering.files) {
        await gathering.follow(file);
        await stage.advance(1);
      }
    });
    return gathering;
  }

  /** Those that a file named, and that lie outside the working folder. */
  get outside(): Gathered[] {
    return this.files.filter(({ source, namedBy }) => namedBy && libraryPath(this.desk.folder, source) === undefined);
  }

  private include({ source, path }: Incoming, namedBy?: Gathered['namedBy']): string {
    const stats = statsOf(source);
    const [stamp, size] = stats ? [stampOf(stats), stats.size] : [undefined, 0];
    this.files.push({ source, path, namedBy, stamp, size, uris: new Map(), uses: [] });
    this.paths.set(source, path);
    this.taken.add(keyOf(path));
    return path;
  }

  private async follow(file: Gathered): Promise<void> {
    const { folder } = this.desk;
    const targets: [Link, string][] = [];
    for (const link of await linksOf(this.tree, file.source)) {
      const path = await this.targetOf(file, link);
      if (path !== undefined) targets.push([link, diskPath(folder, path)]);
      else this.notes.push(`${file.path} names "${link.written}", which is not found.`);
      const used = path ?? this.inside(link.stated);
      if (used !== undefined && used !== file.path) file.uses.push(used);
    }
    file.uris = respellings(diskPath(folder, file.path), targets);
    for (const [written, uri] of file.uris) this.notes.push(`In ${file.path}, "${written}" becomes "${uri}".`);
  }

  private inside(file: string | undefined): string | undefined {
    const path = file && libraryPath(this.desk.folder, file);
    return path && !flawOf(path) ? path : undefined;
  }

  private async inLibrary(path: string | undefined) {
    const asset = path ? await assetAt(this.desk.library.db, path) : undefined;
    return asset?.hash ? asset : undefined;
  }

  private async targetOf(file: Gathered, link: Link): Promise<string | undefined> {
    // What the library has is meant, also where it has not been fetched.
    const meant = await this.inLibrary(this.inside(link.stated));
    if (meant || !link.found) return meant?.path;
    const source = realPathOf(link.found);
    const namedBy = { path: file.path, kind: link.kind };
    const path = libraryPath(this.desk.folder, source);
    const known = this.paths.get(source) ?? (await this.inLibrary(path))?.path;
    if (known) return known;
    return path === undefined
      ? this.bring(source, wishFor(file, link, source), namedBy)
      : this.include({ source, path }, namedBy);
  }

  /** The same content that is there already is used. Any other keeps its name. */
  private async bring(source: string, wish: string, namedBy: Gathered['namedBy']): Promise<string> {
    const [{ dir, name, ext }, hash] = [posix.parse(wish), await hashOnDisk(source)];
    for (let serial = 1; ; serial++) {
      const path = serial > 1 ? posix.join(dir, `${name}-${serial}${ext}`) : wish;
      const [asset, file] = [await this.inLibrary(path), diskPath(this.desk.folder, path)];
      if (asset?.hash === hash) return this.paths.set(source, asset.path).get(source)!;
      if (asset || this.taken.has(keyOf(path))) continue;
      if (!existsSync(file)) return this.include({ source, path }, namedBy);
      if (statsOf(file) && (await hashOnDisk(file)) === hash) return this.include({ source: file, path }, namedBy);
    }
  }
}

/** A file below the one that names it keeps its place, so that the link keeps its spelling. */
function wishFor(user: Gathered, { kind }: Link, source: string): string {
  const below = pathWithin(dirname(user.source), source);
  const name = basename(source).replace(/[\\<>:"|?*\p{Cc}]/gu, '_');
  return posix.join(folderOf(user.path), below && !flawOf(below) ? below : posix.join(FOLDERS[kind], name));
}
