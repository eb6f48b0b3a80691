import { expect, test } from 'vitest';
import { formatNumber, scrubber } from '../../../../renderer/ui/numbers.ts';

test.each([
  [0.123456, '0.123'],
  [-12.3456, '-12.35'],
  [1234.56, '1234.6'],
  [0.00042, '0.0004'],
  [-6e-17, '0'],
  [3e12, '3.00e+12'],
  [NaN, 'NaN'],
])('%d is shown as %s', (value, text) => expect(formatNumber(value)).toBe(text));

test('a drag leaves a tidy number', () => {
  expect(scrubber(0.1234567, 0.01, {})(20, {})).toBe(0.32);
});

test('Shift is ten times finer, from where it is pressed', () => {
  const scrub = scrubber(1, 0.01, {});
  scrub(100, {});
  expect(scrub(5, { shiftKey: true })).toBe(2.005);
});

test('Ctrl snaps without losing the pixels between', () => {
  const scrub = scrubber(0, 0.5, {});
  expect([6, 6, 20].map((pixels) => scrub(pixels, { ctrlKey: true }))).toEqual([0, 10, 20]);
});

test('a drag past a limit turns round at once', () => {
  const scrub = scrubber(0.5, 0.01, { min: 0, max: 1 });
  expect([scrub(500, {}), scrub(-10, {})]).toEqual([1, 0.9]);
});

test('a drag makes a number of NaN', () => {
  expect(scrubber(NaN, 1, {})(3, {})).toBe(3);
});
