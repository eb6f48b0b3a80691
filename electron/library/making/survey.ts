import { groupBy } from '../../../shared/group-by';
import type { Product } from '../../../shared/library/making';
import { inBatches } from '../database/batches';
import type { Database } from '../database/tables';
import type { Order } from './orders';
import { productFrom, productRowsOf } from './products';

/** What the library has of an order, and what it lacks. */
export interface Standing {
  order: Order;
  /** Made by the order's recipe, perhaps for another revision with the same content. */
  found?: Product;
  /** The revision does not show that product yet. */
  needsRecord: boolean;
  /** The revision has no facts, or those of other dependencies. */
  needsFacts: boolean;
  hasFacts: boolean;
}

/** Tells the products that may be used. */
export type Acceptance = (product: Product) => boolean;

export const isSettled = ({ found, needsRecord, needsFacts }: Standing): boolean =>
  !!found && !needsRecord && !needsFacts;

export async function survey(db: Database, orders: readonly Order[], accepts: Acceptance = () => true) {
  const ids = [...new Set(orders.map(({ source }) => source.asset.id))];
  const products = groupBy(await productRowsOf(db, ids), ({ asset }) => asset);
  const facts = await inBatches(ids, (batch) =>
    db.selectFrom('facts').select(['asset', 'revision']).where('asset', 'in', batch).execute(),
  );
  const inspected = new Set(facts.map(({ asset, revision }) => `${asset} ${revision}`));
  return orders.map((order): Standing => {
    const { source, platform, recipe, isLatest, inputs } = order;
    const rows = products.get(source.asset.id) ?? [];
    const shown = rows.findLast((row) => row.revision === source.revision && row.platform === platform);
    const row = rows.findLast((each) => each.recipe === recipe);
    const found = [row ?? []].flat().map(productFrom).find(accepts);
    const isShown = shown?.recipe === recipe && accepts(productFrom(shown));
    const needsRecord = !shown || (isLatest && !isShown);
    const hasFacts = inspected.has(`${source.asset.id} ${source.revision}`);
    return {
      order,
      found,
      needsRecord,
      hasFacts,
      needsFacts: !hasFacts || (needsRecord && isLatest && inputs.length > 1),
    };
  });
}
