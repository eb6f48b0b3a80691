import type { Pairing } from './pairing';

export const SIDES = ['ours', 'theirs'] as const;
export const VERSIONS = ['base', ...SIDES] as const;

export type Side = (typeof SIDES)[number];
export type Version = (typeof VERSIONS)[number];

/** One thing in each of the three versions of a merge. */
export type Three<Item> = Record<Version, Item>;

/** One thing in those versions that have it. */
export type Trio<Item> = Partial<Three<Item>>;

export const otherThan = (side: Side): Side => (side === 'ours' ? 'theirs' : 'ours');

export const mapThree = <Item, Result>(three: Three<Item>, change: (item: Item) => Result): Three<Result> => ({
  base: change(three.base),
  ours: change(three.ours),
  theirs: change(three.theirs),
});

export const mapTrio = <Item, Result>(trio: Trio<Item>, change: (item: Item) => Result): Three<Result | undefined> =>
  mapThree(trio as Three<Item | undefined>, (item) => (item === undefined ? undefined : change(item)));

export const anyOf = <Item>({ base, ours, theirs }: Trio<Item>): Item => (ours ?? theirs ?? base) as Item;

/** The side that holds the outcome. Undefined when each changed it in its own way. */
export function changedSide<Item>(
  { base, ours, theirs }: Trio<Item>,
  areSame: (a: Item, b: Item) => boolean = Object.is,
): Side | undefined {
  const same = (a?: Item, b?: Item) => a === b || (a !== undefined && b !== undefined && areSame(a, b));
  if (same(base, theirs)) return 'ours';
  if (same(base, ours)) return 'theirs';
  return same(ours, theirs) ? 'ours' : undefined;
}

/** For choices that mean nothing, such as spacing. It gives the same answer when the sides are swapped. */
export function pickQuietly(trio: Trio<string>): string {
  const { ours, theirs } = trio;
  if (ours === undefined || theirs === undefined) return anyOf(trio) ?? '';
  return trio[changedSide(trio) ?? (ours < theirs ? 'ours' : 'theirs')] ?? '';
}

/** Finds each item's trio, from the pairs of each side with the base and those among what the sides added. */
export function triosOf<Item>(
  lists: Three<readonly Item[]>,
  match: (side: Side) => Pairing<Item>,
  matchAdded: (ours: Item[], theirs: Item[], known: ReadonlyMap<Item, Trio<Item>>) => Pairing<Item>,
): Map<Item, Trio<Item>> {
  const trios = new Map<Item, Trio<Item>>();
  const add = (trio: Trio<Item>) => {
    for (const version of VERSIONS) if (trio[version]) trios.set(trio[version], trio);
  };
  const [toOurs, toTheirs] = SIDES.map((side) => match(side).forward);
  for (const base of lists.base) add({ base, ours: toOurs.get(base), theirs: toTheirs.get(base) });
  const [addedHere, addedThere] = SIDES.map((side) => lists[side].filter((item) => !trios.has(item)));
  const { forward, backward } = matchAdded(addedHere, addedThere, trios);
  for (const ours of addedHere) add({ ours, theirs: forward.get(ours) });
  for (const theirs of addedThere) if (!backward.has(theirs)) add({ theirs });
  return trios;
}
