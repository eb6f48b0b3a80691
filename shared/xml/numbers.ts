import { AMPERSAND, bytesOf, concat, LESS, SPACE, spanOf, toBinary, utf8, viewOf, type Span } from './bytes';
import type { XmlElement } from './element';
import type { NumberArray } from './markup';
import { progress, scanFloats, scanIntegers, type Scan } from './scan';
import { plainBytes, type Spelling } from './text';

/** An element's numbers, unread. It is plain data, so a worker thread can read them. */
export interface NumberList {
  text: Span;
  held?: NumberArray;
  entities: Spelling['entities'];
}

export type Flaw = 'decimal-comma' | 'comma-separated' | 'not-finite' | 'not-a-number';

/** Hears of each number that is not spelt as the schema has it. */
export type OnFlaw = (flaw: Flaw, token: string) => void;

export const numberList = (element: XmlElement): NumberList => ({
  text: element.tail,
  held: element.patch?.numbers,
  entities: element.document.entities,
});

/** Makes the array that numbers are read into. */
type Room = <Array32>(
  Type: new (memory: ArrayBuffer, at: number, length: number) => Array32,
  length: number,
) => Array32;

const fresh: Room = (Type, length) => new Type(new ArrayBuffer(4 * length), 0, length);

/** `expected` only sizes the first buffer: the text decides how many there are. */
export function readFloats(list: NumberList, expected: number, onFlaw?: OnFlaw, room = fresh): Float32Array {
  if (list.held) return list.held instanceof Float32Array ? list.held : Float32Array.from(list.held);
  return read(list, room(Float32Array, capacity(list, expected)), scanFloats, onFlaw);
}

/** As `readFloats`, at full precision. */
export function readDoubles(list: NumberList, expected: number, onFlaw?: OnFlaw): NumberArray {
  return list.held ?? read(list, new Float64Array(capacity(list, expected)), scanFloats, onFlaw);
}

/** What is not a whole number reads as -2³¹, which is no index. */
export function readIntegers(list: NumberList, expected: number, onFlaw?: OnFlaw, room = fresh): Int32Array {
  if (list.held) return list.held instanceof Int32Array ? list.held : Int32Array.from(list.held);
  return read(list, room(Int32Array, capacity(list, expected)), scanIntegers, onFlaw);
}

/** Many short lists end to end, with the length of each. */
export function readIntegerRuns(lists: readonly NumberList[], expected: number, onFlaw?: OnFlaw, room = fresh) {
  if (lists.length === 1) {
    const values = readIntegers(lists[0], expected, onFlaw, room);
    return { values, lengths: Int32Array.of(values.length) };
  }
  const lengths = new Int32Array(lists.length);
  let values = new Int32Array(1024);
  let total = 0;
  lists.forEach((list, index) => {
    values = fill(list.held ? spelt(list.held) : list, values, total, scanIntegers, onFlaw);
    lengths[index] = progress.filled - total;
    total = progress.filled;
  });
  return { values: values.subarray(0, total), lengths };
}

const spelt = (numbers: NumberArray): NumberList => ({ text: spanOf(utf8(numbers.join(' '))), entities: new Map() });

const scratch = new Float64Array(64);
/** A slice of this is an array of doubles with no spare room, which nothing else makes as cheaply. */
const FRACTIONS = Array.from(scratch, () => 0.5);

/** For short lists, at full precision. */
export function readNumbers(element: XmlElement, onFlaw?: OnFlaw): number[] {
  const list = numberList(element);
  if (list.held) return Array.from(list.held);
  return filledOf(fill(list, scratch, 0, scanFloats, onFlaw));
}

/** As `readNumbers` with no garbage, for a short text that is unedited and has no flaw. Undefined for any other. */
export function readPlainNumbers({ patch, source, tailStart, contentEnd }: XmlElement): number[] | undefined {
  if (patch || source[contentEnd] !== LESS) return undefined;
  progress.filled = 0;
  return scanFloats(viewOf(source), tailStart, contentEnd, scratch) < contentEnd ? undefined : filledOf(scratch);
}

function filledOf(values: Float64Array): number[] {
  const numbers = progress.filled <= FRACTIONS.length ? FRACTIONS.slice(0, progress.filled) : [];
  for (let at = 0; at < progress.filled; at++) numbers[at] = values[at];
  return numbers;
}

export function areFinite(values: ArrayLike<number>): boolean {
  for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) return false;
  return true;
}

/** One number from an attribute or a command line; NaN if it is none. */
export function parseNumber(text: string, onFlaw?: OnFlaw): number {
  const values = readOddToken(text.trim(), false, onFlaw);
  return values.length === 1 ? values[0] : NaN;
}

const capacity = ({ text }: NumberList, expected: number) =>
  Math.ceil(Math.min(expected > 0 ? expected : 16, (text.end - text.start + 1) / 2));

function read<Out extends NumberArray>(list: NumberList, out: Out, scan: Scan<Out>, onFlaw?: OnFlaw): Out {
  const values = fill(list, out, 0, scan, onFlaw);
  return values.subarray(0, progress.filled) as Out;
}

function fill<Out extends NumberArray>(
  list: NumberList,
  first: Out,
  from: number,
  scan: Scan<Out>,
  onFlaw?: OnFlaw,
): Out {
  let { source, start: at, end } = terminated(list.text);
  let out = first;
  let isPlain = false;
  progress.filled = from;
  while ((at = scan(viewOf(source), at, end, out)) < end) {
    const start = at;
    while (at < end && source[at] > SPACE) at++;
    const token = toBinary(source, start, Math.min(at, start + 1e6));
    if (!isPlain && source.subarray(start, at).some((byte) => byte === LESS || byte === AMPERSAND)) {
      ({ source, start: at, end } = terminated(spanOf(plainBytes(list.text, list.entities))));
      isPlain = true;
      progress.filled = from;
      continue;
    }
    for (const value of readOddToken(token, out instanceof Int32Array, onFlaw)) {
      if (progress.filled === out.length) out = grown(out);
      out[progress.filled++] = value;
    }
  }
  return out;
}

/** In a file a tag follows the text, and the scanners rely on that to stop. */
const terminated = (span: Span): Span =>
  span.source[span.end] === LESS
    ? span
    : { source: concat([bytesOf(span), utf8('<')]), start: 0, end: span.end - span.start };

function grown<Out extends NumberArray>(values: Out): Out {
  const larger = new (values.constructor as new (length: number) => Out)(2 * values.length + 16);
  larger.set(values);
  return larger;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d*,\d+(e[+-]?\d+)?$/i;
const NOT_FINITE =
  /^([+-]?)(?:(inf(?:inity)?|\d[.,]#inf\d*)|[qs]?nan(?:\(\w*\))?|\d[.,]#(?:ind|[qs]nan)\d*)(?:e[+-]?\d+)?$/i;
const NO_INDEX = -(2 ** 31);

function readOddToken(token: string, whole: boolean, onFlaw?: OnFlaw): number[] {
  if (DECIMAL.test(token) && (!whole || Number(token) === (Number(token) | 0))) return [Number(token)];
  if (!whole && DECIMAL_COMMA.test(token)) {
    onFlaw?.('decimal-comma', token);
    return [Number(token.replace(',', '.'))];
  }
  const special = whole ? null : NOT_FINITE.exec(token);
  if (special) {
    onFlaw?.('not-finite', token);
    return [special[2] ? Number(`${special[1]}Infinity`) : NaN];
  }
  if (token.includes(',')) {
    onFlaw?.('comma-separated', token);
    return token.split(',').flatMap((part) => (part ? readOddToken(part, whole, onFlaw) : []));
  }
  onFlaw?.('not-a-number', token);
  return [whole ? NO_INDEX : NaN];
}
