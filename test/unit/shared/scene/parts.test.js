import { expect, test } from 'vitest';
import { IDENTITY, multiply, rotation, scaling, translation } from '../../../../shared/scene/matrix.ts';
import { isMadeOf, partsOf, withPart } from '../../../../shared/scene/parts.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 9));
const matrix = [translation(1, 2, 3), rotation([0, 0, 1], 30), rotation([1, 0, 0], 10), scaling(2, 3, 4)].reduce(
  multiply,
);

test('a matrix comes apart into position, rotation and scale', () => {
  expect(partsOf(matrix)).toEqual(near([1, 2, 3, 10, 0, 30, 2, 3, 4]));
  expect(isMadeOf(matrix, partsOf(matrix))).toBe(true);
});

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8])('part %i changes alone', (at) => {
  const parts = partsOf(matrix);
  const wanted = parts.with(at, 120);
  expect(partsOf(withPart(matrix, parts, at, 120), wanted)).toEqual(near(wanted));
});

test('shear is noticed, and outlasts a change of position or scale', () => {
  const sheared = IDENTITY.with(4, 0.75);
  const parts = partsOf(sheared);
  expect(isMadeOf(sheared, parts)).toBe(false);
  expect(withPart(sheared, parts, 1, 7)).toEqual(sheared.with(13, 7));
  expect(withPart(sheared, parts, 7, 2.5)).toEqual(sheared.with(4, 1.5).with(5, 2));
});

test('an axis that is scaled to nothing can grow again', () => {
  const flat = scaling(1, 0, 1);
  expect(withPart(flat, partsOf(flat), 7, 2)).toEqual(near(scaling(1, 2, 1)));
});
