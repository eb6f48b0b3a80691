import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';

export const isLibrary = (element: XmlElement): boolean => element.name.startsWith('library_');

/** Nodes and animations hold others of their kind, each an asset of its own. */
export const nests = (name: string): boolean => name === 'node' || name === 'animation';

/** Whether a child of that name would be an asset: an item of a library, a node or an animation. */
export function holdsAsset(parent: XmlElement, name: string): boolean {
  if (isLibrary(parent)) return name !== 'asset' && name !== 'extra';
  return nests(name) && (parent.name === name || parent.name === 'visual_scene');
}

export const isAsset = ({ parent, name }: XmlElement): boolean => parent !== undefined && holdsAsset(parent, name);

/** The asset that the element is or lies in. */
export function assetOf(element: XmlElement): XmlElement | undefined {
  let asset: XmlElement | undefined = element;
  while (asset && !isAsset(asset)) asset = asset.parent;
  return asset;
}

/** Below this, looking through all children costs nothing, and forgives a file that has them out of order. */
export const MANY_CHILDREN = 64;

/** The element's own `<asset>`. Each item of a large library asks for the library's, so that takes no search. */
export function metadataOf(element: XmlElement): XmlElement | undefined {
  const { children } = element;
  if (children.length < MANY_CHILDREN || !element.parent) return element.child('asset');
  return children[0].name === 'asset' ? children[0] : undefined;
}

/** The items of all the document's libraries, or those of one kind. */
export function libraryItems({ root }: XmlDocument, name?: string): XmlElement[] {
  const items = root.children.filter(isLibrary).flatMap((library) => library.children);
  return items.filter((item) => (name ? item.name === name : isAsset(item)));
}

/** "visual_scene" as "Visual scene". */
export const inWords = (name: string): string => name[0].toUpperCase() + name.slice(1).replaceAll('_', ' ');

export const nameOf = (element: XmlElement): string =>
  element.attribute('name') || element.id || element.attribute('sid') || inWords(element.name);

/** For messages: node "Table top". */
export const describe = (element: XmlElement): string => `${inWords(element.name).toLowerCase()} "${nameOf(element)}"`;

/** Remembers an answer about one of a document's elements or links, until the document's next edit. */
export class Memo<Subject, Value> {
  private readonly byDocument = new WeakMap<XmlDocument, { revision: number; values: Map<Subject, Value> }>();
  private last?: { document: XmlDocument; revision: number; values: Map<Subject, Value> };

  of(document: XmlDocument): Map<Subject, Value> {
    const { revision } = document;
    if (this.last?.document === document && this.last.revision === revision) return this.last.values;
    const known = this.byDocument.get(document);
    this.last = { document, revision, values: known?.revision === revision ? known.values : new Map() };
    this.byDocument.set(document, this.last);
    return this.last.values;
  }
}

/** Caches a property that elements inherit. */
export function inherited<Value>(compute: (element: XmlElement) => Value): (element: XmlElement) => Value {
  const memo = new Memo<XmlElement, Value>();
  // Siblings ask in a row, and then need no search.
  let [lastElement, lastRevision, lastValue]: [XmlElement?, number?, Value?] = [];
  return (element) => {
    const { document } = element;
    if (element === lastElement && document.revision === lastRevision) return lastValue as Value;
    const values = memo.of(document);
    let value = values.get(element) as Value;
    if (value === undefined && !values.has(element)) values.set(element, (value = compute(element)));
    lastElement = element;
    lastRevision = document.revision;
    return (lastValue = value);
  };
}
