/** Undefined keeps an item out of a round. */
export type KeyOf<Item> = (item: Item) => string | undefined;

/** Finds the counterparts of items in two lists, in rounds that go from sure signs to weak ones. */
export class Pairing<Item> {
  readonly forward = new Map<Item, Item>();
  readonly backward = new Map<Item, Item>();

  add(a: Item, b: Item): void {
    this.forward.set(a, b);
    this.backward.set(b, a);
  }

  /** Pairs the free items whose key no other free item has. */
  unique(as: readonly Item[], bs: readonly Item[], keyOf: KeyOf<Item>): void {
    for (const [left, right] of this.groups(as, bs, keyOf)) {
      if (left.length === 1 && right.length === 1) this.add(left[0], right[0]);
    }
  }

  /** Pairs free items of one key in their order. */
  inOrder(as: readonly Item[], bs: readonly Item[], keyOf: KeyOf<Item>): void {
    for (const [left, right] of this.groups(as, bs, keyOf)) {
      for (let at = 0; at < Math.min(left.length, right.length); at++) this.add(left[at], right[at]);
    }
  }

  /** Among the free items of one key, pairs those at the start and at the end that are alike. */
  ends(as: readonly Item[], bs: readonly Item[], keyOf: KeyOf<Item>, areAlike: (a: Item, b: Item) => boolean): void {
    for (const [left, right] of this.groups(as, bs, keyOf)) {
      const most = Math.min(left.length, right.length);
      let start = 0;
      for (; start < most && areAlike(left[start], right[start]); start++) this.add(left[start], right[start]);
      for (let back = 1; back <= most - start; back++) {
        const [a, b] = [left[left.length - back], right[right.length - back]];
        if (!areAlike(a, b)) break;
        this.add(a, b);
      }
    }
  }

  private groups(as: readonly Item[], bs: readonly Item[], keyOf: KeyOf<Item>): Iterable<[Item[], Item[]]> {
    const left = as.filter((a) => !this.forward.has(a));
    const right = left.length ? bs.filter((b) => !this.backward.has(b)) : [];
    const groups = new Map<string | undefined, [Item[], Item[]]>();
    for (const b of right) {
      const key = keyOf(b);
      if (groups.has(key)) groups.get(key)?.[1].push(b);
      else if (key !== undefined) groups.set(key, [[], [b]]);
    }
    for (const a of groups.size ? left : []) groups.get(keyOf(a))?.[0].push(a);
    return groups.values();
  }
}
