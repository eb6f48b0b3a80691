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

/** Caches a property that elements inherit, until the document's next edit. Siblings ask in a row. */
export function inherited<Value>(compute: (element: XmlElement) => Value): (element: XmlElement) => Value {
  const known = new WeakMap<XmlElement, { revision: number; value: Value }>();
  let last: { element: XmlElement; revision: number; value: Value } | undefined;
  return (element) => {
    const { revision } = element.document;
    if (last?.element === element && last.revision === revision) return last.value;
    const entry = known.get(element);
    const value = entry?.revision === revision ? entry.value : compute(element);
    last = { element, revision, value };
    known.set(element, last);
    return value;
  };
}
