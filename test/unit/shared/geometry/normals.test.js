import { expect, test } from 'vitest';
import { withNormals } from '../../../../shared/geometry/normals.ts';

const part = (positions, indices, more) => ({
  mode: 'triangles',
  positions: new Float32Array(positions),
  indices: new Uint32Array(indices),
  uvs: [],
  colors: [],
  ...more,
});
const at = (values, width, vertex) => [...values.subarray(width * vertex, width * (vertex + 1))];

/** The far corners of two faces that meet along the Y axis. */
const wings = (degrees) => [-1, 0, 0, Math.cos((degrees * Math.PI) / 180), 0, Math.sin((degrees * Math.PI) / 180)];

test('smooths a shallow fold, even where its vertices are not shared', () => {
  const { normals } = withNormals(part([0, 0, 0, 0, 1, 0, ...wings(20), -0, 0, 0, 0, 1, 0], [0, 1, 2, 4, 3, 5]));
  expect(normals).toHaveLength(18);
  expect(at(normals, 3, 0)).toEqual(at(normals, 3, 4));
  expect(normals[0]).toBeCloseTo(-Math.sin(Math.PI / 18));
});

test('splits a sharp fold, and carries every attribute along', () => {
  const counting = (length) => Float32Array.from({ length }, (_, i) => i);
  const before = part([0, 0, 0, 0, 1, 0, ...wings(40)], [0, 1, 2, 0, 3, 1], {
    uvs: [{ set: 2, values: counting(8) }],
    colors: [{ set: 0, values: counting(16) }],
    origins: new Uint32Array([7, 8, 9, 10]),
  });
  const after = withNormals(before);
  const corners = ({ indices, positions, uvs, colors, origins }) =>
    [...indices].map((i) => [at(positions, 3, i), at(uvs[0].values, 2, i), at(colors[0].values, 4, i), origins[i]]);
  expect(after.positions).toHaveLength(18);
  expect(corners(after)).toEqual(corners(before));
  expect(after.normals[3 * after.indices[0] + 2]).toBe(1);
  expect(after.normals[3 * after.indices[3] + 2]).toBeCloseTo(Math.cos((40 * Math.PI) / 180));
});

test('follows the slope at the tip of a cone of 100,000 faces', () => {
  const count = 100_000;
  const rim = Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count);
  const { normals, indices } = withNormals(
    part(
      [...rim.flatMap((angle) => [Math.cos(angle), Math.sin(angle), 0]), 0, 0, 1],
      rim.flatMap((_, i) => [count, i, (i + 1) % count]),
    ),
  );
  expect(at(normals, 3, indices[0])).toEqual([0.7, 0, 0.7].map((value) => expect.closeTo(value, 0.7)));
});

test('gives unit normals to faces without area', () => {
  const { normals } = withNormals(part([0, 0, 0, NaN, 0, 0, 1, 1, 1], [0, 1, 2, 0, 0, 2]));
  for (const vertex of [0, 1, 2]) expect(Math.hypot(...at(normals, 3, vertex))).toBeCloseTo(1);
});
