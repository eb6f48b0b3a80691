import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../../../shared/errors';
import { keyOf } from '../../../shared/library/paths';
import type { Library } from '../../library/library';
import { assetsAt, assetsNamed } from '../../library/store/catalog';
import {
  libraryPath,
  openLibraryOf,
  workingFolderOf,
  type Desk,
  type WorkingFolder,
} from '../../library/working-folder';

export const folderHere = (): WorkingFolder =>
  workingFolderOf('.') ?? refuse('This is no working folder. "daedal library init" makes it one.');

/** Runs a command's work with the library of the working folder that it was called in. */
export async function inLibrary<T>(work: (library: Library, folder: WorkingFolder) => Promise<T>): Promise<T> {
  const folder = folderHere();
  const library = await openLibraryOf(folder);
  try {
    return await work(library, folder);
  } finally {
    await library.close();
  }
}

/** The library's names for the paths of a command line. */
export const pathsIn = (folder: WorkingFolder, paths: readonly string[]): string[] =>
  paths.map((path) => libraryPath(folder, path) ?? refuse(`${path} is outside the working folder ${folder.root}.`));

/** As `inLibrary`, for a command that takes files and folders. With none, it is about the whole working folder. */
export const atDesk = <T>(paths: readonly string[], work: (desk: Desk, paths: string[]) => Promise<T>): Promise<T> =>
  inLibrary((library, folder) => work({ library, folder }, paths.length ? pathsIn(folder, paths) : ['']));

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
