import { sql } from 'kysely';
import type { Engine } from '../database/migrate';
import type { Database, Tables } from '../database/tables';
import type { Row } from './backup-file';

const ROWS = 500;

/** In the order that they were made, so each comes after those that it refers to. */
export async function tablesIn(db: Database, engine: Engine): Promise<string[]> {
  const query =
    engine === 'sqlite'
      ? sql`select name from sqlite_schema where type = 'table' and name not like 'sqlite%' order by rowid`
      : sql`select relname::text as name from pg_class
          where relnamespace = 'daedal'::regnamespace and relkind = 'r' order by oid`;
  return (await query.$castTo<{ name: string }>().execute(db)).rows.map(({ name }) => name);
}

/** All of any table, a page at a time. `db` must be a transaction. */
export async function* pagesOf(db: Database, engine: Engine, table: string): AsyncGenerator<Row[]> {
  const all = db.selectFrom(table as keyof Tables).selectAll();
  if (engine === 'sqlite') {
    const page: Row[] = [];
    for await (const row of all.stream()) if (page.push(row as Row) === ROWS) yield page.splice(0);
    if (page.length) yield page;
    return;
  }
  await sql`declare pages no scroll cursor for ${all}`.execute(db);
  const next = async () => (await sql<Row>`fetch ${sql.lit(ROWS)} from pages`.execute(db)).rows;
  for (let page; (page = await next()).length;) yield page;
  await sql`close pages`.execute(db);
}

/** Content never changes once stored, so this needs no transaction, and keeps no writer waiting. */
export async function* contentPages<Table extends 'chunks' | 'blobs'>(db: Database, table: Table) {
  const all = db.selectFrom<'chunks' | 'blobs'>(table).selectAll().orderBy('hash').limit(64);
  for (let page, last = ''; (page = await all.where('hash', '>', last).execute()).length; last = page.at(-1)!.hash) {
    yield page as Tables[Table][];
  }
}
