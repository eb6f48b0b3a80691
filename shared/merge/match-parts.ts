import { SHADINGS } from '../collada/effect';
import { propertiesOf } from '../ownership/properties';
import type { XmlElement } from '../xml/element';
import { sameElement } from './equal';
import { Pairing } from './pairing';
import { lasting } from './serials';

export function contentOf(part: XmlElement): string {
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
  const sid = /^(technique|color|float)$/.test(labelled.name) ? undefined : lasting(part.attribute('sid'));
  const isInstance = name.startsWith('instance_') && part.parent?.name === 'node';
  return isInstance ? name : [name, sid, ...LABELS.map((label) => labelled.attribute(label))].join('\0');
}

/** The role, and what tells parts of one role apart. */
function labelOf(part: XmlElement): string {
  if (part.name === 'contributor') return contentOf(part);
  const isOneOfMany = part.parent?.name !== 'material' && part.parent?.name !== 'scene';
  return [roleOf(part), lasting(part.id), isOneOfMany && part.attribute('url'), part.attribute('type')].join('\0');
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
