import type { Insertable } from 'kysely';
import type { Database, Tables } from './tables';

/** Keeps a statement well under both databases' limits on parameters. */
const BATCH = 1000;

export function* batchesOf<T>(all: readonly T[], size = BATCH): Generator<T[]> {
  for (let at = 0; at < all.length; at += size) yield all.slice(at, at + size);
}

/** Runs a query for any number of values, and gives all of its rows. */
export async function inBatches<T, Row>(all: readonly T[], query: (batch: T[]) => Promise<Row[]>): Promise<Row[]> {
  const rows: Row[][] = [];
  for (const batch of batchesOf(all)) rows.push(await query(batch));
  return rows.flat();
}

export async function insertAll<Table extends keyof Tables>(
  db: Database,
  table: Table,
  rows: readonly Insertable<Tables[Table]>[],
): Promise<void> {
  await inBatches(rows, (batch) => db.insertInto(table).values(batch).execute());
}

/** Writes take turns, so ids need no sequences, which a backup would have to carry. */
export async function nextId(db: Database, table: 'assets' | 'events' | 'products' | 'builds' | 'notices') {
  const { last } = await db
    .selectFrom(table)
    .select(({ fn }) => fn.max<number | null>('id').as('last'))
    .executeTakeFirstOrThrow();
  return (last ?? 0) + 1;
}
