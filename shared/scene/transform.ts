import {
  column,
  cross,
  dot,
  fromAxes,
  IDENTITY,
  length,
  multiply,
  multiplyByRows,
  normalize,
  rotation,
  scale,
  scaling,
  subtract,
  translation,
  transpose,
  type Matrix,
  type Vector,
} from './matrix';
import type { Transform, TransformKind } from './types';

/** What each transform element holds when it does nothing. */
export const NEUTRAL: Record<TransformKind, readonly number[]> = {
  translate: [0, 0, 0],
  rotate: [0, 0, 1, 0],
  scale: [1, 1, 1],
  matrix: IDENTITY,
  lookat: [0, 0, 0, 0, 0, -1, 0, 1, 0],
  skew: [0, 0, 1, 0, 1, 0, 0],
};

const vectorAt = (values: readonly number[], at: number): Vector => [values[at], values[at + 1], values[at + 2]];

export function transformMatrix({ kind, values }: Pick<Transform, 'kind' | 'values'>): Matrix {
  switch (kind) {
    case 'matrix':
      return transpose(values);
    case 'translate':
      return translation(values[0], values[1], values[2]);
    case 'scale':
      return scaling(values[0], values[1], values[2]);
    case 'rotate':
      return rotation(vectorAt(values, 0), values[3]);
    case 'lookat':
      return lookAt(vectorAt(values, 0), vectorAt(values, 3), vectorAt(values, 6));
    case 'skew':
      return skew(values);
  }
}

export function stackMatrix(transforms: readonly Pick<Transform, 'kind' | 'values'>[]): Matrix {
  let matrix = IDENTITY;
  for (const transform of transforms) matrix = multiply(matrix, transformMatrix(transform));
  return matrix;
}

/** `base` times the stack. Most nodes have one matrix or nothing, and then only the result is allocated. */
export function applyStack(base: Matrix, transforms: readonly Transform[]): Matrix {
  if (!transforms.length) return base;
  const { kind, values } = transforms[0];
  if (transforms.length > 1 || kind !== 'matrix' || base === IDENTITY) return multiply(base, stackMatrix(transforms));
  return multiplyByRows(base, values);
}

function lookAt(eye: Vector, interest: Vector, up: Vector): Matrix {
  const back = normalize(subtract(eye, interest));
  if (length(back) === 0) return translation(...eye);
  // An up along the line of sight says nothing, so the first axis that is not along it stands in.
  const sides = [up, column(IDENTITY, 1), column(IDENTITY, 2)].map((axis) => cross(normalize(axis), back));
  const right = normalize(sides.find((side) => length(side) > 1e-9) ?? column(IDENTITY, 0));
  return fromAxes(right, cross(back, right), back, eye);
}

/** The direction in which points slide, and the one across it that says how far. */
function skewAxes(values: readonly number[]): [Vector, Vector] {
  const [turned, slide] = [vectorAt(values, 1), normalize(vectorAt(values, 4))];
  return [slide, normalize(subtract(turned, scale(slide, dot(turned, slide))))];
}

/**
 * RenderMan's skew, as COLLADA defines it: points slide parallel to the second axis until the first has turned
 * by the angle. Undefined if that would turn the first onto the second, which takes an endless slide.
 */
export function skewShear(values: readonly number[]): number | undefined {
  const [slide, across] = skewAxes(values);
  const before = Math.atan2(dot(vectorAt(values, 1), slide), dot(vectorAt(values, 1), across));
  const after = before + (values[0] * Math.PI) / 180;
  if (values[0] === 0) return 0;
  return length(across) && Math.abs(after) < Math.PI / 2 - 1e-9 ? Math.tan(after) - Math.tan(before) : undefined;
}

function skew(values: readonly number[]): Matrix {
  const [slide, across] = skewAxes(values);
  const shear = skewShear(values) ?? 0;
  const [x, y, z] = across.map((part, axis) => subtract(column(IDENTITY, axis), scale(slide, -shear * part)));
  return fromAxes(x, y, z);
}
