import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, matchesGlob } from 'node:path';
import { LEDGER } from '../../../shared/library/making';
import { readFailure } from '../../files/failure';
import { libraryPath, type WorkingFolder } from '../working-folder';

const IGNORE_FILE = '.daedalignore';

/** Hidden files, and the litter of systems and tools. */
const LITTER = /(^|\/)\.|(~|\.(tmp|bak|blend\d+)|(^|\/)(thumbs\.db|desktop\.ini))$/i;

/** The files at any depth below a folder, with slashes. It enters no hidden folder and no build, and follows no link. */
export function filesBelow(top: string, prefix = ''): string[] {
  const [files, folders] = [[] as string[], ['']];
  try {
    for (const folder of folders) {
      const entries = readdirSync(join(top, folder), { withFileTypes: true });
      for (const entry of entries.some(({ name }) => name === LEDGER) ? [] : entries) {
        if (entry.isFile()) files.push(prefix + folder + entry.name);
        else if (entry.isDirectory() && entry.name[0] !== '.') folders.push(`${folder}${entry.name}/`);
      }
    }
  } catch (error) {
    throw readFailure(top, error);
  }
  return files;
}

/** Tells the files that `add` of a folder passes over, and `status` does not list. */
export function ignoredIn(folder: WorkingFolder): (path: string) => boolean {
  const file = join(folder.root, IGNORE_FILE);
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  const globs = lines.flatMap((line) => {
    const pattern = line.trim().replace(/\/$/, '');
    const anchored = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
    return pattern && pattern[0] !== '#' ? [anchored, `${anchored}/**`] : [];
  });
  const database = existsSync(folder.address) ? libraryPath(folder, folder.address) : undefined;
  const own = database ? [database, `${database}-journal`] : [];
  return (path) =>
    (path !== IGNORE_FILE && LITTER.test(path)) || own.includes(path) || globs.some((glob) => matchesGlob(path, glob));
}
