import { isAsset, isLibrary } from '../collada/asset';
import { SHADINGS } from '../collada/effect';
import { linkOf } from '../collada/links';
import { propertiesOf } from '../ownership/properties';
import { recordedOrigin } from '../ownership/record';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { sameAsset, sameElement, substanceOf } from './equal';
import { Pairing } from './pairing';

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

type Sign = string | undefined;

/** Undefined unless every sign is there. */
const keyFrom = (...signs: Sign[]) => (signs.every(Boolean) ? signs.join('\0') : undefined);

const nameIn = (element: XmlElement) => element.attribute('name');

/** SketchUp numbers its ids afresh on every export. */
const isSerial = (id: Sign) => /^ID\d+$/.test(id ?? '');

const byKind = ({ name }: XmlElement) => name;
const byId = ({ name, id }: XmlElement) => keyFrom(name, id);
const byName = (unit: XmlElement) => keyFrom(unit.name, nameIn(unit));
const byIdAndName = (unit: XmlElement) => keyFrom(unit.name, unit.id, nameIn(unit));
const byLastingId = (unit: XmlElement) => (isSerial(unit.id) ? undefined : byId(unit));

/** An id that was chosen, and is gone, is a sign that its asset is gone. */
const unlessChosenId = (keyOf: (unit: XmlElement) => Sign) => (unit: XmlElement) =>
  unit.id && !isSerial(unit.id) ? undefined : keyOf(unit);

const bySubstance = (unit: XmlElement) => keyFrom(unit.name, substanceOf(unit).map(contentOf).join('\0'));
const byNameAndSubstance = (unit: XmlElement) => [nameIn(unit), bySubstance(unit), byChildren(unit)].join('\0');
const byFormerName = (unit: XmlElement) => keyFrom(unit.name, recordedOrigin(unit)?.source_name ?? nameIn(unit));
const byChildren = (unit: XmlElement) =>
  keyFrom(
    unit.name,
    unitsIn(unit)
      .map((child) => child.id ?? nameIn(child))
      .join(' '),
  );
const byLinks = (unit: XmlElement) =>
  keyFrom(unit.name, unit.children.flatMap((child) => linkOf(child) ?? []).join(' '));
const namelessBy = (keyOf: (unit: XmlElement) => Sign) => (unit: XmlElement) =>
  nameIn(unit) ? undefined : keyOf(unit);

/** The units of two versions of one document that stand for each other. */
export function matchUnits(a: XmlDocument, b: XmlDocument): Pairing<XmlElement> {
  const pairing = new Pairing<XmlElement>();
  const [as, bs] = [unitsOf(a), unitsOf(b)];
  pairing.add(a.root, b.root);
  pairing.unique(as, bs, byLastingId);
  pairing.unique(as, bs, byIdAndName);
  pairing.unique(as.filter(isAsset), bs.filter(isAsset), (unit) => unit.id && byName(unit));
  matchUsed(pairing, as);
  pairing.unique(as, bs, byId);
  const underEachParent = (match: (left: XmlElement[], right: XmlElement[]) => void) => {
    for (const parent of as) {
      const left = unitsIn(parent).filter((unit) => !pairing.forward.has(unit));
      if (left.length) match(left, unitsIn(pairing.forward.get(parent)));
    }
  };
  const bySureSigns = (left: XmlElement[], right: XmlElement[]) => {
    pairing.inOrder(left, right, byId);
    pairing.inOrder(left, right, (unit) => (isLibrary(unit) ? unit.name : undefined));
    pairing.unique(left, right, unlessChosenId(byName));
    pairing.ends(
      left,
      right,
      (unit) => `${unit.name} ${nameIn(unit)}`,
      (x, y) => sameAsset(x, y) && byChildren(x) === byChildren(y),
    );
    pairing.inOrder(left, right, unlessChosenId(byNameAndSubstance));
  };
  underEachParent(bySureSigns);
  // What is left may have moved.
  pairing.unique(as, bs, unlessChosenId(byFormerName));
  pairing.unique(as, bs, unlessChosenId(byNameAndSubstance));
  underEachParent((left, right) => {
    bySureSigns(left, right);
    pairing.unique(left, right, unlessChosenId(byChildren));
    pairing.inOrder(
      left,
      right,
      unlessChosenId((unit) => keyFrom(nameIn(unit), byLinks(unit))),
    );
    pairing.inOrder(left, right, unlessChosenId(byName));
    pairing.unique(left, right, unlessChosenId(bySubstance));
    pairing.inOrder(left, right, unlessChosenId(namelessBy(byLinks)));
    pairing.inOrder(left, right, unlessChosenId(namelessBy(byKind)));
  });
  return pairing;
}

/** Where the users of an unnamed asset have been renumbered, it is the one that their counterparts link to. */
function matchUsed(pairing: Pairing<XmlElement>, units: readonly XmlElement[]): void {
  const used = ({ children, document }: XmlElement) =>
    children.flatMap((child) => document.withId(/^#(ID\d+)$/.exec(linkOf(child) ?? '')?.[1] ?? '')[0] ?? []);
  if (![...pairing.forward].some(([a, b]) => a.id !== b.id)) return;
  for (const unit of units) {
    const counterpart = pairing.forward.get(unit);
    if (counterpart) pairing.inOrder(used(unit).filter(isAsset), used(counterpart).filter(isAsset), namelessBy(byKind));
  }
}

/** Units that two sides have added are one only if nothing speaks against it. */
export function matchAddedUnits(
  as: readonly XmlElement[],
  bs: readonly XmlElement[],
  placeOf: (unit: XmlElement) => string,
) {
  const pairing = new Pairing<XmlElement>();
  pairing.inOrder(as, bs, (unit) => {
    if (isLibrary(unit)) return unit.name;
    return unit.id ? `${byId(unit)}\0${nameIn(unit)}` : `${placeOf(unit)}\0${byNameAndSubstance(unit)}`;
  });
  return pairing;
}

function contentOf(part: XmlElement): string {
  const { children, tail } = part;
  const text = children.length || tail.end - tail.start > 1024 ? '' : part.text.replace(/\s+/g, ' ');
  return [part.name, text, ...propertiesOf(part)].join('\0');
}

const LABELS = ['symbol', 'semantic', 'set', 'profile', 'ref', 'name', 'body', 'property'];

/** What a part is for. Parts of different roles never stand for each other. */
function roleOf(part: XmlElement): string {
  const { name } = part;
  if (SHADINGS.some((shading) => shading === name)) return 'shading';
  if (name === 'unit') return name;
  if (name === 'deleted') return contentOf(part);
  const labelled = name === 'extra' ? (part.child('technique') ?? part) : part;
  const sid = /^(technique|color|float)$/.test(labelled.name) ? undefined : part.attribute('sid');
  const isInstance = name.startsWith('instance_') && part.parent?.name === 'node';
  return isInstance ? name : [name, sid, ...LABELS.map((label) => labelled.attribute(label))].join('\0');
}

/** The role, and what tells parts of one role apart. */
function labelOf(part: XmlElement): string {
  if (part.name === 'contributor') return contentOf(part);
  const isOneOfMany = part.parent?.name !== 'material' && part.parent?.name !== 'scene';
  return [roleOf(part), part.id, isOneOfMany && part.attribute('url'), part.attribute('type')].join('\0');
}

/** The parts of two versions of one element that stand for each other. */
export function matchParts(as: readonly XmlElement[], bs: readonly XmlElement[]): Pairing<XmlElement> {
  const pairing = new Pairing<XmlElement>();
  pairing.unique(as, bs, labelOf);
  pairing.ends(as, bs, roleOf, sameElement);
  for (const keyOf of [contentOf, labelOf, roleOf]) pairing.inOrder(as, bs, keyOf);
  return pairing;
}

export function matchAddedParts(as: readonly XmlElement[], bs: readonly XmlElement[]): Pairing<XmlElement> {
  const pairing = new Pairing<XmlElement>();
  for (const keyOf of [contentOf, labelOf]) pairing.inOrder(as, bs, keyOf);
  return pairing;
}
