import { existsSync, lstatSync, statSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { refuse } from '../../../shared/errors';
import { checkedPath, keyOf } from '../../../shared/library/paths';
import { realPathOf } from '../../files/paths';
import { assetsAt } from '../store/catalog';
import { refuseFor } from '../store/locks';
import { diskPath, libraryPath, type Desk } from '../working-folder';
import type { Incoming } from './gather';
import { Holdings } from './holdings';
import { ignoredIn } from './ignore';
import { look } from './look';
import { requireComment, type CheckedIn } from './record';
import { submit, type Submitting } from './submit';
import { filesBelow } from './walk';

export interface Adding extends Submitting {
  /** The library's folder for what is named outside the working folder. That is copied in. */
  into: string;
}

/** Puts files and folders on disk into the library, with their textures and references, as one check-in. */
export async function add(desk: Desk, sources: readonly string[], options: Adding): Promise<CheckedIn> {
  requireComment(options.comment);
  desk.library.require('artist', 'add a file');
  const files = await newFilesAt(desk, sources, options.into);
  return files.length ? submit(desk, files, options) : { revision: null, revisions: [], notes: [] };
}

/** What `add` would take, before their links are followed. */
export async function newFilesAt(desk: Desk, sources: readonly string[], into: string): Promise<Incoming[]> {
  const { folder, library } = desk;
  const found = [
    ...new Map(sources.flatMap((each) => filesAt(desk, each, into)).map((each) => [each.source, each])).values(),
  ];
  const paths = found.map(({ path }) => checkedPath(path));
  const known = [...(await assetsAt(library.db, paths)).values()].filter(({ hash }) => hash);
  const seen = new Map((await look(desk, known)).map((each) => [keyOf(each.asset.path), each]));
  const held = new Holdings(folder).at(paths);
  refuseFor(
    found.map(({ source, path, isNamed }) => {
      const there = seen.get(keyOf(path));
      if (source !== diskPath(folder, path) && (there || existsSync(diskPath(folder, path)))) {
        return `${source} cannot be copied to ${path}, which is there already.`;
      }
      if (there && there.asset.path !== path) {
        return `${path} and the library's ${there.asset.path} would be one file on Windows or macOS. Rename yours.`;
      }
      if (there && !there.held) return `The library has another ${there.asset.path}.`;
      if (!isNamed || there?.local !== 'modified') return undefined;
      return `${path} is in the library already. Check it out, and then in, to store your changes.`;
    }),
  );
  // A file that another has moved or deleted is still here until the next sync, and is not new.
  return found.filter(({ path }) => !held.has(path));
}

function filesAt({ folder }: Desk, given: string, into: string): (Incoming & { isNamed: boolean })[] {
  const stats = statSync(given, { throwIfNoEntry: false }) ?? refuse(`${given}: There is no such file or folder.`);
  const [source, inside] = [realPathOf(given), libraryPath(folder, given)];
  if (inside && lstatSync(given).isSymbolicLink()) refuse(`${given} is a link. Add what it leads to: ${source}`);
  const [path, isIgnored] = [inside ?? posix.join(into, basename(source)), ignoredIn(folder)];
  if (source === folder.address) refuse(`${given} is the library itself.`);
  if (!stats.isDirectory()) return stats.isFile() ? [{ source, path, isNamed: true }] : refuse(`${given} is no file.`);
  return filesBelow(source)
    .map((below) => ({ source: join(source, below), path: posix.join(path, below), isNamed: false }))
    .filter((file) => !isIgnored(file.path));
}
