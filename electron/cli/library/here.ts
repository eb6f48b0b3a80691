import { refuse } from '../../../shared/errors';
import type { Library } from '../../library/library';
import { libraryPath, openLibraryOf, workingFolderOf, type WorkingFolder } from '../../library/working-folder';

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
