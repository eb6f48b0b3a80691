import { expect, test } from 'vitest';
import { shadeBall } from '../../../../renderer/materials/ball.ts';

const SIZE = 32;
const red = { shading: 'lambert', shininess: 0, channels: { diffuse: { color: [1, 0, 0, 1] } } };
const pixel = (ball, x, y) => [...ball.subarray(4 * (y * SIZE + x), 4 * (y * SIZE + x + 1))];

test('the ball is round, has the colour, and is lit from the upper left', () => {
  const ball = shadeBall(red, SIZE);
  expect(pixel(ball, 0, 0)[3]).toBe(0);
  expect(pixel(ball, 16, 16).slice(1)).toEqual([0, 0, 255]);
  expect(pixel(ball, 10, 10)[0]).toBeGreaterThan(2 * pixel(ball, 24, 24)[0]);
});

test('a texture lies with its first row at the top', () => {
  const ball = shadeBall(red, SIZE, { width: 1, height: 2, data: [0, 255, 0, 255, 0, 0, 255, 255] });
  expect(pixel(ball, 16, 12).map(Boolean)).toEqual([false, true, false, true]);
  expect(pixel(ball, 16, 20).map(Boolean)).toEqual([false, false, true, true]);
});

test('a clear material shows the grey checker', () => {
  const [r, g, b] = pixel(shadeBall({ ...red, transparency: { mode: 'A_ONE', amount: 0 } }, SIZE), 16, 16);
  expect([g, b]).toEqual([r, r]);
  expect(r).toBeGreaterThan(0);
});
