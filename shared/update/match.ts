import { groupBy } from '../group-by';
import type { Item, Side } from './item';
import { chosenName, trustedId } from './names';

/** Items with equal clues may be the same asset. Undefined is no clue. */
type Clue = (item: Item) => string | undefined;

/** Some of the file's assets, and those of the export that each could be. */
interface Group {
  here: Item[];
  there: Item[];
  /** They stand at the same places among the links of one user. */
  isOrdered?: boolean;
}

const both =
  (first: Clue, second: Clue): Clue =>
  (item) => {
    const [a, b] = [first(item), second(item)];
    return a === undefined || b === undefined ? undefined : `${a}\n${b}`;
  };

const name: Clue = (item) => item.name ?? '';
const shape: Clue = (item) => item.shape;
const content: Clue = (item) => item.content;
const isFree = (item: Item) => !item.twin;

/** SketchUp gives a component and its instance one name. */
const family = ({ kind, parent, element, origin }: Item) =>
  `${kind} ${kind === 'node' && !parent && (origin ? !origin.parent : element.parent?.name === 'library_nodes')}`;

function split({ here, there, isOrdered }: Group, clue: Clue): Group[] {
  const [mine, theirs] = [here.filter(isFree), there.filter(isFree)];
  if (!mine.length || !theirs.length) return [];
  const keyed = both(family, clue);
  const others = groupBy(theirs, keyed);
  return [...groupBy(mine, keyed)].flatMap(([key, items]) => {
    const candidates = key === undefined ? undefined : others.get(key);
    return candidates ? { here: items, there: candidates, isOrdered } : [];
  });
}

/** Finds the twin of each asset, from the surest clue to the least sure. docs/ownership.md gives the order. */
export class Matcher {
  /** The assets that matter and have several possible twins. */
  readonly doubtful = new Map<Item, Item[]>();
  private readonly fresh: Item[] = [];
  private undecided: Group[] = [];

  constructor(
    private readonly here: Side,
    private readonly there: Side,
    /** Whether a wrong twin would misplace somebody's work. Any other asset is replaced whole, so any twin will do. */
    private readonly matters: (item: Item) => boolean,
  ) {}

  pair(here: Item, there: Item): void {
    [here.twin, there.twin] = [there, here];
    this.fresh.push(here);
  }

  /** `named` are matched by id or name alone. */
  run(items: Item[], named: Item[]): void {
    const all = { here: items, there: this.there.items };
    this.pairUnique({ ...all, here: [...items, ...named] }, both(trustedId, name));
    this.pairUnique({ ...all, here: [...items, ...named] }, chosenName);
    const inPlay = new Set(items);
    const [scene, exported] = [this.here.scene, this.there.scene];
    if (scene && exported && isFree(scene) && isFree(exported)) this.pair(scene, exported);
    const isTop = ({ parent }: Item) => !parent?.twin && (!parent || parent.kind === 'visual_scene');
    const tops = { here: items.filter(isTop), there: all.there.filter(isTop) };
    const steps = [
      () => this.pairUnique(all, both(name, content)),
      () => this.pairUnique(all, content),
      () => this.pairUnique(all, both(nameless, this.uses)),
      () => this.settle(tops, false),
      () => this.pairUnique(all, both(shape, this.shows)),
      () => this.guess(),
    ];
    // Each new pair may explain others, by surer means than the next step has.
    for (let at = 0; at < steps.length;) {
      this.spread(inPlay);
      steps[at]();
      at = this.fresh.length ? 0 : at + 1;
    }
  }

  /** What a pair is called on the file's side. */
  private readonly pairLabel: Clue = (item) => item.twin && (item.side === this.here ? item : item.twin).label;

  /** Those of a node's meshes and components that are matched. It finds one that was both renamed and remodelled. */
  private readonly shows: Clue = (item) =>
    shownBy(item).map(this.pairLabel).filter(Boolean).sort().join('\n') || undefined;

  /** The twins of what it points at, and what it animates in them. */
  private readonly uses: Clue = (item) => {
    const labels = item.links.map(this.pairLabel);
    const driven = item.element.all('channel').map((channel) => channel.attribute('target')?.replace(/^[^/]*/, ''));
    return labels.length && labels.every(Boolean) ? [...labels, ...driven].sort().join('\n') : undefined;
  };

  private pairUnique(group: Group, clue: Clue): void {
    for (const { here, there } of split(group, clue)) {
      if (here.length === 1 && there.length === 1) this.pair(here[0], there[0]);
    }
  }

  private pairInOrder({ here, there }: Group): void {
    const theirs = there.filter(isFree);
    for (const [at, item] of here.filter(isFree).entries()) if (theirs[at]) this.pair(item, theirs[at]);
  }

  /** From each pair to their children, and to what they point at. */
  private spread(inPlay: Set<Item>): void {
    if (![...inPlay].some(isFree)) this.fresh.length = 0;
    for (const item of this.fresh) {
      const { twin = item } = item;
      const playing = (items: Item[]) => items.filter((each) => inPlay.has(each));
      this.settle({ here: playing(item.children), there: twin.children }, true);
      const isOrdered = item.links.length === twin.links.length;
      this.settle({ here: playing(item.links), there: twin.links, isOrdered }, true);
    }
    this.fresh.length = 0;
  }

  /** Within one place. `isClose` where being all that is left there is a clue itself. */
  private settle(whole: Group, isClose: boolean): void {
    for (const group of split(whole, () => '')) {
      for (const same of split(group, both(name, content))) {
        const isEven = same.here.length === same.there.length;
        if (isEven || (chosenName(same.here[0]) && !same.here.some(this.matters))) this.pairInOrder(same);
      }
      this.pairUnique(group, chosenName);
      this.pairUnique(group, both(called, content));
      this.pairUnique(group, content);
      this.pairUnique(group, both(shape, this.uses));
      this.pairUnique(group, both(called, shape));
      this.pairUnique(group, both(called, this.uses));
      for (const same of split(group, both(called, shape))) {
        if (!isClose && same.here[0].kind !== 'node' && !same.here.some(this.matters)) this.pairInOrder(same);
      }
      for (const rest of split(group, called)) {
        if (isClose || chosenName(rest.here[0]) || rest.here[0].kind === 'node') this.undecided.push(rest);
      }
    }
  }

  /** Pairs what is left by its order, or leaves it to the user. */
  private guess(): void {
    const groups = this.undecided;
    this.undecided = [];
    this.doubtful.clear();
    for (const group of groups.flatMap((each) => split(each, () => ''))) {
      const [here, there] = [group.here.filter(isFree), group.there.filter(isFree)];
      const isEven = here.length === there.length;
      if (!here.some(this.matters)) {
        this.pairUnique(group, (item) => item.name);
        this.pairInOrder(group);
      } else if (isEven && here.every((item, at) => couldBe(item, there[at]) && isSure(group, item, there[at]))) {
        this.pairInOrder(group);
      } else {
        this.undecided.push(group);
        for (const item of here.filter(this.matters)) {
          const candidates = there.filter((other) => couldBe(item, other));
          if (candidates.length) this.doubtful.set(item, candidates);
        }
      }
    }
  }
}

/** Two names that people chose must agree. All others are alike. */
const called: Clue = (item) => chosenName(item) ?? '';

const nameless: Clue = (item) => (chosenName(item) ? undefined : '');

const shownBy = (item: Item) =>
  item.kind === 'node' ? item.links.filter(({ kind }) => kind === 'node' || kind === 'geometry') : [];

const isSure = ({ here, isOrdered }: Group, item: Item, other: Item) =>
  here.length === 1 || isOrdered || (!chosenName(item) && item.name !== undefined && item.name === other.name);

/** A nameless node that shows something else altogether is another node. */
function couldBe(item: Item, other: Item): boolean {
  const shown = shownBy(item);
  if (chosenName(item) || !shown.length) return true;
  const unmatched = other.links.filter(isFree).map(called);
  return shown.some((link) => (link.twin ? other.links.includes(link.twin) : unmatched.includes(called(link))));
}
