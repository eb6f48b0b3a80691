import { shell } from 'electron';
import { readFile, realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import { refuse } from '../../shared/errors';
import { checkImage, hasImageName } from '../../shared/formats/image-file';
import { CHOOSE_PROGRAM, startProgram } from './programs';

/** Opens an image in the program, or without one, in the system's. */
export async function openInImageEditor(link: string, program: string | undefined): Promise<void> {
  // A scene names any file it likes, and the system runs what it is given. Some go by name and some by content.
  const path = await realpath(link);
  if (!hasImageName(path)) refuse(`${basename(path)} is not named as an image, so it is not opened.`);
  checkImage(path, await readFile(path));
  if (!program) {
    const failure = await shell.openPath(path);
    return failure ? refuse(`The system has no program for ${basename(path)}. ${CHOOSE_PROGRAM}`) : undefined;
  }
  await startProgram('The image editor', program, [path]);
}
