import { Refusal, refuse } from '../../../shared/errors';
import { checkedPath, folderOf, foldersAbove, keyOf } from '../../../shared/library/paths';
import type { LibraryAsset, Place, Revision } from '../../../shared/library/types';
import { inBatches, insertAll, nextId } from '../database/batches';
import type { Database } from '../database/tables';
import type { Library, Writing } from '../library';
import { assetsAt, assetsById } from './catalog';
import { latestRevision } from './history';
import { dropOwnLocks, obstacleTo, refuseFor } from './locks';

/** One file of a check-in. */
export interface Change {
  path: string;
  /** Content that has been uploaded, or null to delete. */
  hash: string | null;
  /** The revision that the change was made to. Without one the file is new, or comes back where one was deleted. */
  base?: { asset: number; revision: number };
  /** Needed for a new asset; any other keeps its own by default. */
  type?: string;
  /** The library paths of the files that it refers to. */
  uses?: readonly string[];
}

export interface CheckIn {
  comment: string;
  changes: readonly Change[];
  from: Place;
  /** The assets that stay checked out. */
  keeps?: ReadonlySet<number>;
}

/** Others have checked in since these changes were begun. */
export class Stale extends Refusal {
  constructor(readonly assets: LibraryAsset[]) {
    super(assets.map(({ path, revision }) => `${path} is stale: the library has revision ${revision}.`).join('\n'));
  }
}

type Entry = Change & { id: number; former?: LibraryAsset };

/** The one way that files change in the library: all of them or none. Gives the new revisions, in the changes' order. */
export function commit(library: Library, { comment, changes, from, keeps }: CheckIn): Promise<Revision[]> {
  return library.write('artist', 'check in', async (writing) => {
    if (!changes.length) refuse('There is nothing to check in.');
    const { db, user, time } = writing;
    const entries = await entriesOf(db, changes);
    refuseFor(entries.map(({ former }) => former && obstacleTo(former, writing, from)));
    const stale = entries.filter(({ base, former }) => base && base.revision !== former!.revision);
    if (stale.length) throw new Stale(stale.map(({ former }) => former!));
    await requireFreePaths(db, entries);

    const revision = (await latestRevision(db)) + 1;
    await db.insertInto('check_ins').values({ revision, author: user, place: from.place, time, comment }).execute();
    await advanceAssets(writing, entries, revision);
    const revisions = entries.map(({ id, path, hash }) => ({ asset: id, revision, path, hash }));
    const based = revisions.map((each, at) => ({ ...each, base: entries[at]!.former?.revision ?? null }));
    await insertAll(db, 'revisions', based);
    await recordUses(db, entries, revision);
    const done = entries.filter(({ id, former, hash }) => former?.lock && !(hash && keeps?.has(id)));
    await dropOwnLocks(
      writing,
      done.map(({ id }) => id),
    );
    return revisions;
  });
}

async function entriesOf(db: Database, changes: readonly Change[]): Promise<Entry[]> {
  const ids = new Set(changes.flatMap(({ base }) => base?.asset ?? []));
  const byId = new Map((await assetsById(db, [...ids])).map((asset) => [asset.id, asset]));
  const newPaths = changes.flatMap(({ base, path }) => (base ? [] : path));
  const byKey = await assetsAt(db, newPaths);
  let next = await nextId(db, 'assets');
  return changes.map((change) => {
    const { path, base } = change;
    const there = byKey.get(keyOf(checkedPath(path)));
    const deleted = there?.hash === null && !ids.has(there.id) ? there : undefined;
    const former = base ? (byId.get(base.asset) ?? refuse(`${path} is not in this library.`)) : deleted;
    return { ...change, former, id: former?.id ?? next++ };
  });
}

const arrives = ({ path, hash, former }: Entry) =>
  hash !== null && !(former?.hash && keyOf(former.path) === keyOf(path));

/** No two files may have one path, and no path may be both a file and a folder. */
async function requireFreePaths(db: Database, entries: Entry[]) {
  const arriving = entries.filter(arrives);
  const keys = arriving.map(({ path }) => keyOf(path));
  const folders = new Set(keys.flatMap(foldersAbove));
  const alive = db.selectFrom('assets').select(['id', 'key']).where('hash', 'is not', null);
  const near = [
    ...(await inBatches([...keys, ...folders], (batch) => alive.where('key', 'in', batch).execute())),
    ...(await foldersAmong(db, keys)),
  ];
  const changing = new Set(entries.map(({ id }) => id));
  const staying = [
    ...near.filter(({ id }) => !changing.has(id)).map(({ key }) => key),
    ...entries.filter((entry) => entry.hash && !arrives(entry)).map(({ path }) => keyOf(path)),
  ];
  const files = new Set(staying);
  for (const folder of staying.flatMap(foldersAbove)) folders.add(folder);
  refuseFor(
    arriving.map(({ path }) => {
      const key = keyOf(path);
      if (files.has(key)) return `${path} is in the library already.`;
      files.add(key);
      const clashes = folders.has(key) || foldersAbove(key).some((folder) => files.has(folder));
      return clashes ? `${path} would give a file and a folder one name.` : undefined;
    }),
  );
}

/** The files below those of the keys that are folders. */
async function foldersAmong(db: Database, keys: string[]) {
  if (!keys.length) return [];
  const alive = db.selectFrom('assets').where('hash', 'is not', null);
  const wanted = new Set(keys);
  const folders = (await alive.select('folder').distinct().execute()).map(({ folder }) => folder);
  const within = folders.filter((folder) => foldersAbove(`${folder}/`).some((each) => wanted.has(each)));
  return inBatches(within, (batch) => alive.select(['id', 'key']).where('folder', 'in', batch).execute());
}

async function advanceAssets({ db, tick }: Writing, entries: Entry[], revision: number) {
  const rowOf = ({ path, hash, type, former }: Entry) => {
    const key = keyOf(path);
    return { path, key, folder: folderOf(key), revision, hash, type: type ?? former?.type ?? 'file', tick };
  };
  const known = entries.filter(({ former }) => former);
  // A path is given up before another takes it.
  const leaving = known.filter((entry) => !entry.hash || arrives(entry)).map(({ id }) => id);
  await inBatches(leaving, (ids) =>
    db.updateTable('assets').set({ hash: null, tick }).where('id', 'in', ids).execute(),
  );
  for (const entry of known) await db.updateTable('assets').set(rowOf(entry)).where('id', '=', entry.id).execute();
  const added = entries.filter(({ former }) => !former).map((entry) => ({ id: entry.id, ...rowOf(entry) }));
  await insertAll(db, 'assets', added);
}

async function recordUses(db: Database, entries: Entry[], revision: number) {
  const targets = await assetsAt(db, [...new Set(entries.flatMap(({ uses = [] }) => uses))]);
  const rows = entries.flatMap(({ id, uses = [] }) =>
    [...new Map(uses.map((path) => [keyOf(path), path]))].map(([key, path]) => {
      const target = targets.get(key);
      return { asset: id, revision, path, key, target: target?.hash ? target.id : null };
    }),
  );
  await insertAll(db, 'uses', rows);
}
