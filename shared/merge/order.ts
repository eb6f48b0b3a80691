import type { Three } from './trio';

export interface Ordering<Item> {
  /** Items of one class are ordered by one side, even if the other has reordered others. */
  classOf(item: Item): string;
  /** Joins what the two sides have added at one place. */
  join(ours: Item[], theirs: Item[]): Item[];
}

/** Each item of the two sides once: in the order of whoever changed it, with additions behind what they followed. */
export function mergeOrder<Item>(lists: Three<readonly Item[]>, { classOf, join }: Ordering<Item>): Item[] {
  const [inBase, inOurs, inTheirs] = [lists.base, lists.ours, lists.theirs].map((list) => new Set(list));
  const isShared = (item: Item) => inOurs.has(item) && inTheirs.has(item);
  const [base, ours, theirs] = [lists.base, lists.ours, lists.theirs].map((list) => list.filter(isShared));
  const isAsInBase = (list: Item[], counts: (item: Item) => boolean) => {
    const expected = base.filter(counts);
    return list.filter((item) => inBase.has(item) && counts(item)).every((item, at) => item === expected[at]);
  };
  let shared = isAsInBase(theirs, () => true) ? ours : theirs;
  if (shared === theirs && !isAsInBase(ours, () => true)) {
    shared = ours;
    for (const name of new Set(ours.map(classOf))) {
      const isOfClass = (item: Item) => classOf(item) === name;
      const reversed = theirs.filter(isOfClass).reverse();
      if (isAsInBase(ours, isOfClass))
        shared = shared.map((item) => (isOfClass(item) ? (reversed.pop() ?? item) : item));
    }
  }
  const [here, there] = [lists.ours, lists.theirs].map((list) => additionsIn(list, isShared));
  const addedAfter = (item?: Item) => {
    const [left, right] = [here.get(item), there.get(item)];
    return left && right ? join(left, right) : (left ?? right ?? []);
  };
  return addedAfter(undefined).concat(shared.flatMap((item) => [item].concat(addedAfter(item))));
}

/** By the shared item that they follow. */
function additionsIn<Item>(list: readonly Item[], isShared: (item: Item) => boolean): Map<Item | undefined, Item[]> {
  const runs = new Map<Item | undefined, Item[]>();
  let anchor: Item | undefined;
  for (const item of list) {
    if (isShared(item)) anchor = item;
    else if (!runs.get(anchor)?.push(item)) runs.set(anchor, [item]);
  }
  return runs;
}
