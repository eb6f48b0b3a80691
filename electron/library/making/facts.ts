import type { Facts, TermKind } from '../../../shared/library/making';
import { keyOf } from '../../../shared/library/paths';
import type { Revision } from '../../../shared/library/types';
import { inBatches, insertAll } from '../database/batches';
import type { Database, Tables } from '../database/tables';
import type { Writing } from '../library';
import { contentOf } from '../store/download';

/** The names inside a model. */
export type Terms = Partial<Record<TermKind, string[]>>;

export interface Findings extends Pick<Revision, 'asset' | 'revision'> {
  facts: Facts;
  terms: Terms;
}

/** PostgreSQL indexes no long text. */
const LONGEST_TERM = 200;

const factsFrom = ({ triangles, thumbnail, details }: Tables['facts']): Facts => ({
  diagnostics: [],
  ...(JSON.parse(details) as Partial<Facts>),
  triangles,
  thumbnail,
});

/** Nothing until the revision has been processed. */
export async function factsOf(db: Database, asset: number, revision: number): Promise<Facts | undefined> {
  const query = db.selectFrom('facts').selectAll().where('asset', '=', asset).where('revision', '=', revision);
  const row = await query.executeTakeFirst();
  return row && factsFrom(row);
}

/** A PNG. */
export async function thumbnailOf(db: Database, asset: number, revision: number): Promise<Buffer | undefined> {
  const hash = (await factsOf(db, asset, revision))?.thumbnail;
  return hash ? contentOf(db, hash) : undefined;
}

/** The terms are kept only of a revision that is still its asset's latest. */
export async function keepFindings({ db, tick }: Writing, all: readonly Findings[]): Promise<void> {
  const distinct = [...new Map(all.map((each) => [`${each.asset} ${each.revision}`, each])).values()];
  const rows = distinct.map(({ asset, revision, facts: { triangles, thumbnail, ...details } }) => {
    return { asset, revision, triangles, thumbnail, details: JSON.stringify(details) };
  });
  await inBatches(rows, (batch) =>
    db
      .insertInto('facts')
      .values(batch)
      .onConflict((conflict) =>
        conflict.columns(['asset', 'revision']).doUpdateSet(({ ref }) => ({
          triangles: ref('excluded.triangles'),
          thumbnail: ref('excluded.thumbnail'),
          details: ref('excluded.details'),
        })),
      )
      .execute(),
  );
  const idsOf = (some: Findings[]) => some.map(({ asset }) => asset);
  const assets = await inBatches(idsOf(distinct), (ids) =>
    db.selectFrom('assets').select(['id', 'revision']).where('id', 'in', ids).execute(),
  );
  const revisions = new Map(assets.map(({ id, revision }) => [id, revision]));
  const latest = distinct.filter(({ asset, revision }) => revisions.get(asset) === revision);
  await inBatches(idsOf(latest), (ids) => db.deleteFrom('terms').where('asset', 'in', ids).execute());
  await insertAll(db, 'terms', latest.flatMap(termRows));
  // So that windows see the new thumbnails.
  const pictured = idsOf(latest.filter(({ facts }) => facts.thumbnail));
  await inBatches(pictured, (ids) => db.updateTable('assets').set({ tick }).where('id', 'in', ids).execute());
}

const termOf = (name: string) =>
  keyOf(name)
    .replaceAll('\0', '')
    .slice(0, LONGEST_TERM)
    .replace(/\p{Cs}/gu, '');

const termRows = ({ asset, terms }: Findings): Tables['terms'][] =>
  Object.entries(terms).flatMap(([kind, names]) =>
    [...new Set(names.map(termOf))].filter(Boolean).map((term) => ({ kind, term, asset })),
  );
