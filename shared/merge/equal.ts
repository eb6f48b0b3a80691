import { isAsset } from '../collada/asset';
import { recordOf } from '../ownership/record';
import { bytesOf, sameBytes } from '../xml/bytes';
import type { XmlElement } from '../xml/element';
import { numberList, parseNumber, readDoubles } from '../xml/numbers';
import { elementBytes } from '../xml/write';

/** How alike two elements must be. Formatting, comments, the order of attributes and timestamps never count. */
export interface Likeness {
  /** The most that two numbers may differ by. Indices and counts must always be equal. */
  tolerance?: number;
  /**
   * For documents whose ids differ: what an attribute's value, or the text when no attribute is given, stands for.
   * It is asked of both sides, and the answers are compared. Undefined compares what is written.
   */
  meaning?(element: XmlElement, attribute?: string): string | undefined;
}

const words = (names: string) => new Set(names.split(' '));

const INDICES = words('p h v vcount int_array');
const NUMERIC_ATTRIBUTES = words('count end input_set meter offset set start stride');
/** In these, "01" is not "1". */
const NEVER_NUMBERS = words(
  'IDREF_array Name_array SIDREF_array author comments data hex init_from keywords ref revision skeleton source subject title token_array',
);

export const isTimestamp = ({ name, parent }: XmlElement): boolean =>
  (name === 'created' || name === 'modified') && parent?.name === 'asset';

/** Byte for byte. An element that has been edited counts as different, which saves spelling it out. */
export const isIdentical = (a: XmlElement, b: XmlElement): boolean =>
  a === b || (!a.patch && !b.patch && sameBytes(elementBytes(a), elementBytes(b)));

/** Two elements with all that is in them. */
export function sameElement(a: XmlElement, b: XmlElement, likeness: Likeness = {}): boolean {
  if (a.name !== b.name || !sameAttributes(a, b, likeness)) return false;
  if (!a.children.length && !b.children.length) return isTimestamp(a) || sameText(a, b, likeness);
  return sameElements(a.children, b.children, likeness);
}

export const sameElements = (a: readonly XmlElement[], b: readonly XmlElement[], likeness?: Likeness): boolean =>
  a.length === b.length && a.every((element, at) => sameElement(element, b[at], likeness));

/** Two assets, without the assets nested in them, their `<asset>` and Daedal's record. */
export const sameAsset = (a: XmlElement, b: XmlElement, likeness: Likeness = {}): boolean =>
  a.name === b.name && sameAttributes(a, b, likeness) && sameElements(substanceOf(a), substanceOf(b), likeness);

/** The children that `sameAsset` compares. */
export function substanceOf(asset: XmlElement): XmlElement[] {
  const record = recordOf(asset)?.parent;
  return asset.children.filter((child) => child.name !== 'asset' && child !== record && !isAsset(child));
}

export function sameAttributes(a: XmlElement, b: XmlElement, likeness: Likeness = {}): boolean {
  if (!likeness.meaning && sameBytes(bytesOf(a.startTag), bytesOf(b.startTag))) return true;
  const names = new Set([...a.attributes.keys(), ...b.attributes.keys()]);
  return [...names].every((name) => name.startsWith('xmlns:') || sameAttribute(a, b, name, likeness));
}

export function sameAttribute(a: XmlElement, b: XmlElement, name: string, { meaning }: Likeness = {}): boolean {
  const [left, right] = [a, b].map((element) => meaning?.(element, name) ?? element.attribute(name));
  if (left === right) return true;
  return NUMERIC_ATTRIBUTES.has(name) && !!left && !!right && parseNumber(left) === parseNumber(right);
}

/** The text of two elements that have no children. Bulk data never becomes a string. */
export function sameText(a: XmlElement, b: XmlElement, { tolerance = 0, meaning }: Likeness = {}): boolean {
  const [left, right] = [meaning?.(a), meaning?.(b)];
  if (left !== undefined || right !== undefined) return (left ?? a.text) === (right ?? b.text);
  if (!a.patch?.numbers && !b.patch?.numbers && sameBytes(bytesOf(a.tail), bytesOf(b.tail))) return true;
  if (NEVER_NUMBERS.has(a.name)) return sameWords(a, b, () => false);
  const most = INDICES.has(a.name) ? 0 : tolerance;
  const isNear = (x: number, y: number) => x === y || Math.abs(x - y) <= most;
  let hasWords = false;
  const [xs, ys] = [a, b].map((element) =>
    readDoubles(numberList(element), Number(element.attribute('count')), (flaw) => {
      hasWords ||= flaw === 'not-a-number';
    }),
  );
  if (hasWords) return sameWords(a, b, (x, y) => isNear(parseNumber(x), parseNumber(y)));
  if (xs.length !== ys.length) return false;
  // Numbers that are held in 32 bits are written with just the digits that those need.
  const round = xs instanceof Float32Array || ys instanceof Float32Array ? Math.fround : Number;
  for (let at = 0; at < xs.length; at++) {
    if (!isNear(xs[at], ys[at]) && !Object.is(round(xs[at]), round(ys[at]))) return false;
  }
  return true;
}

function sameWords(a: XmlElement, b: XmlElement, areAlike: (x: string, y: string) => boolean): boolean {
  const [xs, ys] = [a, b].map(({ text }) => text.split(/\s+/));
  return xs.length === ys.length && xs.every((word, at) => word === ys[at] || areAlike(word, ys[at]));
}
