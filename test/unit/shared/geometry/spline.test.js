import { expect, test } from 'vitest';
import { tessellateSpline } from '../../../../shared/geometry/spline.ts';

const xy = (...values) => new Float32Array(values.flatMap((value, i) => (i % 2 ? [value, 0] : [value])));
const draw = (spline) => [...tessellateSpline({ closed: false, ...spline })].filter((_, i) => i % 3 < 2);
const square = xy(0, 0, 6, 0, 6, 6, 0, 6);

test('joins vertices with lines, and closes', () => {
  expect(draw({ positions: square, closed: true })).toEqual([0, 0, 6, 0, 6, 6, 0, 6, 0, 0]);
});

test('takes Bézier tangents as points and Hermite tangents as derivatives, segment by segment', () => {
  const points = draw({
    positions: xy(0, 0, 4, 0, 8, 0, 9, 9),
    outTangents: xy(0, 4, 0, 8, 0, 0, 0, 0),
    inTangents: xy(0, 0, 4, 4, 0, -8, 0, 0),
    interpolations: ['BEZIER', 'HERMITE', 'LINEAR'],
    steps: [2, 2, 2],
  });
  expect(points).toEqual([0, 0, 2, 3, 4, 0, 6, 2, 8, 0, 9, 9]);
});

test('passes a cardinal spline through its vertices, and a B-spline inside them', () => {
  const closed = (kind) => draw({ positions: square, closed: true, interpolations: [kind], steps: [2, 2, 2, 2] });
  expect(closed('CARDINAL').slice(0, 6)).toEqual([0, 0, 3, -0.75, 6, 0]);
  expect(closed('BSPLINE').slice(0, 6)).toEqual([1, 1, 3, 0.25, 5, 1]);
  expect(closed('BSPLINE')).toHaveLength(18);
});

test.each([
  { knots: [0, 0, 0, 1, 1, 1] },
  { knots: [0, 0, 1, 1], degree: 2 },
  { knots: [3, 2, NaN, 1, 1, 1] },
  { knots: undefined },
])('draws a NURBS arc exactly, with knots $knots', (more) => {
  const points = draw({ positions: xy(1, 0, 1, 1, 0, 1), weights: new Float32Array([1, Math.SQRT1_2, 1]), ...more });
  expect([...points.slice(0, 2), ...points.slice(-2)]).toEqual([1, 0, 0, 1]);
  for (let i = 0; i < points.length; i += 2) expect(Math.hypot(points[i], points[i + 1])).toBeCloseTo(1, 5);
});

test('bounds the steps that a file may ask for', () => {
  expect(draw({ positions: xy(0, 0, 1, 1), interpolations: ['CARDINAL'], steps: [1e12] })).toHaveLength(2 * 257);
});
