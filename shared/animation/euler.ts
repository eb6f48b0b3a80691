import { DEGREES } from '../numbers';
import type { Step } from '../scene/fit-stack';
import { column, cross, determinant, length, normalize, scale, type Matrix, type Vector } from '../scene/matrix';

/** Nine numbers: the translation, the angles about Z, Y and X, and the scale. X turns first, as in Maya and Blender. */
export const eulerStack = (values: readonly number[]): Step[] => [
  { kind: 'translate', sid: 'translate', values: values.slice(0, 3) },
  { kind: 'rotate', sid: 'rotateZ', values: [0, 0, 1, values[3]] },
  { kind: 'rotate', sid: 'rotateY', values: [0, 1, 0, values[4]] },
  { kind: 'rotate', sid: 'rotateX', values: [1, 0, 0, values[5]] },
  { kind: 'scale', sid: 'scale', values: values.slice(6, 9) },
];

/** Of all the angles that give the matrix's turn, those nearest to the previous ones, so that a curve never flips. */
export function eulerValues(matrix: Matrix, previous: readonly number[] = [0, 0, 0, 0, 0, 0]): number[] {
  const columns = [0, 1, 2].map((index) => column(matrix, index));
  const sizes = columns.map((axis, index) => (!index && determinant(matrix) < 0 ? -1 : 1) * length(axis));
  const last = previous.slice(3, 6);
  const unit = columns.map((axis, index) => scale(axis, 1 / (sizes[index] || 1)));
  // A flattened axis follows from the other two.
  const [x, y, z] = unit.map((axis, index) =>
    sizes[index] ? axis : normalize(cross(unit[(index + 1) % 3], unit[(index + 2) % 3])),
  );
  const candidates = [x, y, z].every((axis) => length(axis)) ? anglesOf(x, y, z, last[2]) : [last];
  const near = candidates.map((angles) =>
    angles.map((angle, at) => angle + 360 * Math.round((last[at] - angle) / 360)),
  );
  const distance = (angles: number[]) => Math.hypot(...angles.map((angle, at) => angle - last[at]));
  return [...column(matrix, 3), ...near.sort((a, b) => distance(a) - distance(b))[0], ...sizes];
}

function anglesOf(x: Vector, y: Vector, z: Vector, lastX: number): number[][] {
  const level = Math.hypot(x[0], x[1]);
  const aboutY = Math.atan2(-x[2], level) * DEGREES;
  // Near gimbal lock the angle about X is all noise, so it stays; that about Z makes up for it.
  const aboutX = level < 1e-6 ? lastX / DEGREES : Math.atan2(y[2], z[2]);
  const [sin, cos] = [Math.sin(aboutX), Math.cos(aboutX)];
  const aboutZ = Math.atan2(sin * z[0] - cos * y[0], cos * y[1] - sin * z[1]) * DEGREES;
  return [
    [aboutZ, aboutY, aboutX * DEGREES],
    [aboutZ + 180, 180 - aboutY, aboutX * DEGREES + 180],
  ];
}
