import type { Product } from '../../../shared/library/making';
import { inBatches, insertAll, nextId } from '../database/batches';
import type { Database, Tables } from '../database/tables';
import type { Writing } from '../library';

/** A product before it is stored. */
export type Made = Omit<Product, 'id' | 'maker' | 'time'>;

export const productFrom = ({ steps, versions, files, links, notes, ...row }: Tables['products']): Product => ({
  ...row,
  steps: JSON.parse(steps) as Product['steps'],
  versions: JSON.parse(versions) as Product['versions'],
  files: JSON.parse(files) as Product['files'],
  links: JSON.parse(links) as Product['links'],
  notes: JSON.parse(notes) as Product['notes'],
});

/** The newest for each platform. Read their files with `download` or `contentOf`. */
export async function productsOf(db: Database, asset: number, revision: number): Promise<Product[]> {
  const query = db.selectFrom('products').selectAll().where('asset', '=', asset).where('revision', '=', revision);
  const rows = await query.orderBy('id').execute();
  return [...new Map(rows.map((row) => [row.platform, row])).values()].map(productFrom);
}

/** All that were ever made of these assets, each asset's oldest first. */
export const productRowsOf = (db: Database, assets: readonly number[]): Promise<Tables['products'][]> =>
  inBatches(assets, (ids) => db.selectFrom('products').selectAll().where('asset', 'in', ids).orderBy('id').execute());

export async function keepProducts({ db, user, time }: Writing, all: readonly Made[]): Promise<void> {
  const first = await nextId(db, 'products');
  const rows = all.map(({ steps, versions, files, links, notes, error, ...rest }, at) => ({
    ...rest,
    id: first + at,
    steps: JSON.stringify(steps),
    versions: JSON.stringify(versions),
    files: JSON.stringify(files),
    links: JSON.stringify(links),
    notes: JSON.stringify(notes),
    error: error?.replaceAll('\0', '') ?? null,
    maker: user,
    time,
  }));
  await insertAll(db, 'products', rows);
}
