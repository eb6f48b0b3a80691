import { keyOf } from '../../../shared/library/paths';
import type { LibraryAsset, Use } from '../../../shared/library/types';
import type { Database } from '../database/tables';
import { assetsFrom, selectAssets } from './catalog';

/** What revisions refer to. A file that was missing at the check-in is whichever has its path now. */
export const selectUses = (db: Database) =>
  db
    .selectFrom('uses')
    .leftJoin('assets as later', (join) => join.onRef('later.key', '=', 'uses.key').on('later.hash', 'is not', null))
    .select(['uses.asset', 'uses.revision', 'uses.path'])
    .select(({ fn }) => fn.coalesce('uses.target', 'later.id').as('target'));

export async function usesOf(db: Database, asset: number, revision: number): Promise<Use[]> {
  const uses = selectUses(db).where('uses.asset', '=', asset).where('uses.revision', '=', revision);
  return (await uses.orderBy('uses.key').execute()).map(({ path, target }) => ({ path, target }));
}

/** The assets whose latest revision refers to this one. */
export function usersOf(db: Database, { id, path }: Pick<LibraryAsset, 'id' | 'path'>): Promise<LibraryAsset[]> {
  const users = selectAssets(db)
    .innerJoin('uses', (join) =>
      join.onRef('uses.asset', '=', 'assets.id').onRef('uses.revision', '=', 'assets.revision'),
    )
    .where(({ or, and, eb }) =>
      or([eb('uses.target', '=', id), and([eb('uses.target', 'is', null), eb('uses.key', '=', keyOf(path))])]),
    );
  return assetsFrom(users.orderBy('assets.key'));
}
