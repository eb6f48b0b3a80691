import { keyOf } from '../../../shared/library/paths';
import type { Subscription } from '../../../shared/library/workflow';
import type { Database } from '../database/tables';
import type { Library, Writing } from '../library';
import { assetAt } from '../store/catalog';

/** Of everybody, or of one person. One to a file follows that file when it moves. */
export async function subscriptionsIn(db: Database, person?: string): Promise<Subscription[]> {
  const all = await rowsIn(db);
  return all.filter((each) => !person || each.person === person).map(({ person, path }) => ({ person, path }));
}

const rowsIn = (db: Database) =>
  db
    .selectFrom('subscriptions')
    .leftJoin('assets', 'assets.id', 'subscriptions.asset')
    .select(['person', 'asset', 'subscriptions.folder'])
    .select(({ fn }) => fn.coalesce('assets.path', 'subscriptions.folder').$castTo<string>().as('path'))
    .orderBy('person')
    .orderBy('path')
    .execute();

/** `paths` are files and folders, and '' is the whole library. */
export const subscribe = (library: Library, paths: readonly string[], person = library.user): Promise<void> =>
  writeFor(library, person, async ({ db }) => {
    await drop(db, person, paths);
    for (const path of new Set(paths)) {
      const file = await assetAt(db, path);
      const to = file?.hash ? { asset: file.id } : { folder: path };
      await db
        .insertInto('subscriptions')
        .values({ person, ...to })
        .execute();
    }
  });

/** Gives how many subscriptions it ended. */
export const unsubscribe = (library: Library, paths: readonly string[], person = library.user): Promise<number> =>
  writeFor(library, person, ({ db }) => drop(db, person, paths));

const writeFor = <T>(library: Library, person: string, work: (writing: Writing) => Promise<T>) =>
  person === library.user
    ? library.write('artist', 'change a subscription (a lead can do it for you)', work)
    : library.write('lead', "change another's subscription", work);

async function drop(db: Database, person: string, paths: readonly string[]): Promise<number> {
  const keys = new Set(paths.map(keyOf));
  const ending = (await rowsIn(db)).filter((row) => row.person === person && keys.has(keyOf(row.path)));
  const own = db.deleteFrom('subscriptions').where('person', '=', person);
  for (const { asset, folder } of ending) {
    await (asset === null ? own.where('folder', '=', folder) : own.where('asset', '=', asset)).execute();
  }
  return ending.length;
}
