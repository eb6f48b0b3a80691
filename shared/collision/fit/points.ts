import { farthestFromLine, farthestFromPoint } from '../../geometry/quickhull';
import { firstAtSamePlace } from '../../geometry/weld';
import { cross, dot, length, normalize, scale, subtract, type Vector } from '../../scene/matrix';
import type { Triangles } from '../shape';

/** Packed as x, y, z. */
export type Points = Float64Array;
export type Axes = [Vector, Vector, Vector];

/** Triangles in double precision. */
export interface Mesh {
  points: Points;
  indices: Uint32Array;
}

export const WORLD_AXES: Axes = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const pointAt = (p: ArrayLike<number>, index: number): Vector => [
  p[3 * index],
  p[3 * index + 1],
  p[3 * index + 2],
];

export const moved = (from: Vector, direction: Vector, by: number): Vector => [
  from[0] + by * direction[0],
  from[1] + by * direction[1],
  from[2] + by * direction[2],
];

/** The point that has these coordinates along the axes. */
export const combined = ([x, y, z]: Axes, at: Vector): Vector => moved(moved(scale(x, at[0]), y, at[1]), z, at[2]);

export const toTriangles = ({ points, indices }: Mesh): Triangles => ({ positions: new Float32Array(points), indices });

/** Only the points that the triangles use. */
export function compacted(points: ArrayLike<number>, indices: Uint32Array): Mesh {
  const renumbered = new Int32Array(Math.floor(points.length / 3)).fill(-1);
  const kept = new Float64Array(3 * Math.min(renumbered.length, indices.length));
  const corners = new Uint32Array(indices.length);
  let count = 0;
  for (let i = 0; i < indices.length; i++) {
    const point = indices[i];
    if (renumbered[point] < 0) {
      for (let axis = 0; axis < 3; axis++) kept[3 * count + axis] = points[3 * point + axis];
      renumbered[point] = count++;
    }
    corners[i] = renumbered[point];
  }
  return { points: kept.slice(0, 3 * count), indices: corners };
}

/** The triangles that `keep` accepts. */
export function filtered(indices: Uint32Array, keep: (a: number, b: number, c: number) => boolean): Uint32Array {
  const kept = new Uint32Array(indices.length);
  let count = 0;
  for (let i = 0; i + 2 < indices.length; i += 3) {
    if (keep(indices[i], indices[i + 1], indices[i + 2])) for (let k = 0; k < 3; k++) kept[count++] = indices[i + k];
  }
  return kept.slice(0, count);
}

/** Of the triangles that have the same corners in any order, the first. Corners with the same `place` are the same. */
export function distinct(indices: Uint32Array, place?: Uint32Array): Uint32Array {
  const corners = place ? indices.map((corner) => place[corner]) : indices;
  // Three whole numbers are matched as a position is.
  const keys = new Float32Array(indices.length);
  for (let i = 0; i < indices.length; i += 3) {
    keys[i] = Math.min(corners[i], corners[i + 1], corners[i + 2]);
    keys[i + 1] = Math.max(corners[i], corners[i + 1], corners[i + 2]);
    keys[i + 2] = corners[i] + corners[i + 1] + corners[i + 2] - keys[i] - keys[i + 1];
  }
  const first = firstAtSamePlace(keys);
  let triangle = 0;
  return filtered(indices, () => first[triangle] === triangle++);
}

/** The triangles that can be drawn: those whose corners are finite. */
export function meshOf({ positions: p, indices }: Triangles): Mesh {
  const sum = (point: number) => p[3 * point] + p[3 * point + 1] + p[3 * point + 2];
  return compacted(
    p,
    filtered(indices, (a, b, c) => Number.isFinite(sum(a) + sum(b) + sum(c))),
  );
}

/** The least and the most that the points reach along a direction. */
export function extent(points: Points, direction: Vector): [number, number] {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const reach = x * points[i] + y * points[i + 1] + z * points[i + 2];
    if (reach < least) least = reach;
    if (reach > most) most = reach;
  }
  return [least, most];
}

export function width(points: Points, direction: Vector): number {
  const [least, most] = extent(points, direction);
  return most - least;
}

export function diagonal(points: Points): number {
  const b = writeBounds(points, new Float64Array(6));
  return Math.hypot(b[3] - b[0], b[4] - b[1], b[5] - b[2]);
}

/** The least along each axis, then the most. */
export function writeBounds(points: Points, bounds: Float64Array): Float64Array {
  bounds.fill(Infinity, 0, 3).fill(-Infinity, 3);
  for (let i = 0; i < points.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      if (points[i + axis] < bounds[axis]) bounds[axis] = points[i + axis];
      if (points[i + axis] > bounds[axis + 3]) bounds[axis + 3] = points[i + axis];
    }
  }
  return bounds;
}

export const isWithin = (b: Float64Array, x: number, y: number, z: number, slack: number): boolean =>
  x >= b[0] - slack &&
  y >= b[1] - slack &&
  z >= b[2] - slack &&
  x <= b[3] + slack &&
  y <= b[4] + slack &&
  z <= b[5] + slack;

export function mean(points: Points): Vector {
  const sum: Vector = [0, 0, 0];
  for (let i = 0; i < points.length; i += 3) for (let axis = 0; axis < 3; axis++) sum[axis] += points[i + axis];
  return scale(sum, 3 / points.length);
}

/** The coordinates of the points along the axes, from an origin. */
export function inFrame(points: Points, axes: Axes, origin: Vector = [0, 0, 0]): Points {
  const local = new Float64Array(points.length);
  axes.forEach(([x, y, z], axis) => {
    const start = dot([x, y, z], origin);
    for (let i = 0; i < points.length; i += 3)
      local[i + axis] = x * points[i] + y * points[i + 1] + z * points[i + 2] - start;
  });
  return local;
}

export function shifted(points: Points, by: Vector): Points {
  return inFrame(points, WORLD_AXES, scale(by, -1));
}

export function joined(lists: Points[]): Points {
  const all = new Float64Array(lists.reduce((sum, list) => sum + list.length, 0));
  lists.reduce((at, list) => (all.set(list, at), at + list.length), 0);
  return all;
}

/** Right-handed axes whose Y is the given unit vector. Its X is as near as can be to `towards`. */
export function axesAround(y: Vector, towards: Vector = Math.abs(y[0]) < 0.9 ? [1, 0, 0] : [0, 0, 1]): Axes {
  const z = normalize(cross(towards, y));
  return length(z) > 0.5 && Math.abs(dot(z, y)) < 1e-6 ? [cross(y, z), y, z] : axesAround(y);
}

/** Roughly the widest, the longest and the thinnest direction of the points. For flat points the last is exact. */
export function spreadAxes(points: Points): Axes {
  const count = points.length / 3;
  const a = farthestFromPoint(points, count, 0);
  const b = farthestFromPoint(points, count, a);
  const fromA = (point: number) => subtract(pointAt(points, point), pointAt(points, a));
  if (length(fromA(b)) === 0) return WORLD_AXES;
  return axesAround(normalize(fromA(b)), fromA(farthestFromLine(points, count, a, b)));
}

/** How far single precision may move one of the points. */
export const rounding = (points: Points): number =>
  2 ** -23 * Math.max(...writeBounds(points, new Float64Array(6)).map(Math.abs));

/** Thinner than this part of its size, a thing is flat. */
const FLAT = 1e-4;

/** What a flat thing is given: 0.2% of its size, and a millimetre unless it is tiny. */
export function thicknessFor(points: Points, size = diagonal(points)): number {
  return Math.max(0.002 * size, Math.min(0.001, 0.05 * size) || 0.001, 16 * rounding(points));
}

/** The points themselves if they span a volume. Otherwise they are spread to both sides, until they do. */
export function withVolume(points: Points, thickness?: number): Points {
  const flat = Math.max(FLAT * diagonal(points), 4 * rounding(points));
  const thin = spreadAxes(points).filter((axis) => width(points, axis) <= flat);
  if (thin.length === 0) return points;
  const half = (thickness ?? thicknessFor(points)) / 2;
  return thin.reduce((all, axis) => joined([half, -half].map((by) => shifted(all, scale(axis, by)))), points);
}

/** Unit vectors spread evenly over the half sphere above the XZ plane. */
export function halfSphere(count: number): Vector[] {
  return Array.from({ length: count }, (_, i) => {
    const y = (i + 0.5) / count;
    const turn = i * Math.PI * (3 - Math.sqrt(5));
    return [Math.sqrt(1 - y * y) * Math.cos(turn), y, Math.sqrt(1 - y * y) * Math.sin(turn)];
  });
}

/** The items with the lowest cost, best first. Ties keep their order. */
export function cheapest<T>(items: T[], cost: (item: T) => number, count = 1): T[] {
  const costs = items.map(cost);
  return [...items.keys()]
    .sort((a, b) => costs[a] - costs[b])
    .slice(0, count)
    .map((index) => items[index]);
}
