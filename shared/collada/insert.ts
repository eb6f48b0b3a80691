import { insertAt, type Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { tag, type Markup } from '../xml/markup';
import { insertionIndex } from './content-model';
import { versionOf } from './root';

/** The last place among the parent's children where the schema allows one of that name. */
export function placeFor(parent: XmlElement, name: string, siblings = parent.children): number {
  const names = (elements: readonly XmlElement[]) => elements.map((element) => element.name);
  return insertionIndex(versionOf(parent.document), names(parent.lineage().reverse()), names(siblings), name);
}

/** Whether the schema wants a child named `first` ahead of one named `second`. */
export function mustPrecede(parent: XmlElement, first: string, second: string): boolean {
  const ancestry = parent.lineage().map(({ name }) => name);
  return insertionIndex(versionOf(parent.document), ancestry.reverse(), [second], first) === 0;
}

export const insert = (parent: XmlElement, markup: Markup): Steps<XmlElement> =>
  insertAt(parent, placeFor(parent, markup.name), markup);

/** Follows the names down, making what is not there. */
export function* ensure(parent: XmlElement, ...names: string[]): Steps<XmlElement> {
  let element = parent;
  for (const name of names) element = element.child(name) ?? (yield* insert(element, tag(name)));
  return element;
}

/** A valid id that the document does not use, as near to the wish as can be. */
export function freeId(document: XmlDocument, wish: string): string {
  const valid = wish.replace(/[^\w.-]+/g, '_').replace(/^(?![a-z_])/i, '_');
  const stem = valid.replace(/-\d+$/, '');
  let id = valid;
  for (let serial = 2; document.withId(id).length; serial++) id = `${stem}-${serial}`;
  return id;
}
