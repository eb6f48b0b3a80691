export interface Spline {
  closed: boolean;
  /** Three numbers a control vertex, as have the tangents. */
  positions: Float32Array;
  /** For the segment that each vertex starts. The last one given serves the rest. */
  interpolations?: string[];
  /** Absolute control points for BEZIER; derivatives for HERMITE and CARDINAL. */
  inTangents?: Float32Array;
  outTangents?: Float32Array;
  weights?: Float32Array;
  knots?: ArrayLike<number>;
  degree?: number;
  /** LINEAR_STEPS: how many lines draw each segment. */
  steps?: ArrayLike<number>;
}

type Cubic = [number, number, number, number];

const DEFAULT_STEPS = 16;
const MAX_STEPS = 256;
const MAX_POINTS = 2_000_000;
const MAX_DEGREE = 15;
const CURVES = new Set(['BEZIER', 'HERMITE', 'CARDINAL', 'BSPLINE']);

/** The xyz points of a line strip along the spline. That of a closed spline ends where it starts. */
export function tessellateSpline(spline: Spline): Float32Array {
  const count = Math.floor(spline.positions.length / 3);
  if (count < 2) return spline.positions.slice(0, 3 * count);
  return new Float32Array(spline.knots?.length || spline.weights?.length ? nurbs(spline, count) : mixed(spline, count));
}

function stepsOf({ steps, positions }: Spline, segment: number, usual = DEFAULT_STEPS): number {
  const wanted = Math.min(steps?.[segment] || usual, MAX_STEPS, (3 * MAX_POINTS) / positions.length);
  return Math.max(1, Math.floor(wanted));
}

function mixed(spline: Spline, count: number): number[] {
  const points: number[] = [];
  const { interpolations = [] } = spline;
  const unnamed = interpolations.at(-1) ?? (spline.outTangents ? 'BEZIER' : 'LINEAR');
  for (let segment = 0; segment < (spline.closed ? count : count - 1); segment++) {
    const kind = (interpolations[segment] ?? unnamed).toUpperCase();
    const cubics = [0, 1, 2].map((axis) => bezierOf(spline, count, kind, segment, axis));
    const steps = CURVES.has(kind) ? stepsOf(spline, segment) : 1;
    // A B-spline misses its vertices, so it need not start where another kind of segment ended.
    const joined = cubics.every(([start], axis) => Math.fround(start) === points[points.length - 3 + axis]);
    for (let step = joined ? 1 : 0; step <= steps; step++) {
      const t = step / steps;
      const s = 1 - t;
      for (const [a, b, c, d] of cubics) {
        points.push(Math.fround(s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d));
      }
    }
  }
  return points;
}

/** One coordinate of a segment, as the four control values of a Bézier curve. */
function bezierOf(spline: Spline, count: number, kind: string, segment: number, axis: number): Cubic {
  const at = (vertex: number) => 3 * ((vertex + count) % count) + axis;
  const { positions, closed } = spline;
  const start = positions[at(segment)];
  const end = positions[at(segment + 1)];
  // An open spline is mirrored about its ends.
  const before = closed || segment > 0 ? positions[at(segment - 1)] : 2 * start - end;
  const after = closed || segment + 2 < count ? positions[at(segment + 2)] : 2 * end - start;
  const leaving = spline.outTangents?.[at(segment)];
  const arriving = spline.inTangents?.[at(segment + 1)];
  switch (kind) {
    case 'BEZIER':
      return [start, leaving ?? start, arriving ?? end, end];
    case 'HERMITE':
    case 'CARDINAL':
      return [start, start + (leaving ?? (end - before) / 2) / 3, end - (arriving ?? (after - start) / 2) / 3, end];
    case 'BSPLINE':
      return [
        (before + 4 * start + end) / 6,
        (2 * start + end) / 3,
        (start + 2 * end) / 3,
        (start + 4 * end + after) / 6,
      ];
    default:
      return [start, start, end, end];
  }
}

function nurbs(spline: Spline, count: number): number[] {
  const { degree, knots } = knotVector(spline, count);
  const points: number[] = [];
  for (let span = degree; span < knots.length - degree - 1; span++) {
    if (knots[span] === knots[span + 1]) continue;
    const steps = degree === 1 ? 1 : stepsOf(spline, span - degree);
    for (let step = points.length ? 1 : 0; step <= steps; step++) {
      const u = knots[span] + ((knots[span + 1] - knots[span]) * step) / steps;
      points.push(...deBoor(spline, count, knots, degree, span, u));
    }
  }
  if (spline.closed && points.slice(-3).some((value, axis) => Math.fround(value) !== Math.fround(points[axis]))) {
    points.push(...points.slice(0, 3));
  }
  return points;
}

/** The given knots if they fit; otherwise uniform ones, clamped for an open curve and periodic for a closed one. */
function knotVector(spline: Spline, count: number): { degree: number; knots: number[] } {
  const given = Array.from(spline.knots ?? []);
  const implied = given.length > count + 1 ? given.length - count - 1 : 3;
  const degree = Math.max(1, Math.min(Math.floor(spline.degree || implied), count - 1, MAX_DEGREE));
  // Maya leaves out the first and last knots, which have no effect.
  const knots = given.length === count + degree - 1 ? [given[0], ...given, given[given.length - 1]] : given;
  const fits = knots.length === count + degree + 1 || (spline.closed && knots.length === count + 2 * degree + 1);
  const rises = knots.every((knot, i) => knot >= (knots[i - 1] ?? -Infinity)) && knots[degree] < knots[count];
  if (fits && rises) return { degree, knots };
  return {
    degree,
    knots: spline.closed
      ? Array.from({ length: count + 2 * degree + 1 }, (_, i) => i)
      : Array.from({ length: count + degree + 1 }, (_, i) => Math.max(degree, Math.min(i, count))),
  };
}

function deBoor(spline: Spline, count: number, knots: number[], degree: number, span: number, u: number): number[] {
  const { positions, weights } = spline;
  const rows = Array.from({ length: degree + 1 }, (_, j) => {
    const vertex = (span - degree + j) % count;
    const weight = weights?.[vertex] ?? 1;
    return [...[0, 1, 2].map((axis) => positions[3 * vertex + axis] * weight), weight];
  });
  for (let level = 1; level <= degree; level++) {
    for (let j = degree; j >= level; j--) {
      const low = knots[span - degree + j];
      const t = (u - low) / (knots[span + 1 + j - level] - low);
      for (let k = 0; k < 4; k++) rows[j][k] = (1 - t) * rows[j - 1][k] + t * rows[j][k];
    }
  }
  const [x, y, z, w] = rows[degree];
  return [x, y, z].map((value) => value / (w || 1));
}
