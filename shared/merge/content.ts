import { contentModel, fits } from '../collada/content-model';
import { versionOf } from '../collada/root';
import type { XmlElement } from '../xml/element';
import type { Conflicts } from './conflict';
import { entriesOf, type Entry, type Item } from './entries';
import { sameElement } from './equal';
import { groupOf, isInConflict, setWords, TRANSFORM, type Group } from './groups';
import { inSchemaOrder, nameOfItem, orderItems } from './item-order';
import { matchAddedParts, matchParts } from './match-parts';
import { isUnit, partsIn } from './unit-tree';
import { Pairing } from './pairing';
import {
  anyOf,
  mapThree,
  mapTrio,
  otherThan,
  pickQuietly,
  triosOf,
  VERSIONS,
  type Side,
  type Three,
  type Trio,
} from './trio';
import type { Unit } from './units';
import { propertyWords } from './words';

export interface Surroundings {
  conflicts: Conflicts;
  /** The unit that a child is, if the merged file has it here. */
  unitAt(child: XmlElement): Unit | undefined;
  /** All parts are as this side has them; with `pinned`, the transforms are. */
  forced?: Side;
  pinned?: Side;
}

export interface Content {
  items: Item[];
  /** The white space that ends it. */
  space: string;
  /** Both sides' changes together would break the schema, and this side won. */
  forced?: Side;
}

export const elementsOf = ({ entries }: Item): Trio<XmlElement> => mapTrio(entries, ({ element }) => element);

/** Decides what the merged element, which is called `name`, holds, and in which order. */
export function mergeContent(trio: Trio<XmlElement>, name: string, around: Surroundings): Content {
  const contents = mapTrio(trio, entriesOf);
  const lists = mapThree(contents, (content) => content?.entries ?? []);
  const space = pickQuietly(mapTrio(contents, (content) => content.space));
  const known = around.conflicts.found.length;
  const items = chooseItems(trio, lists, around);
  const namesIn = (list: Item[]) => list.flatMap((item) => nameOfItem(item) ?? []);
  // The sides may be in different versions of COLLADA.
  const isAllowed = (list: Item[]) =>
    [trio.ours, trio.theirs].some((side) => side && allows(side, namesIn(list), name));
  const isSideAllowed = (side?: XmlElement) =>
    !side ||
    allows(
      side,
      side.children.map((child) => child.name),
    );
  if (isAllowed(items) || !isSideAllowed(trio.ours) || !isSideAllowed(trio.theirs)) return { items, space };
  // One side has added something behind an element that the other has moved forward.
  const sorted = inSchemaOrder(anyOf(trio), items);
  // The writer fills a scene that has lost all its nodes.
  if (isAllowed(sorted) || around.forced || name === 'visual_scene') return { items: sorted, space };
  around.conflicts.found.length = known;
  const words = {
    property: propertyWords(anyOf(trio)),
    ours: 'changed it',
    theirs: 'changed it in a way that excludes ours',
  };
  const forced = around.conflicts.settle(trio, 'content', words);
  return { items: chooseItems(trio, lists, { ...around, forced }), space, forced };
}

function allows(element: XmlElement, children: readonly string[], name = element.name): boolean {
  const above = element.parent?.lineage().map((each) => each.name) ?? [];
  const model = contentModel(versionOf(element.document), [...above.reverse(), name]);
  return !model || fits(model, children);
}

function chooseItems(trio: Trio<XmlElement>, lists: Three<Entry[]>, around: Surroundings): Item[] {
  const parts = mapThree(trio as Three<XmlElement | undefined>, partsIn);
  const partTrios = triosOf(parts, (side) => matchParts(parts.base, parts[side]), matchAddedParts);
  const notes = mapThree(lists, (entries) => entries.filter(({ note }) => note));
  const noteTrios = triosOf(notes, (side) => matchNotes(notes.base, notes[side]), matchNotes);
  const winners = around.forced ? undefined : settleGroups(trio, parts, partTrios, around);
  const items = new Map<object, Item | undefined>();
  function itemFor(entry: Entry): Item | undefined {
    const { element } = entry;
    const unit = element && isUnit(element) ? around.unitAt(element) : undefined;
    const part = element && partTrios.get(element);
    const identity = unit ?? part ?? noteTrios.get(entry);
    if (!identity || items.has(identity)) return identity && items.get(identity);
    const from = part && (around.forced ?? winners?.get(groupOf(element)) ?? settleRemoval(part, around.conflicts));
    const isKept = unit || (from ? identity[from] : !identity.base || (identity.ours && identity.theirs));
    items.set(identity, isKept ? { entries: {}, unit, from } : undefined);
    return items.get(identity);
  }
  const ordered: Three<Item[]> = { base: [], ours: [], theirs: [] };
  for (const version of VERSIONS) {
    for (const entry of lists[version]) {
      const item = itemFor(entry);
      if (!item || (item.from && item.from !== version)) continue;
      item.entries[version] = entry;
      ordered[version].push(item);
    }
  }
  return orderItems(anyOf(trio), ordered);
}

function matchNotes(as: readonly Entry[], bs: readonly Entry[]): Pairing<Entry> {
  const pairing = new Pairing<Entry>();
  pairing.inOrder(as, bs, ({ note }) => note);
  return pairing;
}

function settleGroups(
  parent: Trio<XmlElement>,
  parts: Three<XmlElement[]>,
  trios: Map<XmlElement, Trio<XmlElement>>,
  { conflicts, pinned }: Surroundings,
): Map<Group | undefined, Side> {
  const winners = new Map<Group | undefined, Side>(pinned ? [[TRANSFORM, pinned]] : []);
  for (const group of new Set([...trios.keys()].map(groupOf))) {
    if (!group || winners.has(group)) continue;
    const members = mapThree(parts, (list) => list.filter((part) => groupOf(part) === group));
    const memberTrios = [...new Set(trios.values())].filter((trio) => groupOf(anyOf(trio)) === group);
    if (!isInConflict(group, members, memberTrios)) continue;
    const [ours, theirs] = [members.ours, members.theirs].map((each) => group.words?.(each) ?? 'changed it');
    winners.set(group, conflicts.settle(parent, group.property, { property: group.property, ours, theirs }));
  }
  return winners;
}

/** The winner, where one side removed what the other changed. */
function settleRemoval(part: Trio<XmlElement>, conflicts: Conflicts): Side | undefined {
  const keeper = part.ours ? 'ours' : 'theirs';
  const kept = part[keeper];
  if (!part.base || !kept || part[otherThan(keeper)] || sameElement(part.base, kept)) return undefined;
  const words = { property: propertyWords(kept), ours: setWords(part.ours), theirs: setWords(part.theirs) };
  return conflicts.settle(part, 'removed', words);
}
