import { sql, type Expression, type SqlBool } from 'kysely';
import { keyOf } from '../../../shared/library/paths';
import type { Found, ListedAsset, Page, Query } from '../../../shared/library/search';
import { inBatches } from '../database/batches';
import type { Database } from '../database/tables';
import { assetsById } from '../store/catalog';

const PAGE = 500;
/** Nearly every model has some name inside it that begins with one letter or two. */
const SHORTEST_TERM = 3;
/** Sorts after every character of a name. */
const LAST = '\u{10ffff}';

type Condition = Expression<SqlBool>;

/** Spelt so that SQLite reads the assets in their stored order, which is quicker than by the index of the living. */
const ALIVE: Condition = sql`coalesce(hash, '') <> ''`;

export function search(db: Database, query: Query, page: Page = {}): Promise<Found> {
  return found(db, [...conditionsOf(query)], page);
}

/** The assets in a folder itself, without those of the folders in it. */
export const listFolder = (db: Database, folder: string, page: Page = {}): Promise<Found> =>
  found(db, [sql`folder = ${keyOf(folder)}`], page);

const literal = (text: string) => keyOf(text).replace(/[!%_]/g, '!$&');
const like = (column: string, pattern: string): Condition => sql`${sql.ref(column)} like ${pattern} escape '!'`;
const contains = (column: string, text: string) => like(column, `%${literal(text)}%`);
/** As a range, which an index can answer. */
const begins = (column: string, start: string): Condition =>
  sql`${sql.ref(column)} between ${keyOf(start)} and ${keyOf(start) + LAST}`;
const hasRow = (table: string, condition: Condition): Condition =>
  sql`id in (select asset from ${sql.table(table)} where ${condition})`;
/** It stops at an asset's first match, where `hasRow` would collect them all. */
const hasTerm = (condition: Condition): Condition =>
  sql`exists (select 1 from terms where asset = assets.id and ${condition})`;
const anyOf = (conditions: Condition[]): Condition => sql`(${sql.join(conditions, sql` or `)})`;
const whether = (wanted: boolean, condition: Condition): Condition => (wanted ? condition : sql`not (${condition})`);

function* conditionsOf(query: Query): Iterable<Condition> {
  const { words = [], tags = [], folder, type, state, group, extensions, minTriangles, maxTriangles } = query;
  for (const word of words.flatMap((each) => each.match(/\S+/g) ?? [])) {
    yield anyOf([
      contains('key', word),
      hasRow('tags', begins('tag', word)),
      hasRow('members', begins('members.key', word)),
      ...(word.length < SHORTEST_TERM ? [] : [hasRow('terms', begins('term', word))]),
    ]);
  }
  if (folder) yield begins('key', `${folder}/`);
  for (const tag of tags) yield hasRow('tags', sql`tag = ${keyOf(tag.trim())}`);
  if (type) yield sql`lower(type) = lower(${type})`;
  if (state) yield sql`state = ${state}`;
  if (group) yield hasRow('members', sql`members.key = ${keyOf(group.trim())}`);
  for (const kind of ['material', 'node', 'texture'] as const) {
    if (query[kind]) yield hasTerm(sql`kind = ${kind} and ${contains('term', query[kind])}`);
  }
  if (minTriangles !== undefined || maxTriangles !== undefined) {
    yield sql`exists (select 1 from facts where asset = assets.id and facts.revision = assets.revision
      and triangles between ${minTriangles ?? 0} and ${maxTriangles ?? Number.MAX_SAFE_INTEGER})`;
  }
  if (extensions?.length) yield anyOf(extensions.map((each) => like('key', `%.${literal(each)}`)));
  // A quotation mark inside a value is escaped, so no author's name can pass for this.
  if (query.isPlaceholder !== undefined) yield whether(query.isPlaceholder, like('metadata', '%"placeholder":true%'));
  if (query.isLocked !== undefined) yield whether(query.isLocked, sql`id in (select asset from locks)`);
  if (query.isBranched !== undefined) yield whether(query.isBranched, sql`released is not null`);
}

async function found(db: Database, conditions: Condition[], { limit = PAGE, offset = 0 }: Page): Promise<Found> {
  // The conditions run once for both the count and the page, and only the page is sorted.
  const { rows } = await sql<{ total: number; id: number | null }>`
    with matches as materialized (select id, key from assets where ${sql.join([ALIVE, ...conditions], sql` and `)})
    select total, id from (select count(*) as total from matches) as counted
    left join (select id, key from matches order by key limit ${Math.min(limit, 2 ** 31)} offset ${offset}) as page on true
    order by key`.execute(db);
  const ids = rows.flatMap(({ id }) => id ?? []);
  return { assets: await listed(db, ids), total: rows[0].total };
}

/** These assets in this order, as a listing shows them. */
export async function listed(db: Database, ids: readonly number[]): Promise<ListedAsset[]> {
  const assets = new Map((await assetsById(db, ids)).map((asset) => [asset.id, asset]));
  const rows = await inBatches(ids, (batch) =>
    db
      .selectFrom('assets')
      .innerJoin('facts', (join) => join.onRef('asset', '=', 'id').onRef('facts.revision', '=', 'assets.revision'))
      .select(['id', 'triangles', 'thumbnail'])
      .where('id', 'in', batch)
      .execute(),
  );
  const facts = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((id) => {
    const asset = assets.get(id);
    return asset ? { ...asset, triangles: null, thumbnail: null, ...facts.get(id) } : [];
  });
}
