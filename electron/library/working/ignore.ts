import { existsSync, readFileSync } from 'node:fs';
import { join, matchesGlob } from 'node:path';
import { narrowText } from '../../../shared/formats/text';
import { keyOf } from '../../../shared/library/paths';
import { UTF8 } from '../../../shared/xml/encoding';
import { libraryPath, type WorkingFolder } from '../working-folder';

const IGNORE_FILE = '.daedalignore';

/** Hidden files, and the litter of systems and tools. */
const LITTER = /(^|\/)\.|(~|\.(tmp|bak|blend\d+)|(^|\/)(thumbs\.db|desktop\.ini))$/i;

/** Tells the files that `add` of a folder passes over, and `status` does not list. */
export function ignoredIn(folder: WorkingFolder): (path: string) => boolean {
  const rules = rulesIn(join(folder.root, IGNORE_FILE));
  const database = existsSync(folder.address) ? libraryPath(folder, folder.address) : undefined;
  const own = database ? [database, `${database}-journal`] : [];
  const isNamed = (path: string) =>
    rules.findLast(({ globs }) => globs.some((glob) => matchesGlob(keyOf(path), glob)))?.ignores ?? false;
  return (path) => (path !== IGNORE_FILE && LITTER.test(path)) || own.includes(path) || isNamed(path);
}

/** One file serves a studio's every system, so letter case and the kind of slash do not matter. */
function rulesIn(file: string): { globs: string[]; ignores: boolean }[] {
  const text = existsSync(file) ? UTF8.decode(narrowText(readFileSync(file))) : '';
  return text.split(/[\r\n]/).flatMap((written) => {
    const line = keyOf(written.trim()).replaceAll('\\', '/');
    const pattern = line.replace(/^!|\/$/g, '');
    const anchored = pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`;
    return pattern && line[0] !== '#' ? { globs: [anchored, `${anchored}/**`], ignores: line[0] !== '!' } : [];
  });
}
