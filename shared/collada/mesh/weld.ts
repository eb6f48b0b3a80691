import { scratch } from './scratch';

/** The corners of a primitive as vertices: one for each distinct tuple of indices. */
export interface Welded {
  /** For each corner, its vertex; `NO_VERTEX` where its position does not exist. */
  corners: Uint32Array;
  /** For each vertex, where its tuple starts in the index list. */
  tuples: Int32Array;
  broken: number;
}

export const NO_VERTEX = 0xffffffff;

/** The tip of a cone has a vertex for every face. Missing a twin among so many only costs a vertex. */
const MOST_PROBES = 24;

/** For each position, its latest vertex plus one. It is all zero between calls, and kept for the next. */
let latest = new Int32Array(0);

/** `offsets` are the places in a tuple that matter, the position's first. */
export function weld(list: Int32Array, stride: number, offsets: readonly number[], positionCount: number): Welded {
  if (latest.length < positionCount) latest = new Int32Array(positionCount);
  const heads = latest;
  const count = Math.floor(list.length / stride);
  const corners = scratch(Uint32Array, count);
  const tuples = scratch(Int32Array, count);
  const earlier = scratch(Int32Array, count);
  const [position, second = position, third = position, ...others] = offsets;
  let vertices = 0;
  let broken = 0;
  let lowest = positionCount;
  let highest = 0;
  for (let corner = 0, tuple = 0; corner < count; corner++, tuple += stride) {
    const index = list[tuple + position];
    if (index < 0 || index >= positionCount) {
      corners[corner] = NO_VERTEX;
      broken++;
      continue;
    }
    let vertex = heads[index] - 1;
    for (let probes = 1; vertex >= 0; vertex = probes++ < MOST_PROBES ? earlier[vertex] - 1 : -1) {
      const twin = tuples[vertex];
      if (list[twin + second] !== list[tuple + second] || list[twin + third] !== list[tuple + third]) continue;
      if (!others.length || agree(list, twin, tuple, others)) break;
    }
    if (vertex < 0) {
      vertex = vertices++;
      tuples[vertex] = tuple;
      earlier[vertex] = heads[index];
      heads[index] = vertices;
      if (index < lowest) lowest = index;
      if (index > highest) highest = index;
    }
    corners[corner] = vertex;
  }
  heads.fill(0, lowest, highest + 1);
  return { corners, tuples: tuples.subarray(0, vertices), broken };
}

function agree(list: Int32Array, a: number, b: number, offsets: readonly number[]): boolean {
  for (const offset of offsets) if (list[a + offset] !== list[b + offset]) return false;
  return true;
}

/** One attribute for each vertex. An index that is out of range gives zeros, and is counted. */
export function attributeOf(items: Float32Array, width: number, list: Int32Array, tuples: Int32Array, offset: number) {
  const values = new Float32Array(tuples.length * width);
  const count = items.length / width;
  let broken = 0;
  for (let vertex = 0; vertex < tuples.length; vertex++) {
    const index = list[tuples[vertex] + offset];
    if (index < 0 || index >= count) broken++;
    else {
      // Spelt out, because a loop over two to four numbers costs more than copying them.
      const from = index * width;
      const to = vertex * width;
      values[to] = items[from];
      values[to + 1] = items[from + 1];
      if (width > 2) values[to + 2] = items[from + 2];
      if (width > 3) values[to + 3] = items[from + 3];
    }
  }
  return { values, broken };
}
