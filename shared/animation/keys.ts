import { toDigits } from '../numbers';
import { parameterAt, segmentOf, split } from './bezier';
import {
  BEZIER,
  handleOf,
  HERMITE,
  LINEAR,
  segmentAt,
  segmentMode,
  setHandle,
  STEP,
  tangentSlots,
  thirdOf,
  type Point,
  type Side,
} from './handles';
import { keyBefore, Sampler } from './sampler';
import type { Curve } from './types';

// Each of these gives a changed copy in the curve's own form, and leaves the numbers of other keys as they are.

const SIDES = ['in', 'out'] as const;

/** Two keys closer than this, in seconds, are one. Files round their frame times to about that. */
export const SAME_KEY = 1e-4;

/** Rounds away the noise of arithmetic, and still tells frames apart after an hour. */
export const tidy = (value: number): number => (Math.abs(value) < 1e-12 ? 0 : toDigits(value, 8));

export const hasHandles = (mode: number): boolean => mode === BEZIER || mode === HERMITE;

export function curveOf(
  times: readonly number[],
  values: readonly (readonly number[])[],
  modes: number | number[] = LINEAR,
): Curve {
  return {
    width: values[0].length,
    times: Float64Array.from(times, tidy),
    values: Float64Array.from(values.flat(), tidy),
    modes: Uint8Array.from(times, (_, key) => (typeof modes === 'number' ? modes : modes[key])),
    before: 'CONSTANT',
    after: 'CONSTANT',
  };
}

export const valuesAt = ({ values, width }: Curve, key: number): number[] => [
  ...values.subarray(key * width, (key + 1) * width),
];

export function keyAt({ times }: Curve, time: number): number | undefined {
  const key = keyBefore(times, time + SAME_KEY);
  return key >= 0 && time - times[key] <= SAME_KEY ? key : undefined;
}

/** These of its keys, in this order. One may be named twice. */
export function pickKeys(curve: Curve, keys: readonly number[]): Curve {
  function pick(numbers: Float64Array, stride = 1): Float64Array {
    const picked = new Float64Array(keys.length * stride);
    for (let at = 0; at < keys.length; at++)
      for (let part = 0; part < stride; part++) picked[at * stride + part] = numbers[keys[at] * stride + part];
    return picked;
  }
  const { times, values, width, modes, tangents, tensions } = curve;
  return {
    ...curve,
    times: pick(times),
    values: pick(values, width),
    modes: Uint8Array.from(keys, (key) => modes[key]),
    tangents: tangents && {
      ...tangents,
      in: pick(tangents.in, tangents.stride),
      out: pick(tangents.out, tangents.stride),
    },
    tensions: tensions && pick(tensions),
  };
}

const copyOf = (curve: Curve) => pickKeys(curve, [...curve.times.keys()]);
const partsOf = ({ width }: Curve) => Array.from({ length: width }, (_, part) => part);

function putHandle(curve: Curve, key: number, part: number, side: Side, handle: Point): void {
  if (!curve.tangents) return;
  setHandle(curve, key, part, side, handle);
  const written = curve.tangents[side];
  for (const slot of Object.values(tangentSlots(curve, key, part))) written[slot] = tidy(written[slot]);
}

/** Takes `x` to `x * scale + offset`. */
export interface Stretch {
  scale: number;
  offset: number;
}

export interface Motion {
  /** Its scale is positive. */
  time?: Stretch;
  value?: Stretch;
}

/** Moves a key in place, with its tangents. `parts` are the values that move. */
function shift(curve: Curve, key: number, parts: readonly number[], { time, value }: Motion): void {
  const move = (numbers: Float64Array, at: number, by: Stretch | undefined, isPoint = true) => {
    if (by && (by.scale !== 1 || (isPoint && by.offset)))
      numbers[at] = tidy(numbers[at] * by.scale + (isPoint ? by.offset : 0));
  };
  move(curve.times, key, time);
  if (value) for (const part of parts) move(curve.values, key * curve.width + part, value);
  if (!curve.tangents) return;
  for (const side of SIDES) {
    const slots = partsOf(curve).map((part) => tangentSlots(curve, key, part));
    const isPoint = slots[0].time !== undefined && curve.modes[segmentAt(curve, key, side)] !== HERMITE;
    for (const slot of new Set(slots.flatMap((each) => each.time ?? [])))
      move(curve.tangents[side], slot, time, isPoint);
    for (const part of parts) move(curve.tangents[side], slots[part].value, value, isPoint);
  }
}

/** `chosen` has, for each key that moves, which of its values do. A key that lands on another replaces it. */
export function withMovedKeys(curve: Curve, chosen: ReadonlyMap<number, readonly number[]>, motion: Motion) {
  const moved = copyOf(curve);
  for (const [key, parts] of chosen) shift(moved, key, parts, motion);
  const { times } = moved;
  const order: number[] = [];
  for (const key of [...times.keys()].sort((a, b) => times[a] - times[b])) {
    const last = order.at(-1);
    const collides =
      last !== undefined && times[key] - times[last] <= SAME_KEY && (chosen.has(key) || chosen.has(last));
    if (!collides || !motion.time) order.push(key);
    else if (chosen.has(key)) order[order.length - 1] = key;
  }
  return { curve: pickKeys(moved, order), order };
}

export const withoutKeys = (curve: Curve, gone: ReadonlySet<number>): Curve =>
  pickKeys(
    curve,
    [...curve.times.keys()].filter((key) => !gone.has(key)),
  );

/** Sets a key at the time. A new one splits its segment without changing its course; a hole in `values` keeps that course. */
export function withKey(curve: Curve, time: number, values: readonly (number | undefined)[] = []): Curve {
  const next = keyAt(curve, time) === undefined ? withSplit(curve, time) : copyOf(curve);
  const key = keyAt(next, time) ?? 0;
  for (const [part, old] of valuesAt(next, key).entries()) {
    const value = values[part];
    if (value === undefined || Math.abs(value - old) <= 1e-9 * Math.abs(old)) continue;
    shift(next, key, [part], { value: { scale: 1, offset: value - old } });
    next.values[key * next.width + part] = tidy(value);
  }
  return next;
}

function withSplit(curve: Curve, time: number): Curve {
  const before = keyBefore(curve.times, time);
  const key = before + 1;
  const next = pickKeys(curve, [...curve.times.keys()].toSpliced(key, 0, Math.max(before, 0)));
  const values = new Sampler(curve, curve.width === 16).at(time);
  next.times[key] = tidy(time);
  next.values.set(values.map(tidy), key * curve.width);
  const isInside = before >= 0 && key < curve.times.length;
  for (const part of partsOf(curve)) {
    for (const side of SIDES)
      putHandle(next, key, part, side, { time: time + thirdOf(next, key, side), value: values[part] });
    if (!isInside || !hasHandles(segmentMode(curve, before))) continue;
    const whole = segmentOf(curve, before, part);
    for (const [half, { times, values }] of split(whole, parameterAt(whole, time)).entries()) {
      putHandle(next, before + half, part, 'out', { time: times[1], value: values[1] });
      putHandle(next, key + half, part, 'in', { time: times[2], value: values[2] });
    }
  }
  return next;
}

/** A handle that passes the key smoothly, and lies flat at an end, a peak or a valley so that nothing overshoots. */
function smoothHandle(curve: Curve, key: number, part: number, side: Side): Point {
  const { times, values, width } = curve;
  const [before, here, after] = [key - 1, key, key + 1].map((index) => values[index * width + part]);
  const slopes = [(here - before) / (times[key] - times[key - 1]), (after - here) / (times[key + 1] - times[key])];
  const slope = slopes[0] * slopes[1] > 0 ? 2 / (1 / slopes[0] + 1 / slopes[1]) : 0;
  const run = thirdOf(curve, key, side);
  return { time: times[key] + run, value: here + run * slope };
}

/** Sets how the segments run that these keys start. One that was curved keeps its course if the new kind can. */
export function withMode(curve: Curve, keys: Iterable<number>, mode: number): Curve {
  const next = copyOf(curve);
  const [count, stride] = [curve.times.length, 2 * curve.width];
  const needsTangents = hasHandles(mode) && !curve.tangents;
  if (needsTangents)
    next.tangents = { stride, in: new Float64Array(count * stride), out: new Float64Array(count * stride) };
  const changed = new Set([...keys].filter((key) => curve.modes[key] !== mode || needsTangents));
  for (const key of changed) next.modes[key] = mode;
  for (const key of curve.times.keys()) {
    for (const side of SIDES) {
      const segment = segmentAt(curve, key, side);
      if (!needsTangents && !changed.has(segment)) continue;
      if (!needsTangents && !hasHandles(mode) && curve.modes[segment] !== HERMITE) continue;
      const was = segmentMode(curve, segment);
      const isSmoothed = changed.has(segment) && (was === LINEAR || was === STEP);
      for (const part of partsOf(curve))
        putHandle(next, key, part, side, (isSmoothed ? smoothHandle : handleOf)(curve, key, part, side));
    }
  }
  return next;
}

/** Unless it is `alone`, the handle on the other side turns with it and keeps its reach in time. */
export function withHandle(curve: Curve, key: number, part: number, side: Side, handle: Point, alone = false): Curve {
  const next = copyOf(curve);
  const [time, value] = [curve.times[key], curve.values[key * curve.width + part]];
  const run = side === 'in' ? Math.min(handle.time - time, -SAME_KEY) : Math.max(handle.time - time, SAME_KEY);
  putHandle(next, key, part, side, { time: time + run, value: handle.value });
  const other = side === 'in' ? 'out' : 'in';
  if (alone || !hasHandles(curve.modes[segmentAt(curve, key, other)])) return next;
  const far = handleOf(curve, key, part, other).time;
  putHandle(next, key, part, other, { time: far, value: value + ((far - time) * (handle.value - value)) / run });
  return next;
}

/** As `pickKeys`, and the handles grow with the segments that now span a gap. */
export function withOnlyKeys(curve: Curve, keys: readonly number[]): Curve {
  const next = pickKeys(curve, keys);
  for (let at = 0; at + 1 < keys.length; at++) {
    if (keys[at + 1] === keys[at] + 1 || !hasHandles(segmentMode(curve, keys[at]))) continue;
    for (const [key, side] of [
      [at, 'out'],
      [at + 1, 'in'],
    ] as const) {
      const growth = thirdOf(next, key, side) / thirdOf(curve, keys[key], side);
      for (const [part, value] of valuesAt(next, key).entries()) {
        const old = handleOf(curve, keys[key], part, side);
        const time = next.times[key] + growth * (old.time - next.times[key]);
        putHandle(next, key, part, side, { time, value: value + growth * (old.value - value) });
      }
    }
  }
  return next;
}
