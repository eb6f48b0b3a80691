import { join, parse } from 'node:path';
import { fold } from '../../shared/collada/uri';

/** Hands out paths that differ even where letter case does not count. */
export class FreeNames {
  private readonly taken = new Set<string>();

  /** The wish, or failing that the wish with a number. */
  take(wish: string): string {
    const { dir, name, ext } = parse(wish);
    let path = wish;
    for (let serial = 2; this.taken.has(fold(path)); serial++) path = join(dir, `${name}-${serial}${ext}`);
    this.taken.add(fold(path));
    return path;
  }
}
