import { DEGREES, toDigits } from '../numbers';
import {
  column,
  cross,
  determinant,
  dot,
  fromAxes,
  IDENTITY,
  invert,
  length,
  multiply,
  normalize,
  rotation,
  scale,
  subtract,
  transformPoint,
  transpose,
  type Matrix,
  type Vector,
} from './matrix';
import { stackMatrix } from './transform';
import type { TransformKind } from './types';

export interface Step {
  kind: TransformKind;
  values: number[];
  sid?: string;
}

/**
 * Changes as few of a stack's numbers as it can, so that the stack multiplies to `target`.
 * It adds a step only where none can do the job, and never drops one.
 */
export function fitStack(stack: readonly Step[], target: Matrix): Step[] {
  const attempts = [
    fitTranslation,
    fitWhole,
    (steps: Step[]) => [fitScale, fitRotation, fitTranslation].forEach((fit) => fit(steps, target)),
  ];
  if (isClose(stackMatrix(stack), target, 16, 1e-9)) return [...stack];
  for (const attempt of attempts) {
    const steps = stack.map((step) => ({ ...step, values: [...step.values] }));
    attempt(steps, target);
    if (isClose(stackMatrix(steps), target)) return steps;
  }
  // Only a matrix can hold a shear.
  const rest = multiply(target, invert(stackMatrix(stack)) ?? IDENTITY);
  return [{ kind: 'matrix', values: tidy(transpose(rest)) }, ...stack];
}

/** Each column against its own size. The default leaves room for the rounding of `tidy`. */
function isClose(a: Matrix, b: Matrix, cells = 16, tolerance = 1e-5): boolean {
  const size = (at: number) => length(column(b, at >> 2)) + (at >= 12 ? length(column(b, 0)) : 0);
  return a.slice(0, cells).every((value, at) => Math.abs(value - b[at]) <= tolerance * size(at) + 1e-15);
}

/** Rounds away the noise of arithmetic, and keeps the old number where that is all the difference. */
function tidy(values: readonly number[], old: readonly number[] = []): number[] {
  const noise = 1e-12 * Math.max(1, ...values.map(Math.abs));
  return values.map((value, at) => {
    if (Math.abs(value - old[at]) <= noise + 2e-7 * Math.abs(value)) return old[at];
    return Math.abs(value) <= noise ? 0 : toDigits(value, 8);
  });
}

const set = (step: Step, values: readonly number[]) => (step.values = tidy(values, step.values));

/** What the steps from `start` to `end` must multiply to, with the others as they are. */
function needed(steps: Step[], start: number, end: number, target: Matrix): Matrix {
  const [before, after] = [steps.slice(0, start), steps.slice(end)].map(
    (part) => invert(stackMatrix(part)) ?? IDENTITY,
  );
  return multiply(multiply(before, target), after);
}

const isPivot = ({ sid }: Step) => /pivot/i.test(sid ?? '');

function fitTranslation(steps: Step[], target: Matrix): void {
  const shift = subtract(column(target, 3), column(stackMatrix(steps), 3));
  if (length(shift) <= 1e-9 * length(column(target, 3)) + 1e-12) return;
  let at = steps.findIndex((step) => step.kind === 'translate' && !isPivot(step));
  if (at < 0 && steps.some(({ kind }) => kind === 'matrix' || kind === 'lookat')) return;
  if (at < 0) steps.splice((at = 0), 0, { kind: 'translate', values: [0, 0, 0] });
  const toLocal = invert(stackMatrix(steps.slice(0, at))) ?? IDENTITY;
  const local = subtract(transformPoint(toLocal, shift), column(toLocal, 3));
  set(
    steps[at],
    steps[at].values.map((value, axis) => value + local[axis]),
  );
}

/** A matrix or a lookat takes the whole change. */
function fitWhole(steps: Step[], target: Matrix): void {
  const at = steps.findIndex(({ kind }) => kind === 'matrix' || kind === 'lookat');
  if (at < 0) return;
  const matrix = needed(steps, at, at + 1, target);
  const { kind, values } = steps[at];
  if (kind === 'matrix') return void set(steps[at], transpose(matrix));
  const reach = Math.hypot(values[0] - values[3], values[1] - values[4], values[2] - values[5]) || 1;
  set(steps[at], [...column(matrix, 3), ...transformPoint(matrix, [0, 0, -reach]), ...column(matrix, 1)]);
}

function fitScale(steps: Step[], target: Matrix): void {
  const at = steps.findLastIndex(({ kind }) => kind === 'scale');
  const step: Step = steps[at] ?? { kind: 'scale', values: [1, 1, 1] };
  const [before, after] = at < 0 ? [steps, []] : [steps.slice(0, at), steps.slice(at + 1)];
  const wanted = multiply(target, invert(stackMatrix(after)) ?? IDENTITY);
  const given = stackMatrix(before);
  const factors = step.values.map(
    (old, axis) => ((old < 0 ? -1 : 1) * length(column(wanted, axis))) / (length(column(given, axis)) || 1),
  );
  if (determinant(wanted) * determinant(given) * factors[0] * factors[1] * factors[2] < 0) {
    const agreement = factors.map(
      (factor, axis) => factor * dot(normalize(column(wanted, axis)), normalize(column(given, axis))),
    );
    factors[agreement.indexOf(Math.min(...agreement))] *= -1;
  }
  if (factors.every((factor, axis) => Math.abs(factor - step.values[axis]) <= 1e-6 * Math.abs(factor))) return;
  set(step, factors);
  if (at < 0) steps.push(step);
}

const axisOf = ({ values }: Step): Vector => normalize([values[0], values[1], values[2]]);

function fitRotation(steps: Step[], target: Matrix): void {
  const fits = () => isClose(stackMatrix(steps), target, 12);
  if (isClose(stackMatrix(steps), target, 12, 1e-6)) return;
  const rotations = steps.filter(({ kind }) => kind === 'rotate');
  // Maya writes a joint's orientation and a rotate axis around the angles that an artist sets.
  const angles = rotations.filter(({ sid }) => /^rotat(e|ion)_?[xyz]$/i.test(sid ?? ''));
  const free = angles.length ? angles : rotations;
  for (const step of free) {
    const { values } = step;
    const at = steps.indexOf(step);
    set(step, [
      ...values.slice(0, 3),
      nearestTurn(angleAbout(axisOf(step), needed(steps, at, at + 1, target)), values[3]),
    ]);
    if (fits()) return;
    step.values = values;
  }
  const start = steps.indexOf(free[0]);
  const three = steps.slice(start, start + 3);
  if (
    free.length >= 3 &&
    three.every(({ kind }) => kind === 'rotate') &&
    Math.abs(determinant(frameOfAxes(three))) > 0.999999
  ) {
    return fitEuler(three, needed(steps, start, start + 3, target));
  }
  let at = steps.findIndex(
    (step) => step.kind === 'rotate' && !angles.includes(step) && (rotations.length === 1 || step.sid === 'rotate'),
  );
  if (at < 0) {
    const first = steps.findIndex(({ kind }) => kind !== 'translate');
    steps.splice((at = first < 0 ? steps.length : first), 0, { kind: 'rotate', values: [0, 0, 1, 0] });
  }
  set(steps[at], axisAndAngle(needed(steps, at, at + 1, target)));
}

const frameOfAxes = ([a, b, c]: Step[]) => fromAxes(axisOf(a), axisOf(b), axisOf(c));

const nearestTurn = (degrees: number, old: number) => degrees + 360 * Math.round((old - degrees) / 360);

const turn = (m: Matrix, v: Vector) => subtract(transformPoint(m, v), column(m, 3));

function angleAbout(axis: Vector, m: Matrix): number {
  const across = normalize(cross(axis, Math.abs(axis[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
  const turned = turn(m, across);
  return Math.atan2(dot(axis, cross(across, turned)), dot(across, turned)) * DEGREES;
}

/** Three perpendicular axes in any order. Of the two solutions, it takes the one nearer the old angles. */
function fitEuler(steps: Step[], m: Matrix): void {
  const [a, b, c] = steps.map(axisOf);
  const old = steps.map(({ values }) => values[3]);
  const hand = Math.sign(dot(a, cross(b, c)));
  const third = turn(m, c);
  const isLocked = Math.hypot(dot(third, b), dot(third, c)) < 1e-7;
  const first = isLocked ? old[0] : Math.atan2(-hand * dot(third, b), dot(third, c)) * DEGREES;
  const solutions = [first, first + 180].map((outer) => {
    const inner = multiply(rotation(a, -outer), m);
    const tilted = turn(inner, c);
    const middle = Math.atan2(hand * dot(tilted, a), dot(tilted, c)) * DEGREES;
    return [outer, middle, angleAbout(c, multiply(rotation(b, -middle), inner))].map((angle, at) =>
      nearestTurn(angle, old[at]),
    );
  });
  const distance = (angles: number[]) => angles.reduce((sum, angle, at) => sum + Math.abs(angle - old[at]), 0);
  const best = distance(solutions[0]) <= distance(solutions[1]) ? solutions[0] : solutions[1];
  steps.forEach((step, at) => set(step, [...step.values.slice(0, 3), Number(best[at].toFixed(6))]));
}

function axisAndAngle(m: Matrix): number[] {
  // The axis is what the rotation leaves alone, so it is perpendicular to all that the rotation changes.
  const [x, y, z] = [0, 1, 2].map((axis) => subtract(column(m, axis), column(IDENTITY, axis)));
  const widest = [cross(x, y), cross(y, z), cross(z, x)].reduce((best, each) =>
    length(each) > length(best) ? each : best,
  );
  const axis = length(widest) ? normalize(widest) : column(IDENTITY, 2);
  const forward = Math.max(...axis) >= -Math.min(...axis) ? axis : scale(axis, -1);
  return [...forward, angleAbout(forward, m)];
}
