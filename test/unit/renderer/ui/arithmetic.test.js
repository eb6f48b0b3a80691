import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate } from '../../../../renderer/ui/arithmetic.ts';

test.each([
  ['1 + 2 * 3', 7],
  ['(1 + 2) * 3', 9],
  ['8 / 4 / 2', 1],
  ['1 - 2 - 3', -4],
  ['-2 ^ 2', -4],
  ['2 ^ 3 ^ 2', 512],
  ['2 * -.5', -1],
  ['1,5', 1.5],
  ['1E-3', 0.001],
  ['0.1 + 0.2', 0.3],
  ['-0', 0],
  ['PI', Math.PI],
])('%s is %d', (text, value) => expect(evaluate(text)).toBe(value));

test.each(['', ' ', '1 +', '(1', '1)', '()', '1 2', '1.2.3', '1/0', '0x10', 'Infinity', 'Math.PI'])(
  '"%s" is refused',
  (text) => expect(evaluate(text)).toBeUndefined(),
);

test('a plain number is read exactly', () => {
  const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(finite, (value) => evaluate(String(value)) === value),
    { seed: 1 },
  );
});
