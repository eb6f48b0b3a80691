import fc from 'fast-check';
import { expect, test } from 'vitest';
import { convexHull } from '../../../../shared/geometry/hull.ts';
import { cross, dot, subtract } from '../../../../shared/scene/matrix.ts';

function hullOf(points) {
  const indices = convexHull(new Float32Array(points.flat()));
  return Array.from({ length: indices.length / 3 }, (_, i) => [0, 1, 2].map((k) => points[indices[3 * i + k]]));
}
const normalOf = ([a, b, c]) => cross(subtract(b, a), subtract(c, a));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const grid = (depth) => Array.from({ length: 16 * depth }, (_, i) => [i % 4, (i >> 2) % 4, i >> 4]);

test('wraps a grid in its box, passing over NaNs', () => {
  expect(sum(hullOf([[NaN, 0, 0], ...grid(4)]).map((face) => dot(face[0], normalOf(face)))) / 6).toBe(27);
});

test('gives flat points two sides, and a line none', () => {
  const areas = hullOf(grid(1)).map((face) => normalOf(face)[2] / 2);
  expect([sum(areas), sum(areas.map(Math.abs))]).toEqual([0, 18]);
  expect(hullOf([0, 1, 2, 3].map((i) => [i / 10, i / 7, i / 3]))).toEqual([]);
  expect(hullOf(Array(5).fill([1, 1, 1]))).toEqual([]);
});

test('is closed and holds every point, however many coincide or line up', () => {
  const coordinate = fc.integer({ min: 0, max: 3 });
  const holds = fc.property(
    fc.array(fc.tuple(coordinate, coordinate, coordinate), { maxLength: 60, size: 'max' }),
    (points) => {
      const faces = hullOf(points);
      const edges = (step) => faces.flatMap((face) => face.map((from, i) => `${from} ${face[(i + step) % 3]}`)).sort();
      expect(edges(1)).toEqual(edges(2));
      return faces.every((face) => points.every((point) => dot(normalOf(face), subtract(point, face[0])) <= 0));
    },
  );
  fc.assert(holds, { seed: 1, numRuns: 300 });
});
