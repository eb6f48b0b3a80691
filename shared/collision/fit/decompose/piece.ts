import { sumOf } from '../../../numbers';
import { subtract } from '../../../scene/matrix';
import { beyond, hullOf, planesOf, quickhull, type Planes } from '../convex';
import type { Interior } from '../interior';
import { compacted, joined, mean, moved, pointAt, withVolume, type Mesh, type Points } from '../points';
import { surfaceSamples, total, triangleAreas } from '../sampling';

/** A part of the source: its surface, which is open where it was cut, and an even scatter of points inside it. */
export interface Piece extends Mesh {
  inner: Points;
  hull: Mesh;
  planes: Planes;
  cost: number;
}

/** A hull costs its volume and a thin coat, so that flat pieces have a cost too. The source is of size 1. */
const COAT = 0.001;
const ROUGH = { tolerance: 0.004 };

/** The cost of a hull around the points, found to about a percent. */
export function costAround(points: Points, count = points.length / 3): number {
  if (count === 0) return 0;
  if (!quickhull.wrap(points, count, ROUGH) || quickhull.volume() < 1e-5 * quickhull.area()) {
    quickhull.wrap(withVolume(points.subarray(0, 3 * count), 1e-5), undefined, ROUGH);
  }
  return quickhull.volume() + COAT * quickhull.area();
}

export function pieceOf({ points, indices }: Mesh, inner: Points): Piece {
  const all = joined([points, inner]);
  const hull = hullOf(withVolume(all, COAT), { tolerance: 2e-4 });
  return { points, indices, inner, hull, planes: planesOf(hull), cost: costAround(all) };
}

export function unionOf(a: Piece, b: Piece): Mesh & { inner: Points } {
  const indices = new Uint32Array(a.indices.length + b.indices.length);
  indices.set(a.indices);
  for (let i = 0; i < b.indices.length; i++) indices[a.indices.length + i] = b.indices[i] + a.points.length / 3;
  return { points: joined([a.points, b.points]), indices, inner: joined([a.inner, b.inner]) };
}

export function merged(a: Piece, b: Piece): Piece {
  const union = unionOf(a, b);
  return pieceOf(union, union.inner);
}

export const costOf = (pieces: Piece[]): number => sumOf(pieces, ({ cost }) => cost);

/** About how much any number of cuts could save: the empty part of the hull, and of a sheet's coat. */
export function wasteOf(piece: Piece, interior: Interior): number {
  const area = total(triangleAreas(piece.hull));
  const centre = mean(piece.hull.points);
  const { points } = surfaceSamples(piece.hull, 400);
  let [empty, all] = [0, 0];
  for (let i = 0; i < points.length / 3; i++) {
    const depth = (i * 0.618034 + 0.3) % 1;
    all += depth * depth;
    if (!interior.contains(...moved(centre, subtract(pointAt(points, i), centre), depth))) empty += depth * depth;
  }
  const bareCoat = COAT * Math.max(0, area - 2 * total(triangleAreas(piece)));
  return (empty / all) * (piece.cost - COAT * area + bareCoat);
}

/** The connected parts of a piece, unless there are more than `limit` or their hulls would lose some of its inside. */
export function separated(piece: Piece, limit: number): Piece[] | undefined {
  const { points, indices, inner } = piece;
  const parent = Uint32Array.from({ length: points.length / 3 }, (_, i) => i);
  const root = (point: number) => {
    while (parent[point] !== point) point = parent[point] = parent[parent[point]];
    return point;
  };
  for (let i = 0; i < indices.length; i++) parent[root(indices[i])] = root(indices[i - (i % 3)]);
  const groups = new Map<number, number[]>();
  for (const corner of indices)
    (groups.get(root(corner)) ?? groups.set(root(corner), []).get(root(corner))!).push(corner);
  if (groups.size < 2 || groups.size > limit) return undefined;

  const parts = [...groups.values()].map((corners) =>
    pieceOf(compacted(points, new Uint32Array(corners)), new Float64Array()),
  );
  parts.sort((a, b) => a.cost - b.cost);
  const shares = parts.map((): number[] => []);
  let lost = 0;
  for (let i = 0; i < inner.length; i += 3) {
    const within = (reach: number) =>
      parts.findIndex(({ planes }) => beyond(planes, inner[i], inner[i + 1], inner[i + 2], reach) <= reach);
    let owner = within(0);
    if (owner < 0) owner = within(0.005);
    if (owner < 0) lost += 3;
    else shares[owner].push(inner[i], inner[i + 1], inner[i + 2]);
  }
  return lost > 0.01 * inner.length ? undefined : parts.map((part, i) => pieceOf(part, new Float64Array(shares[i])));
}
