import { isAsset } from '../collada/asset';
import { SPACE, spanOf, utf8, type Span } from '../xml/bytes';
import type { XmlElement } from '../xml/element';
import { recordOf } from './record';

const LONGEST_KEPT = 1024;

/**
 * An asset as a flat list, without the assets nested in it: `@name`, `rotate[rotateY]`,
 * `instance_geometry/bind_material/technique_common/instance_material[wood]@target`.
 * Formatting does not show in it, and bulk data shows as a hash of its first `mostBulk` bytes.
 */
export function propertiesOf(asset: XmlElement, mostBulk = Infinity): Map<string, string> {
  const properties = new Map<string, string>();
  function add(element: XmlElement, path: string): void {
    for (const [name, value] of element.attributes) properties.set(`${path}@${name}`, value);
    if (path && !element.children.length) properties.set(path, valueOf(element, mostBulk));
    for (const [step, child] of propertySteps(element)) add(child, path ? `${path}/${step}` : step);
  }
  add(asset, '');
  return properties;
}

/** The element's children by their step in a property's name. */
export function propertySteps(element: XmlElement): Map<string, XmlElement> {
  const steps = new Map<string, XmlElement>();
  const record = isAsset(element) ? recordOf(element)?.parent : undefined;
  const seen = new Map<string, number>();
  for (const child of element.children) {
    if (isAsset(child) || child === record) continue;
    const label = ['sid', 'symbol', 'semantic', 'profile'].map((name) => child.attribute(name)).find(Boolean);
    const step = label ? `${child.name}[${label}]` : child.name;
    const count = (seen.get(step) ?? 0) + 1;
    seen.set(step, count);
    steps.set(count > 1 ? `${step}(${count})` : step, child);
  }
  return steps;
}

/** A leaf's text without its formatting, or for bulk data a hash. */
export function valueOf(element: XmlElement, mostBulk = Infinity): string {
  const held = element.patch?.numbers;
  if (held) return hash(spanOf(new Uint8Array(held.buffer, held.byteOffset, held.byteLength)));
  const { tail } = element;
  if (tail.end - tail.start <= LONGEST_KEPT) return element.text.replace(/\s+/g, ' ');
  return hash({ ...tail, end: Math.min(tail.end, tail.start + mostBulk) });
}

/** The properties whose values differ, or that only one side has. */
export function changedProperties(a: ReadonlyMap<string, string>, b: ReadonlyMap<string, string>): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((property) => a.get(property) !== b.get(property));
}

export const hashOf = (text: string): string => hash(spanOf(utf8(text)));

/** FNV-1a twice over, with other primes, on the words of the text. It detects change; it is no signature. */
function hash({ source, start, end }: Span): string {
  let [low, high, wasSpace] = [0x811c9dc5, 0x811c9dc5, true];
  for (let at = start; at < end; at++) {
    const isSpace = source[at] <= SPACE;
    if (!isSpace) {
      const symbol = wasSpace ? source[at] + 256 : source[at];
      low = Math.imul(low ^ symbol, 0x01000193);
      high = Math.imul(high ^ symbol, 0x5bd1e995) ^ (high >>> 15);
    }
    wasSpace = isSpace;
  }
  return `hash:${[high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('')}`;
}
