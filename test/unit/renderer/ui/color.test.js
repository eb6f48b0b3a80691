import { expect, test } from 'vitest';
import { hexOf, withHex } from '../../../../renderer/ui/color.ts';

test('hex shows what lies outside 0 to 1 as the nearest colour', () => {
  expect(hexOf([2, 0.5, -1, 0.3])).toBe('#FF8000');
});

test('channels that the hex does not change keep their exact values', () => {
  expect(withHex([0.5000001, 0.2, 3, 0.123456], '#80ffFF')).toEqual([0.5000001, 1, 3, 0.123456]);
});

test('short hex and alpha are read, and a colour of three numbers gains no fourth', () => {
  expect(withHex([0, 0, 0, 1], ' f03 ')).toEqual([1, 0, 0.2, 1]);
  expect(withHex([0, 0, 0, 1], '00000033')).toEqual([0, 0, 0, 0.2]);
  expect(withHex([0, 0, 0], 'ff000033')).toEqual([1, 0, 0]);
});

test('every byte comes back as it was typed', () => {
  for (let byte = 0; byte < 256; byte++) {
    const hex = `#${byte.toString(16).padStart(2, '0').repeat(3).toUpperCase()}`;
    expect(hexOf(withHex([0, 0, 0], hex))).toBe(hex);
  }
});

test.each(['', '#12', '#12345', 'orange'])('"%s" is refused', (text) => {
  expect(withHex([0, 0, 0], text)).toBeUndefined();
});
