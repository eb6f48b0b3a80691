import type { Database } from '../../database/tables';
import type { Outcome } from '../maker';
import type { Source } from '../sources';

/** Who broke an asset, and what the build has in its place. The failures are newest first. */
export async function fallbackWords(db: Database, failures: Outcome[], fallback: Source | undefined): Promise<string> {
  const [{ order, error, isFault }] = failures;
  const remedy = fallback
    ? `The build has revision ${fallback.revision}.`
    : 'It has no good revision, and is left out.';
  const cause = isFault ? `revision ${order.source.revision} could not be processed` : await causeOf(db, failures);
  return `${order.source.asset.path}: ${cause}. ${remedy} ${error}`;
}

async function causeOf(db: Database, failures: Outcome[]): Promise<string> {
  const { source, steps } = failures[0].order;
  const products = db.selectFrom('products').select('steps').where('asset', '=', source.asset.id);
  const good = await products.where('revision', '=', source.revision).where('error', 'is', null).execute();
  const checkIns = db.selectFrom('check_ins').select(['check_ins.revision', 'author']);
  // A revision that was good by these very steps has been broken from outside.
  if (good.some((each) => each.steps === JSON.stringify(steps))) {
    const change = await checkIns
      .innerJoin('assets', 'assets.revision', 'check_ins.revision')
      .select('assets.path')
      .where('assets.id', 'in', [0, ...source.uses.flatMap(({ target }) => target ?? [])])
      .where('check_ins.revision', '>', source.revision)
      .orderBy('check_ins.revision', 'desc')
      .executeTakeFirst();
    if (change) return `${change.author} broke it by changing ${change.path} in revision ${change.revision}`;
  }
  const first = failures.at(-1)!.order.source.revision;
  const { author } = await checkIns.where('revision', '=', first).executeTakeFirstOrThrow();
  if (good.length) return `${author}'s revision ${first} does not pass the pipeline as it is now`;
  return `${author} broke it in revision ${first}`;
}
