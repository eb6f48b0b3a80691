import { dirname, relative, sep } from 'node:path';
import type { Opened } from '../workspace/loader';

/** Spells paths relative to the file's folder, or to the archive that it is. */
export function pathShower({ form, origin }: Opened): (path: string) => string {
  const folder = form === 'archive' ? origin : dirname(origin);
  return (path) => relative(folder, path).replaceAll(sep, '/');
}
