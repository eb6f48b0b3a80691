// A change of unit and up axis only moves numbers about and multiplies them, so curves keep their form under it.
import { conversion, type Frame } from '../collada/frame';
import { toDigits } from '../numbers';
import { column, IDENTITY, length, type Matrix } from '../scene/matrix';
import type { TransformKind } from '../scene/types';
import { setNumbers, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { readNumbers } from '../xml/numbers';

/** A turn that takes axes onto axes, and a factor for lengths. */
export interface Change {
  turn: Matrix;
  size: number;
}

export const NO_CHANGE: Change = { turn: IDENTITY, size: 1 };

export function changeBetween(from: Frame, to: Frame): Change {
  const turn = conversion({ ...from, meter: to.meter }, to) ?? IDENTITY;
  return { turn, size: from.meter / to.meter };
}

export const turns = ({ turn }: Change): boolean => turn !== IDENTITY;
export const unturned = ({ size }: Change): Change => ({ turn: IDENTITY, size });

/** For each of an element's numbers, where it goes and what multiplies it. */
export type NumberMap = { to: number; factor: number }[];

export const scalarMap = (factor: number, count = 1): NumberMap =>
  Array.from({ length: count }, (_, to) => ({ to, factor }));

/** `power` is 1 for a point and 0 for a direction. */
export function vectorMap({ turn, size }: Change, power = 1): NumberMap {
  return [0, 1, 2].map((axis) => {
    const image = column(turn, axis);
    const to = image.findIndex(Boolean);
    return { to, factor: (image[to] / length(image)) * size ** power };
  });
}

/** For what has an amount along each axis, and no direction. */
export const extentMap = (change: Change, power: number): NumberMap =>
  vectorMap(change, power).map(({ to, factor }) => ({ to, factor: Math.abs(factor) }));

export function joined(...maps: NumberMap[]): NumberMap {
  const all: NumberMap = [];
  for (const map of maps) all.push(...map.map(({ to, factor }) => ({ to: to + all.length, factor })));
  return all;
}

/** Row by row, for a matrix that leads from a space which changes by `inner` into one which changes by `outer`. */
export function matrixMap(outer: Change, inner: Change): NumberMap {
  const [rows, columns] = [outer, inner].map((change) => joined(vectorMap(change), scalarMap(1)));
  return rows.flatMap((row) => columns.map(({ to, factor }) => ({ to: 4 * row.to + to, factor: row.factor / factor })));
}

/** After a `lookat`, which faces -Z whatever is up, the axes are the old ones. */
export function transformMap(kind: TransformKind, change: Change): NumberMap {
  const [point, direction] = [vectorMap(change), vectorMap(change, 0)];
  if (kind === 'matrix') return matrixMap(change, change);
  if (kind === 'scale') return extentMap(change, 0);
  if (kind === 'rotate') return joined(direction, scalarMap(1));
  if (kind === 'skew') return joined(scalarMap(1), direction, direction);
  return kind === 'lookat' ? joined(point, point, direction) : point;
}

export const isIdle = (map: NumberMap): boolean => map.every(({ to, factor }, at) => to === at && factor === 1);

/** Those that a double holds exactly. */
const TENS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

function rounded(value: number, digits: number): number {
  const scale = TENS[digits - 1 - Math.floor(Math.log10(Math.abs(value)))];
  return scale ? Math.round(value * scale) / scale : toDigits(value, digits);
}

/** Without noise in the last digits. Nine hold any 32-bit number, and a value that has more keeps more. */
export function times(value: number, factor: number): number {
  if (!value || Math.abs(factor) === 1) return value * factor + 0;
  return rounded(value * factor, Math.abs(rounded(value, 9) / value - 1) < 1e-14 ? 9 : 14);
}

export function mapped(values: readonly number[], map: NumberMap): number[] {
  const result = [...values];
  for (const [at, { to, factor }] of map.entries()) result[to] = times(values[at], factor);
  return result;
}

/** Maps the element's numbers. `neutral` stands in for those that are missing or unreadable. */
export function* mapNumbers(element: XmlElement, map: NumberMap, neutral: readonly number[] = []): Steps {
  if (isIdle(map)) return;
  const values = readNumbers(element);
  for (const at of map.keys()) if (Number.isNaN(values[at] ?? NaN)) values[at] = neutral[at] ?? 0;
  yield* setNumbers(element, mapped(values, map));
}
