import { isAsset, isLibrary, nameOf } from '../collada/asset';
import { SHADINGS } from '../collada/effect';
import { frameOf } from '../collada/frame';
import { isTransform } from '../collada/stack';
import { ownerOf } from '../ownership/owner';
import { recordOf } from '../ownership/record';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import {
  isIdentical,
  isTimestamp,
  sameAttribute,
  sameAttributes,
  sameElement,
  sameElements,
  sameText,
  type Likeness,
} from './equal';
import { matchParts } from './match-parts';
import { matchUnits } from './match-units';
import { partsIn, unitsOf } from './unit-tree';
import type { Pairing } from './pairing';
import { serialMeaning } from './serials';
import {
  materialsByEffect,
  placeWords,
  propertyWords,
  subjectOf,
  subjectWords,
  valueWords,
  type Subject,
} from './words';

/** Exporters write six or seven digits, and round the last one differently. */
export const DEFAULT_TOLERANCE = 1e-6;

/** A value is null where the property is absent, and left out where it is too long to show. */
export interface Change {
  property: string;
  before?: string | null;
  after?: string | null;
}

export interface Difference extends Subject {
  status: 'added' | 'removed' | 'changed';
  changes: Change[];
}

/** A difference, with the asset in each version that has it. */
export interface Located {
  difference: Difference;
  before?: XmlElement;
  after?: XmlElement;
}

/** How `b` differs from `a`, asset by asset. */
export function diffDocuments(a: XmlDocument, b: XmlDocument, tolerance = DEFAULT_TOLERANCE): Located[] {
  if (isIdentical(a.root, b.root)) return [];
  const pairing = matchUnits(a, b);
  const found: Located[] = [];
  const add = (status: Difference['status'], changes: Change[], before?: XmlElement, after?: XmlElement) => {
    const unit = after ?? before;
    if (unit) found.push({ difference: { status, ...subjectOf(unit), changes }, before, after });
  };
  const units = unitsOf(b);
  const likeness = { tolerance, meaning: serialMeaning(pairing.forward) };
  const changesOf = new Map(
    units.map((after) => {
      const before = pairing.backward.get(after);
      return [after, before ? [...unitChanges(before, after, pairing, likeness)] : []];
    }),
  );
  creditMaterials(b, changesOf, pairing);
  if (likeness.meaning) changesOf.get(b.root)?.push({ property: 'numbering of ids' });
  for (const [after, changes] of changesOf) {
    const before = pairing.backward.get(after);
    if (!before && isAsset(after)) add('added', [], undefined, after);
    else if (changes.length) add('changed', joined(changes), before, after);
  }
  for (const before of unitsOf(a)) if (isAsset(before) && !pairing.forward.has(before)) add('removed', [], before);
  return found;
}

function creditMaterials({ root }: XmlDocument, changesOf: Map<XmlElement, Change[]>, pairing: Pairing<XmlElement>) {
  for (const [effect, users] of materialsByEffect(root)) {
    const changes = changesOf.get(effect) ?? [];
    const materials = users.filter((material) => pairing.backward.has(material));
    for (const material of materials) changesOf.get(material)?.push(...changes.filter((each) => !isOfIdentity(each)));
    if (materials.length) changesOf.set(effect, changes.filter(isOfIdentity));
  }
}

const isOfIdentity = ({ property }: Change) => property === 'id' || property === 'name';

/** One change for each property. */
function joined(changes: readonly Change[]): Change[] {
  const byProperty = new Map<string, Change>();
  for (const { property, before, after } of changes) {
    const known = byProperty.get(property) ?? { before: null, after: null };
    const first = (value: Change['before'], next: Change['before']) => (value === null ? next : value);
    byProperty.set(property, { property, before: first(known.before, before), after: first(known.after, after) });
  }
  return [...byProperty.values()];
}

function* unitChanges(
  a: XmlElement,
  b: XmlElement,
  pairing: Pairing<XmlElement>,
  likeness: Likeness,
): Iterable<Change> {
  const hasMoved = a.parent && b.parent && pairing.forward.get(a.parent) !== b.parent;
  if (hasMoved && ![a, b].every(({ parent }) => parent && isLibrary(parent))) {
    yield { property: 'parent', before: placeWords(a), after: placeWords(b) };
  }
  if (!likeness.meaning && isIdentical(a, b)) return;
  for (const change of elementChanges(a, b, likeness)) {
    yield change.property === 'name' ? { ...change, before: nameOf(a), after: nameOf(b) } : change;
  }
  if (a.child('asset') || b.child('asset')) yield* metadataChanges(a, b, likeness);
}

/** An `<asset>` that only repeats what its element inherits says nothing. */
function* metadataChanges(a: XmlElement, b: XmlElement, likeness: Likeness): Iterable<Change> {
  const facts = {
    owner: ownerOf,
    unit: (unit: XmlElement) => `${frameOf(unit).meter} m`,
    'up axis': (unit: XmlElement) => frameOf(unit).upAxis,
  };
  for (const [property, read] of Object.entries(facts)) {
    const isInherited = [a, b].every((unit) => unit.parent && read(unit) === read(unit.document.root));
    if (read(a) !== read(b) && !isInherited) yield { property, before: read(a) ?? null, after: read(b) ?? null };
  }
  const told = new Set(['unit', 'up_axis', ...(ownerOf(a) === ownerOf(b) ? [] : ['contributor'])]);
  const [as, bs] = [a, b].map((unit) =>
    partsIn(unit.child('asset')).filter((part) => !told.has(part.name) && !isTimestamp(part)),
  );
  yield* listChanges(as, bs, likeness);
}

function* elementChanges(a: XmlElement, b: XmlElement, likeness: Likeness): Iterable<Change> {
  const change = (attribute?: string) => ({
    property: propertyWords(b, attribute),
    before: valueWords(a, attribute),
    after: valueWords(b, attribute),
  });
  if (SHADINGS.some((name) => name === a.name) && a.name !== b.name)
    yield { property: 'shading', before: a.name, after: b.name };
  for (const name of sameAttributes(a, b, likeness) ? [] : new Set([...a.attributes.keys(), ...b.attributes.keys()])) {
    if (!sameAttribute(a, b, name, likeness)) yield change(name);
  }
  if (a.children.length || b.children.length) yield* listChanges(substanceIn(a), substanceIn(b), likeness);
  else if (!isTimestamp(a) && !sameText(a, b, likeness)) yield change();
}

function substanceIn(element: XmlElement): XmlElement[] {
  const record = recordOf(element)?.parent;
  const isHolder = isAsset(element) || isLibrary(element) || !element.parent;
  return partsIn(element).filter((part) => !isHolder || (part.name !== 'asset' && part !== record));
}

function* listChanges(as: XmlElement[], bs: XmlElement[], likeness: Likeness): Iterable<Change> {
  if (sameElements(as, bs, likeness)) return;
  const { forward, backward } = matchParts(as, bs);
  for (const a of as) {
    const b = forward.get(a);
    if (!b) yield { property: propertyWords(a), before: valueWords(a), after: null };
    else if (!sameElement(a, b, likeness)) yield* elementChanges(a, b, likeness);
  }
  for (const b of bs) if (!backward.has(b)) yield { property: propertyWords(b), before: null, after: valueWords(b) };
  // Elsewhere, as among a node's instances, order means nothing.
  const ordered = (part: XmlElement) => isTransform(part.name) || ['param', 'p', 'ph', 'h'].includes(part.name);
  const expected = as.filter(ordered).flatMap((a) => forward.get(a) ?? []);
  const moved = bs.filter((b) => ordered(b) && backward.has(b)).find((b, at) => b !== expected[at]);
  if (moved) yield { property: isTransform(moved.name) ? 'order of transforms' : propertyWords(moved) };
}

export function changeWords({ property, before, after }: Change): string {
  if (property === 'name') return `renamed from ${before}`;
  if (property === 'parent') return `moved from ${before} to ${after}`;
  if (before === null) return `${property} added${after ? ` (${after})` : ''}`;
  if (after === null) return `${property} removed`;
  return `${property} changed${before && after && before !== after ? ` (${before} → ${after})` : ''}`;
}

/** As in: material Oak: diffuse changed (1 1 1 1 → 1 0 0 1). */
export const differenceWords = (difference: Difference): string =>
  `${subjectWords(difference)}: ${difference.changes.map(changeWords).join('; ') || difference.status}`;
