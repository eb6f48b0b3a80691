import fc from 'fast-check';
import { expect, test } from 'vitest';
import { triangulatePolygon } from '../../../../shared/geometry/triangulate.ts';
import { cross, dot, rotation, subtract, transformPoint } from '../../../../shared/scene/matrix.ts';

function triangulate(points, holeStarts = []) {
  const out = new Uint32Array(3 * (points.length - 2 + 2 * holeStarts.length));
  const end = triangulatePolygon(new Float32Array(points.flat()), [...points.keys()], holeStarts, out, 0);
  expect(end).toBe(out.length);
  return out;
}

/** Turns a flat outline into space, and checks that its triangles all face its way and have its area. */
function expectCovered(outline, area, holeStarts = [], turn = rotation([1, 2, 3], 130)) {
  const points = outline.map(([x, y]) => transformPoint(turn, [x, y, 0]));
  const out = triangulate(points, holeStarts);
  const normal = transformPoint(turn, [0, 0, Math.sign(area)]);
  const areas = Array.from({ length: out.length / 3 }, (_, i) => {
    const [a, b, c] = [0, 1, 2].map((k) => points[out[3 * i + k]]);
    return dot(cross(subtract(b, a), subtract(c, a)), normal) / 2;
  });
  expect(areas.every((part) => part > -1e-5)).toBe(true);
  expect(areas.reduce((sum, part) => sum + part)).toBeCloseTo(Math.abs(area), 3);
}

const pairs = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));
const ring = (count, radius) =>
  Array.from({ length: count }, (_, i) => [Math.cos, Math.sin].map((f) => radius(i) * f((2 * Math.PI * i) / count)));
const areaOf = (outline) =>
  outline.reduce((sum, [x, y], i) => sum + (outline.at(i - 1)[0] * y - outline.at(i - 1)[1] * x) / 2, 0);

test.each([0, 1, 2, 3])('splits a dart inside itself, from corner %i', (start) => {
  const dart = pairs('0,0 2,1 4,0 2,3');
  expectCovered([...dart.slice(start), ...dart.slice(0, start)], 4);
});

test('leaves holes open, however they are wound, and bears empty ones', () => {
  expectCovered(pairs('0,0 5,0 5,5 0,5 1,1 2,1 2,2 1,2 3,3 3,4 4,4 4,3'), 23, [4, 8, 8, 12]);
});

test('covers star-shaped rings in any plane, wound either way', () => {
  const radii = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 3, maxLength: 30 });
  const covers = fc.property(radii, fc.integer({ min: 0, max: 359 }), fc.boolean(), (sizes, degrees, reversed) => {
    const outline = ring(sizes.length, (i) => sizes[i]);
    if (reversed) outline.reverse();
    expectCovered(outline, areaOf(outline), [], rotation([3, 1, 2], degrees));
  });
  fc.assert(covers, { seed: 1, numRuns: 300 });
});

test('clips a long, winding outline', () => {
  const coast = ring(20_000, (i) => 3 + Math.sin((i * Math.PI) / 200));
  expectCovered(coast, areaOf(coast));
});

test.each([5, 499, 3000, 200_000])('fills its share of the output for %i scattered corners', (count) => {
  const scatter = (i) => (Math.sin(i * i) * 1e4) % 1;
  const points = Array.from({ length: count }, (_, i) => [scatter(i), scatter(i + 0.5), 0]);
  expect(triangulate(points).every((index) => index < count)).toBe(true);
  points[1][0] = NaN;
  expect(triangulate(points, [3]).every((index) => index < count)).toBe(true);
});
