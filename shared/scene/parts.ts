import { eulerStack, eulerValues } from '../animation/euler';
import type { Matrix } from './matrix';
import { stackMatrix } from './transform';

/** Swaps the angles between X, Y, Z and the order of the stack, which is Z, Y, X. */
const swapped = (values: readonly number[]) => values.with(3, values[5]).with(5, values[3]);

const matrixOf = (parts: readonly number[]) => stackMatrix(eulerStack(swapped(parts)));

/** Nine numbers: position, rotation in degrees and scale, each as X, Y and Z. The angles are those nearest to `like`. */
export const partsOf = (matrix: Matrix, like?: readonly number[]): number[] =>
  swapped(eulerValues(matrix, like && swapped(like)));

/** Whether the parts say all that there is to the matrix: not so if it has shear. */
export function isMadeOf(matrix: Matrix, parts: readonly number[]): boolean {
  const tolerance = 1e-4 * Math.max(...parts.slice(6).map(Math.abs));
  return matrixOf(parts).every((value, at) => Math.abs(value - matrix[at]) <= tolerance);
}

/** The matrix with one of its parts changed. A position or a scale touches only the numbers that it must. */
export function withPart(matrix: Matrix, parts: readonly number[], at: number, value: number): Matrix {
  if (at < 3) return matrix.with(12 + at, value);
  if (at < 6 || !parts[at]) return matrixOf(parts.with(at, value));
  return matrix.map((each, index) => (index >> 2 === at - 6 ? (each * value) / parts[at] : each));
}
