import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RECORDS } from '../../shared/library/paths';

export const FOLDER_RECORD = join(RECORDS, 'folder.json');

/** The top of the working folder that holds a real path. The main process asks this, so it loads no database. */
export function rootOf(path: string): string | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    if (existsSync(join(folder, FOLDER_RECORD))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}
