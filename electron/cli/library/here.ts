import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../../../shared/errors';
import { keyOf } from '../../../shared/library/paths';
import { outdatedDaedal } from '../../library/admin/tools';
import { Library } from '../../library/library';
import { assetsAt, assetsNamed } from '../../library/store/catalog';
import {
  addressOf,
  libraryPath,
  openLibraryOf,
  workingFolderOf,
  type Desk,
  type WorkingFolder,
} from '../../library/working-folder';
import { say } from '../command';
import { dispatchMail } from './postman';

export const folderHere = (): WorkingFolder =>
  workingFolderOf('.') ?? refuse('This is no working folder. "daedal library init" makes it one.');

/** Runs a command's work with the library of the working folder that it was called in. */
export async function inLibrary<T>(work: (library: Library, folder: WorkingFolder) => Promise<T>): Promise<T> {
  const folder = folderHere();
  return using(await openLibraryOf(folder), (library) => work(library, folder));
}

/** For a command that also works outside a working folder, with --db. */
export const inLibraryAt = async <T>(db: string | undefined, work: (library: Library) => Promise<T>): Promise<T> =>
  db ? using(await Library.open(addressFrom(db)), work) : inLibrary(work);

export const addressFrom = (db: string | undefined): string => (db ? addressOf(db, '.') : folderHere().address);

async function using<T>(library: Library, work: (library: Library) => Promise<T>): Promise<T> {
  try {
    // A warning must not keep anybody from working, least of all on a damaged library.
    const outdated = await outdatedDaedal(library.db).catch(() => undefined);
    if (outdated) say(`${outdated.warning}${outdated.offer ? ' "daedal library tools --download" gets it.' : ''}`);
    return await work(library);
  } finally {
    await library.close();
  }
}

/** The library's names for the paths of a command line. */
export const pathsIn = (folder: WorkingFolder, paths: readonly string[]): string[] =>
  paths.map((path) => libraryPath(folder, path) ?? refuse(`${path} is outside the working folder ${folder.root}.`));

/** As `inLibrary`, for a command that takes files and folders. With none, it is about the whole working folder. */
export const atDesk = <T>(paths: readonly string[], work: (desk: Desk, paths: string[]) => Promise<T>): Promise<T> =>
  inLibrary(async (library, folder) => {
    const done = await work({ library, folder }, paths.length ? pathsIn(folder, paths) : ['']);
    await dispatchMail({ library, folder });
    return done;
  });

export const idsNamed = async ({ library }: Desk, paths: readonly string[]): Promise<number[]> =>
  (await assetsNamed(library.db, paths)).map(({ id }) => id);

export function revisionFrom(text: string | undefined): number | undefined {
  if (text !== undefined && !/^\d{1,9}$/.test(text)) refuse(`"${text}" is not the number of a revision.`);
  return text === undefined ? text : Number(text);
}

/** A mistyped path must not pass for one where all is well. */
export async function requireKnown({ library, folder }: Desk, paths: readonly string[]): Promise<void> {
  const strangers = paths.filter((path) => !existsSync(join(folder.root, path)));
  const known = await assetsAt(library.db, strangers);
  await assetsNamed(
    library.db,
    strangers.filter((path) => !known.has(keyOf(path))),
  );
}
