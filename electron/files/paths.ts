import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** Absolute, with its links followed as far as it exists. */
export function realPathOf(path: string): string {
  const whole = resolve(path);
  try {
    return realpathSync.native(whole);
  } catch {
    return dirname(whole) === whole ? whole : join(realPathOf(dirname(whole)), basename(whole));
  }
}

/** From the folder, with slashes. A path outside it has none. */
export function pathWithin(folder: string, path: string): string | undefined {
  const within = relative(folder, path);
  const steps = within.split(sep);
  return steps[0] === '..' || isAbsolute(within) ? undefined : steps.join('/');
}
