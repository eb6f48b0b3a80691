import { statSync, type Stats } from 'node:fs';

export const WRITABLE = 0o222;
/** The coarsest clock of a file system, FAT's. */
const CLOCK_MS = 2000;

export function statsOf(file: string): Stats | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

/** A whole number that any write changes. */
export const stampOf = ({ size, mtimeMs, ctimeMs }: Stats): number =>
  (Math.floor(ctimeMs * 1000) + Math.floor(mtimeMs) * 31 + size * 65_599) % 2 ** 46;

/** None for a file that could be written again within one tick of the clock. */
export const lastingStamp = (stats: Stats | undefined): number | null =>
  !stats || (stats.mode & WRITABLE && Date.now() - stats.ctimeMs < CLOCK_MS) ? null : stampOf(stats);
