import { isAsset, isLibrary } from '../collada/asset';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';

/** The root, the libraries and the assets. Unlike their parts, they keep their identity when they move. */
export const isUnit = (element: XmlElement): boolean =>
  !element.parent || isAsset(element) || (isLibrary(element) && !element.parent.parent);

export const partsIn = (element: XmlElement | undefined): XmlElement[] =>
  element?.children.filter((child) => !isUnit(child)) ?? [];

export const unitsIn = (element: XmlElement | undefined): XmlElement[] => element?.children.filter(isUnit) ?? [];

/** Parents come before their children. */
export function unitsOf({ root }: XmlDocument): XmlElement[] {
  const units: XmlElement[] = [];
  const visit = (unit: XmlElement) => {
    units.push(unit);
    unitsIn(unit).forEach(visit);
  };
  visit(root);
  return units;
}
