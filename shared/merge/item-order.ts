import { mustPrecede } from '../collada/insert';
import { toBinary } from '../xml/bytes';
import type { XmlElement } from '../xml/element';
import { elementBytes } from '../xml/write';
import type { Entry, Item } from './entries';
import { groupOf } from './groups';
import { mergeOrder } from './order';
import { anyOf, type Three } from './trio';

export const nameOfItem = ({ entries }: Item): string | undefined => anyOf(entries).element?.name;

function classOf({ entries }: Item): string {
  const { element } = anyOf(entries);
  return element ? (groupOf(element)?.property ?? element.name) : '';
}

/** What both sides add at one place goes in the schema's order, and then in one that does not depend on the sides. */
export const orderItems = (parent: XmlElement, lists: Three<Item[]>): Item[] =>
  mergeOrder(lists, {
    classOf,
    join: (ours, theirs) =>
      inSchemaOrder(parent, rankOf(ours) <= rankOf(theirs) ? ours.concat(theirs) : theirs.concat(ours)),
  });

/** A comment goes with the element behind it. */
export function inSchemaOrder(parent: XmlElement, items: readonly Item[]): Item[] {
  const blocks: { name?: string; items: Item[] }[] = [];
  for (const item of items) {
    const open = blocks.at(-1);
    if (!open || open.name) blocks.push({ name: nameOfItem(item), items: [item] });
    else Object.assign(open, { name: nameOfItem(item), items: [...open.items, item] });
  }
  const comesFirst = (a?: string, b?: string) => Number(!!a && a !== b && (!b || mustPrecede(parent, a, b)));
  return blocks.sort((a, b) => comesFirst(b.name, a.name) - comesFirst(a.name, b.name)).flatMap((block) => block.items);
}

/** A comment stays on the line that it ends, or above the element that it introduces. */
function rankOf(run: Item[]): string {
  const entries = run.map((item) => anyOf(item.entries));
  const endsLine = entries[0].note && !/[\r\n]/.test(entries[0].space);
  const spell = ({ note, element }: Entry) => note ?? (element && toBinary(elementBytes(element).subarray(0, 4096)));
  return `${endsLine ? 0 : entries.at(-1)?.note ? 2 : 1}${entries.slice(0, 16).map(spell).join('')}`;
}
