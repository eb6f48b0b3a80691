import { toDigits } from '../numbers';
import { multiply, translation, type Vector } from '../scene/matrix';
import type { Round, Shape } from './shape';

/** Metres by which a primitive is pulled out from its fit, along its own -X, +X, -Y, +Y, -Z and +Z. */
export type Margins = readonly number[];

export const NO_MARGINS: Margins = [0, 0, 0, 0, 0, 0];

export type Primitive = Shape & ({ kind: 'box' | 'sphere' } | Round);

export const isPrimitive = (shape: Shape | undefined): shape is Primitive =>
  shape !== undefined && ['box', 'sphere', 'capsule', 'cylinder'].includes(shape.kind);

/** Whether the side is part of a round wall, which has one radius all the way round. */
export const isRadial = ({ kind }: Primitive, side: number): boolean =>
  kind === 'sphere' || (kind !== 'box' && side >> 1 !== 1);

/** From the middle to the surface, along each of its own axes. */
export function halfSizes(shape: Primitive): Vector {
  if (shape.kind === 'box') return shape.halfExtents;
  if (shape.kind === 'sphere') return [shape.radius, shape.radius, shape.radius];
  const [radius] = shape.top;
  return [radius, shape.height / 2 + (shape.kind === 'capsule' ? radius : 0), radius];
}

/** The margins with one side pulled out further. */
export const pulled = (shape: Primitive, margins: Margins, side: number, by: number): number[] =>
  margins.map((margin, each) => {
    const follows = isRadial(shape, side) ? isRadial(shape, each) : each === side;
    return follows ? toDigits(margin + by, 6) : margin;
  });

export function withMargins(shape: Shape, margins: Margins | undefined): Shape {
  if (!margins || !isPrimitive(shape)) return shape;
  const along = (combine: (low: number, high: number, axis: number) => number) =>
    [0, 1, 2].map((axis) => combine(margins[2 * axis], margins[2 * axis + 1], axis)) as Vector;
  const half = along((low, high, axis) => Math.max(0, halfSizes(shape)[axis] + (low + high) / 2));
  const shift = along((low, high, axis) => (isRadial(shape, 2 * axis) ? 0 : (high - low) / 2));
  const matrix = multiply(shape.matrix, translation(...shift));
  if (shape.kind === 'box') return { ...shape, matrix, halfExtents: half };
  const [radius] = half;
  if (shape.kind === 'sphere') return { ...shape, radius };
  const height = 2 * Math.max(0, half[1] - (shape.kind === 'capsule' ? radius : 0));
  return { ...shape, matrix, height, top: [radius, radius], bottom: [radius, radius] };
}
