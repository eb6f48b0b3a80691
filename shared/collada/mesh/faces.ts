import { triangulatePolygon } from '../../geometry/triangulate';

/** Runs of corners: polygons, strips or fans, end to end. */
export interface Runs {
  corners: Uint32Array;
  /** Corners in each run. They add up to no more than there are. */
  lengths: Int32Array;
}

/** The sum of what each length has over `base`. */
export function sumAbove(lengths: Int32Array, base: number): number {
  let sum = 0;
  for (let at = 0; at < lengths.length; at++) if (lengths[at] > base) sum += lengths[at] - base;
  return sum;
}

const NO_HOLES: readonly number[] = [];

/** `holes` says which runs are holes in the polygon before them. */
export function polygonTriangles({ corners, lengths }: Runs, holes: readonly number[], positions: Float32Array) {
  const out = new Uint32Array(3 * (sumAbove(lengths, 2) + 4 * holes.length));
  const rings: Uint32Array[] = [];
  let written = 0;
  for (let run = 0, start = 0, nextHole = 0; run < lengths.length;) {
    let length = lengths[run++];
    const isPolygon = length > 2;
    let holeStarts = NO_HOLES;
    for (; nextHole < holes.length && holes[nextHole] === run; nextHole++) {
      holeStarts = [...holeStarts, length];
      length += lengths[run++];
    }
    if (isPolygon) {
      // A view for each face would cost more than cutting it.
      const ring = length > 16 ? new Uint32Array(length) : (rings[length] ??= new Uint32Array(length));
      for (let at = 0; at < length; at++) ring[at] = corners[start + at];
      written = triangulatePolygon(positions, ring, holeStarts, out, written);
    }
    start += length;
  }
  return written < out.length ? out.slice(0, written) : out;
}

/** Strips and fans of triangles, and strips of lines. `pick` gives the corners of a run's nth face. */
function unroll({ corners, lengths }: Runs, size: number, pick: (face: number, corner: number) => number): Uint32Array {
  const out = new Uint32Array(size * sumAbove(lengths, size - 1));
  let written = 0;
  let start = 0;
  for (const length of lengths) {
    for (let face = 0; face <= length - size; face++) {
      for (let corner = 0; corner < size; corner++) out[written++] = corners[start + pick(face, corner)];
    }
    start += length;
  }
  return out;
}

/** Every other triangle of a strip swaps two corners, to keep its winding. */
export const stripTriangles = (runs: Runs): Uint32Array =>
  unroll(runs, 3, (face, corner) => face + (face & 1 && corner < 2 ? 1 - corner : corner));

export const fanTriangles = (runs: Runs): Uint32Array =>
  unroll(runs, 3, (face, corner) => (corner ? face + corner : 0));

export const stripLines = (runs: Runs): Uint32Array => unroll(runs, 2, (face, corner) => face + corner);
