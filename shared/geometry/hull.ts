import { orient3d } from 'robust-predicates';
import { cross, length, normalize, subtract, type Vector } from '../scene/matrix';

interface Face {
  corners: [number, number, number];
  /** The face beyond the edge that each corner starts. */
  neighbours: Face[];
  /** Points above this face that no other face has claimed. */
  outside: number[];
  removed: boolean;
}

/** Float32 rounding bends a line by less than this part of its length. */
const STRAIGHT = 1e-6;

/**
 * Outward triangles, as indices of the xyz `points`. Flat input gives a two-sided polygon; a line gives nothing.
 * This is Quickhull over an exact orientation test, so it needs no tolerances and no input can tangle it.
 */
export function convexHull(points: Float32Array): Uint32Array {
  const vectors: Vector[] = [];
  for (let i = 0; i + 2 < points.length; i += 3) vectors.push([points[i], points[i + 1], points[i + 2]]);
  const usable = [...vectors.keys()].filter((i) => vectors[i].every(Number.isFinite));
  if (usable.length < 3) return new Uint32Array();

  const a = best(usable, (i) => length(subtract(vectors[i], vectors[usable[0]])));
  const fromA = (i: number) => subtract(vectors[i], vectors[a]);
  const b = best(usable, (i) => length(fromA(i)));
  const normalWith = (i: number) => cross(fromA(b), fromA(i));
  const c = best(usable, (i) => length(normalWith(i)));
  const size = length(fromA(b));
  if (length(normalWith(c)) <= STRAIGHT * size * size) return new Uint32Array();

  const d = best(usable, (i) => Math.abs(height(vectors, [a, b, c], i)));
  if (height(vectors, [a, b, c], d) !== 0) return new Uint32Array(wrap(vectors, usable, [a, b, c, d]).flat());

  // The hull of a flat set is the base of a pyramid on it.
  const lift = normalize(normalWith(c));
  const apex = vectors.push(vectors[a].map((value, axis) => value + size * lift[axis]) as Vector) - 1;
  const base = wrap(vectors, usable, [a, b, c, apex]).filter((corners) => !corners.includes(apex));
  return new Uint32Array(base.flatMap((corners) => [...corners, ...corners.toReversed()]));
}

function best(candidates: number[], score: (point: number) => number): number {
  let winner = candidates[0];
  let highest = -Infinity;
  for (const candidate of candidates) {
    const value = score(candidate);
    if (value > highest) [winner, highest] = [candidate, value];
  }
  return winner;
}

/** Positive on the side from which the corners run anticlockwise. The sign is exact. */
function height(vectors: Vector[], corners: Face['corners'], point: number): number {
  const [a, b, c, p] = [vectors[corners[0]], vectors[corners[1]], vectors[corners[2]], vectors[point]];
  return -orient3d(a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2], p[0], p[1], p[2]);
}

const newFace = (...corners: Face['corners']): Face => ({ corners, neighbours: [], outside: [], removed: false });

function wrap(vectors: Vector[], points: number[], [a, b, c, d]: number[]): Face['corners'][] {
  if (height(vectors, [a, b, c], d) > 0) [b, c] = [c, b];
  const faces = [newFace(a, b, c), newFace(b, a, d), newFace(c, b, d), newFace(a, c, d)];
  for (const face of faces) {
    face.neighbours = face.corners.map((_, i) => {
      const far = face.corners[(i + 2) % 3];
      return faces.find((other) => !other.corners.includes(far))!;
    });
  }
  const share = (orphans: number[], heirs: Face[]) => {
    for (const point of orphans) heirs.find((face) => height(vectors, face.corners, point) > 0)?.outside.push(point);
  };
  share(points, faces);

  for (const face of faces) {
    if (face.removed || face.outside.length === 0) continue;
    const eye = best(face.outside, (point) => height(vectors, face.corners, point));
    const { seen, cone } = raiseCone(vectors, face, eye);
    for (const old of seen) share(old.outside.splice(0), cone);
    for (const added of cone) faces.push(added);
  }
  return faces.filter((face) => !face.removed).map((face) => face.corners);
}

/** Replaces the faces that `eye` sees with a cone from it to their horizon. */
function raiseCone(vectors: Vector[], first: Face, eye: number): { seen: Face[]; cone: Face[] } {
  const seen = [first];
  const byStart = new Map<number, Face>();
  first.removed = true;
  for (const face of seen) {
    face.neighbours.forEach((beyond, i) => {
      if (beyond.removed) return;
      if (height(vectors, beyond.corners, eye) > 0) {
        beyond.removed = true;
        seen.push(beyond);
        return;
      }
      const added = newFace(face.corners[i], face.corners[(i + 1) % 3], eye);
      added.neighbours[0] = beyond;
      beyond.neighbours[beyond.corners.indexOf(added.corners[1])] = added;
      byStart.set(added.corners[0], added);
    });
  }
  for (const face of byStart.values()) {
    const next = byStart.get(face.corners[1])!;
    face.neighbours[1] = next;
    next.neighbours[2] = face;
  }
  return { seen, cone: [...byStart.values()] };
}
