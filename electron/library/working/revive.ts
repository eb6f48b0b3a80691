import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkedPath, keyOf } from '../../../shared/library/paths';
import type { Revision } from '../../../shared/library/types';
import { pathWithin } from '../../files/paths';
import { FileTree } from '../../files/tree';
import type { Database } from '../database/tables';
import { contentWith, linksOf, respellings, type Link } from '../links';
import { assetsById } from '../store/catalog';
import type { Pieces } from '../store/chunker';
import { download } from '../store/download';
import { usesOf } from '../store/uses';
import { writeOut } from './disk';

/** An earlier revision, as it must be to stand at `path` today. */
export interface Revived {
  uses: string[];
  /** Its content with new links, if it or a file that it uses has moved since. */
  mended?: Pieces;
}

export async function revived(db: Database, old: Revision, path: string): Promise<Revived> {
  const then = await usesOf(db, old.asset, old.revision);
  const targets = await assetsById(
    db,
    then.flatMap(({ target }) => target ?? []),
  );
  const uses = then.map((use) => targets.find(({ id }) => id === use.target)?.path ?? use.path);
  const hasMoved = then.some((use, at) => use.path !== uses[at] || old.path !== path);
  const places = new Map(then.map((use, at) => [keyOf(use.path), uses[at]]));
  return { uses, mended: hasMoved ? relinked(db, old, path, places) : undefined };
}

/** Links are read from a disk, so the revision goes to its old path in an empty folder. */
async function* relinked(db: Database, old: Revision, path: string, places: ReadonlyMap<string, string>) {
  const top = await mkdtemp(join(tmpdir(), 'daedal-revive-'));
  try {
    const [file, targets] = [join(top, checkedPath(old.path)), [] as [Link, string][]];
    await writeOut(file, download(db, old.hash!));
    for (const link of await linksOf(new FileTree(), file)) {
      const place = places.get(keyOf((link.stated && pathWithin(top, link.stated)) ?? ''));
      if (place) targets.push([link, join(top, place)]);
    }
    yield* await contentWith(file, respellings(join(top, path), targets));
  } finally {
    await rm(top, { recursive: true, force: true });
  }
}
