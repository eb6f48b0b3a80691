import { groupBy } from '../../../../shared/group-by';
import { kept } from '../../../../shared/kept';
import type { Database } from '../../database/tables';
import type { AssetType } from '../asset-types';
import type { Maker, Outcome } from '../maker';
import { Ordering, type Order } from '../orders';
import { Sources, type Source } from '../sources';
import { survey } from '../survey';
import { fallbackWords } from './blame';
import { isForGame, type Catalog } from './manifest';

/** One death of a pipeline's process must not put an older revision into the game. */
const TRIES = 2;

export interface Choice {
  shipped: Outcome[];
  warnings: string[];
  /** The game-ready assets, and dependencies, that have no good revision at all. */
  leftOut: string[];
}

export interface Choosing {
  types: AssetType[];
  platform: string;
  onOutcome?: (outcome: Outcome) => void;
}

/** Finds or makes a good in-game version of each game-ready asset, and of all that those name. */
export async function choose(db: Database, maker: Maker, { assets }: Catalog, options: Choosing): Promise<Choice> {
  const [sources, ready] = [new Sources(db, 'game', assets), assets.filter(isForGame).map(({ id }) => id)];
  const ordering = new Ordering(sources, options.types, options.platform);
  const known = new Map<string, Outcome>();
  const nameOf = ({ source, recipe, inputs }: Order) =>
    `${source.asset.id} ${source.revision} ${recipe} ${inputs[0].built}`;
  /** By asset, newest first. */
  const failures = new Map<number, Outcome[]>();
  async function make(orders: Order[], tries = TRIES): Promise<void> {
    const outcomes = await maker.make(await survey(db, orders), options.onOutcome);
    for (const outcome of outcomes) known.set(nameOf(outcome.order), outcome);
    const faulty = outcomes.filter(({ isFault }) => isFault).map(({ order }) => order);
    if (faulty.length && tries > 1) await make(faulty, tries - 1);
  }
  await sources.load(ready);
  for (;;) {
    const all = sources.closure(ready);
    const places = ordering.placesOf(all);
    const orders = all.map((source) => ordering.orderFor(source, places));
    await make(orders.filter((order) => !known.has(nameOf(order))));
    const outcomes = orders.map((order) => known.get(nameOf(order))!);
    const broken = outcomes.filter(({ error }) => error);
    if (!broken.length) return choiceOf(db, sources, outcomes, failures);
    for (const outcome of causesAmong(sources, broken)) {
      kept(failures, outcome.order.source.asset.id, () => []).push(outcome);
      await sources.stepBack(outcome.order.source);
    }
  }
}

/** A model may be broken only by its reference, so it waits until that has fallen back. In a loop, none waits. */
function causesAmong(sources: Sources, broken: Outcome[]): Outcome[] {
  const ids = new Set(broken.map(({ order }) => order.source.asset.id));
  const waits = ({ asset }: Source) => sources.closure([asset.id]).some((each, at) => at && ids.has(each.asset.id));
  const causes = broken.filter(({ order }) => !waits(order.source));
  return causes.length ? causes : broken;
}

async function choiceOf(db: Database, sources: Sources, outcomes: Outcome[], failures: Map<number, Outcome[]>) {
  const byFile = groupBy(outcomes, ({ files }) => files[0].path);
  // What went into another file, as an OBJ's materials do, is not needed beside it.
  const shipped = new Set(outcomes.filter(({ order }) => isForGame(order.source.asset)));
  for (const { links } of shipped)
    for (const link of links) for (const each of byFile.get(link) ?? []) shipped.add(each);
  const [warnings, leftOut] = [[...shipped].flatMap((each) => [...odditiesOf(sources, each)]), [] as string[]];
  for (const [id, failed] of failures) {
    warnings.push(await fallbackWords(db, failed, sources.get(id)));
    if (!sources.get(id)) leftOut.push(failed[0].order.source.asset.path);
  }
  return { shipped: [...shipped], warnings: warnings.sort(), leftOut: leftOut.sort() };
}

function* odditiesOf(sources: Sources, { order: { source, inputs } }: Outcome): Iterable<string> {
  const [{ path, hash }, { built }] = [source.asset, inputs[0]];
  const stem = (file: string) => file.replace(/\.[^./]*$/, '');
  if (!hash) yield `${path} is deleted, and still in use. The build has its revision ${source.revision}.`;
  if (stem(built) !== stem(path)) yield `${path} is built as ${built}, since another file has its name.`;
  for (const use of source.uses) {
    if (!use.target || !sources.get(use.target)) yield `${path} names ${use.path}, which the build does not have.`;
  }
}
