import type { HistoryEntry, Revision } from '../../../shared/library/types';
import type { Database } from '../database/tables';

/** 0 in an empty library. */
export async function latestRevision(db: Database): Promise<number> {
  const last = db.selectFrom('check_ins').select('revision').orderBy('revision', 'desc').limit(1);
  return (await last.executeTakeFirst())?.revision ?? 0;
}

/** Every asset as it was after a check-in, those that were deleted by then too. Narrow it by `revisions.asset`. */
export const selectRevisionsAt = (db: Database, revision: number) =>
  db
    .selectFrom('revisions')
    .select(['revisions.asset', 'revisions.revision', 'revisions.path', 'revisions.hash'])
    .where('revisions.revision', '=', (outer) =>
      outer
        .selectFrom('revisions as earlier')
        .select(({ fn }) => fn.max('earlier.revision').as('last'))
        .whereRef('earlier.asset', '=', 'revisions.asset')
        .where('earlier.revision', '<=', revision),
    );

export const revisionAt = (db: Database, asset: number, revision: number): Promise<Revision | undefined> =>
  selectRevisionsAt(db, revision).where('revisions.asset', '=', asset).executeTakeFirst();

/** Newest first. Narrow it by `revisions.asset` or `revisions.revision`, then give it to `historyFrom`. */
export const selectHistory = (db: Database) =>
  db
    .selectFrom('revisions')
    .innerJoin('check_ins', 'check_ins.revision', 'revisions.revision')
    .leftJoin('blobs', 'blobs.hash', 'revisions.hash')
    .leftJoin('revisions as former', (join) =>
      join.onRef('former.asset', '=', 'revisions.asset').onRef('former.revision', '=', 'revisions.base'),
    )
    .selectAll('check_ins')
    .select(['revisions.asset', 'revisions.path', 'revisions.hash', 'blobs.size'])
    .select(['former.path as formerPath', 'former.hash as formerHash'])
    .orderBy('revisions.revision', 'desc')
    .orderBy('revisions.asset');

export async function historyFrom(query: ReturnType<typeof selectHistory>): Promise<HistoryEntry[]> {
  return (await query.execute()).map(({ formerPath, formerHash, size, ...entry }) => {
    const changed = formerHash === null ? 'undeleted' : formerPath === entry.path ? 'edited' : 'moved';
    const action = entry.hash === null ? 'deleted' : formerPath === null ? 'added' : changed;
    return { ...entry, size: size ?? 0, action };
  });
}

export const historyOf = (db: Database, asset: number): Promise<HistoryEntry[]> =>
  historyFrom(selectHistory(db).where('revisions.asset', '=', asset));
