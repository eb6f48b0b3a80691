import earcut from 'earcut';

/** Roughly the steps that ear clipping may take on one polygon. A coastline of 100,000 corners stays below it. */
const CLIPPING_BUDGET = 2e8;

let flat = new Float64Array(256);

/**
 * Writes the n - 2 + 2 × holes triangles of a polygon to `out` from `at`, wound as its outer ring, and returns the
 * new `at`. `corners` index `positions`: the outer ring, then the holes, which begin at `holeStarts`.
 */
export function triangulatePolygon(
  positions: Float32Array,
  corners: ArrayLike<number>,
  holeStarts: readonly number[],
  out: Uint32Array,
  at: number,
): number {
  const count = corners.length;
  if (holeStarts.length === 0) {
    if (count <= 3) return fan(corners, count, 0, out, at);
    if (count === 4) return fan(corners, 4, foldsOver(positions, corners) ? 1 : 0, out, at);
  }
  const end = at + 3 * Math.max(0, count - 2 + 2 * holeStarts.length);
  const outer = holeStarts[0] ?? count;
  const clips =
    flatten(positions, corners, outer) &&
    (holeStarts.length > 0 || !isConvex(count)) &&
    clippingCost(count, holeStarts) < CLIPPING_BUDGET;
  at = clips ? clip(corners, holeStarts, out, at, end) : fan(corners, outer, 0, out, at);
  out.fill(corners[0], at, end);
  return end;
}

function fan(corners: ArrayLike<number>, count: number, apex: 0 | 1, out: Uint32Array, at: number): number {
  for (let i = apex + 2; i < count + apex; i++) {
    out[at++] = corners[apex];
    out[at++] = corners[i - 1];
    out[at++] = corners[i < count ? i : 0];
  }
  return at;
}

/** Whether the halves of a quad, cut from its first corner, face opposite ways. */
function foldsOver(p: Float32Array, corners: ArrayLike<number>): boolean {
  const a = 3 * corners[0];
  const b = 3 * corners[1];
  const c = 3 * corners[2];
  const d = 3 * corners[3];
  let diagonal = 0;
  let before = 0;
  let after = 0;
  let across = 0;
  for (let axis = 0; axis < 3; axis++) {
    const ab = p[b + axis] - p[a + axis];
    const ac = p[c + axis] - p[a + axis];
    const ad = p[d + axis] - p[a + axis];
    diagonal += ac * ac;
    before += ab * ac;
    after += ad * ac;
    across += ab * ad;
  }
  // (ab × ac) · (ac × ad), by Lagrange's identity.
  return before * after < across * diagonal;
}

/** Projects the corners into `flat` along the outer ring's Newell normal. False if there is no such plane. */
function flatten(p: Float32Array, corners: ArrayLike<number>, outer: number): boolean {
  let nx = 0;
  let ny = 0;
  let nz = 0;
  for (let i = 0; i < outer; i++) {
    const a = 3 * corners[i];
    const b = 3 * corners[i + 1 < outer ? i + 1 : 0];
    nx += (p[a + 1] - p[b + 1]) * (p[a + 2] + p[b + 2]);
    ny += (p[a + 2] - p[b + 2]) * (p[a] + p[b]);
    nz += (p[a] - p[b]) * (p[a + 1] + p[b + 1]);
  }
  const size = Math.sqrt(nx * nx + ny * ny + nz * nz);
  nx /= size;
  ny /= size;
  nz /= size;
  // A right-handed basis about the normal (Duff et al. 2017), so the ring runs anticlockwise in the plane.
  const sign = nz < 0 ? -1 : 1;
  const k = -1 / (sign + nz);
  const shear = nx * ny * k;
  if (flat.length < 2 * corners.length) flat = new Float64Array(4 * corners.length);
  let sum = 0;
  for (let i = 0; i < corners.length; i++) {
    const x = p[3 * corners[i]];
    const y = p[3 * corners[i] + 1];
    const z = p[3 * corners[i] + 2];
    sum += flat[2 * i] = x + sign * (x * nx * nx * k + y * shear - z * nx);
    sum += flat[2 * i + 1] = x * shear + y * (sign + ny * ny * k) - z * ny;
  }
  return Number.isFinite(sum);
}

/** Strictly, so that corners along a straight side go to ear clipping, which makes no slivers of them. */
function isConvex(count: number): boolean {
  for (let a = 2 * count - 4, b = 2 * count - 2, c = 0; c < 2 * count; a = b, b = c, c += 2) {
    if ((flat[b] - flat[a]) * (flat[c + 1] - flat[b + 1]) <= (flat[b + 1] - flat[a + 1]) * (flat[c] - flat[b])) {
      return false;
    }
  }
  return true;
}

/** An ear is tested against the corners near it, so long edges are dear; each hole searches the ring for a bridge. */
function clippingCost(count: number, holeStarts: readonly number[]): number {
  if (count < 500) return 0;
  let crossings = 0;
  for (let axis = 0; axis < 2; axis++) {
    let min = flat[axis];
    let max = min;
    let travel = 0;
    for (let i = 2 + axis; i < 2 * count; i += 2) {
      min = Math.min(min, flat[i]);
      max = Math.max(max, flat[i]);
      travel += Math.abs(flat[i] - flat[i - 2]);
    }
    crossings += travel / (max - min);
  }
  return count * (crossings + holeStarts.length);
}

function clip(
  corners: ArrayLike<number>,
  holeStarts: readonly number[],
  out: Uint32Array,
  at: number,
  end: number,
): number {
  const holes = holeStarts.filter((start, i) => start < (holeStarts[i + 1] ?? corners.length));
  const triangles = earcut(flat.subarray(0, 2 * corners.length), holes);
  for (let i = 0; i < triangles.length && at < end; i++) out[at++] = corners[triangles[i]];
  return at;
}
