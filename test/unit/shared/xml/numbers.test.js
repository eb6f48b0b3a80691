import fc from 'fast-check';
import { expect, test } from 'vitest';
import { XmlDocument } from '../../../../shared/xml/document.ts';
import {
  numberList,
  readFloats,
  readIntegerRuns,
  readIntegers,
  readNumbers,
  readPlainNumbers,
} from '../../../../shared/xml/numbers.ts';
import { SEEDED } from './arbitrary.js';

const holding = (text) => new XmlDocument('a.dae', Buffer.from(`<a>${text}</a>`)).root;

const spelt = fc
  .tuple(
    fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.double({ min: -1e4, max: 1e4, noNaN: true })),
    fc.nat(17),
    fc.nat(3),
  )
  .map(
    ([value, digits, form]) =>
      [String(value), value.toFixed(digits), value.toExponential(digits), value.toExponential(digits).toUpperCase()][
        form
      ],
  );

test('reads any spelling as JavaScript does, whatever count was promised', () => {
  fc.assert(
    fc.property(
      fc.array(spelt, { maxLength: 90, size: 'max' }),
      fc.constantFrom(' ', '\r\n\t'),
      fc.nat(200),
      (words, space, count) => {
        const element = holding(words.join(space));
        expect(readNumbers(element)).toEqual(words.map(Number));
        expect(readFloats(numberList(element), count)).toEqual(Float32Array.from(words, Number));
      },
    ),
    SEEDED,
  );
});

test('reads whole numbers', () => {
  fc.assert(
    fc.property(fc.array(fc.integer()), fc.nat(20), (values, count) => {
      expect([...readIntegers(numberList(holding(values.join(' '))), count)]).toEqual(values);
    }),
    SEEDED,
  );
});

test.each([
  ['+1 .5 5. -.25e+1 1e-014', [1, 0.5, 5, -2.5, 1e-14], []],
  ['1 <!-- 9 9 --> 2<!-- -->5 <?pi 7?>3', [1, 25, 3], []],
  ['1 <![CDATA[2 3]]> 4&#x20;5&#10;&#54;', [1, 2, 3, 4, 5, 6], []],
  ['0,5 -1,25e1 3', [0.5, -12.5, 3], ['decimal-comma']],
  ['1.5, 2.5,3.5 1,2,3', [1.5, 2.5, 3.5, 1, 2, 3], ['comma-separated']],
  [
    'NaN 1.#INF -1.#INF00 -1.#IND 1.#QNAN -INF -nan(ind)',
    [NaN, Infinity, -Infinity, NaN, NaN, -Infinity, NaN],
    ['not-finite'],
  ],
  ['1 two 3x 0x10 - 1e 5', [1, NaN, NaN, NaN, NaN, NaN, 5], ['not-a-number']],
])('reads %s', (text, values, flaws) => {
  const found = new Set();
  expect(readNumbers(holding(text), (flaw) => found.add(flaw))).toEqual(values);
  expect([...found]).toEqual(flaws);
});

test('an index is never cut to fit', () => {
  expect([...readIntegers(numberList(holding('1.0 1.5 4294967297 2,3')), 0)]).toEqual([
    1,
    -(2 ** 31),
    -(2 ** 31),
    2,
    3,
  ]);
});

test('a count that lies allocates no more than the text could hold', () => {
  expect(readFloats(numberList(holding('1 2 3')), 1e15).buffer.byteLength).toBeLessThan(100);
});

test('runs keep their lengths', () => {
  const { values, lengths } = readIntegerRuns(['1 2', '', '3 <!-- x --> 4 5'].map(holding).map(numberList), 0);
  expect([[...values], [...lengths]]).toEqual([
    [1, 2, 3, 4, 5],
    [2, 0, 3],
  ]);
});

test('the quick reading takes plain numbers, and leaves all else to the careful one', () => {
  expect(readPlainNumbers(holding('\n 1 -2.5\t3e2'))).toEqual([1, -2.5, 300]);
  const others = ['1 2,5', '1 NaN', '1 1e400', '1 <!-- 2 --> 3', '1<![CDATA[2]]>', '1 &#50;', '1 '.repeat(65)];
  expect(others.map((text) => readPlainNumbers(holding(text)))).toEqual(others.map(() => undefined));
});
