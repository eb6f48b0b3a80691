import { expect, test } from 'vitest';
import { linesOf } from '../../../../renderer/contents/lines.ts';

const contents = [
  {
    title: 'Geometries',
    items: [
      { key: 1, name: 'Cup', users: 1, owner: 'Maya' },
      { key: 2, name: 'Gear', users: 0, note: 'B-rep' },
    ],
  },
  { title: 'Lights', items: [{ key: 3, name: 'Sun', users: 1, owner: 'Maya' }] },
];
const shown = (query, ...closed) =>
  linesOf(contents, query, new Set(closed)).map((line) => line.name ?? `${line.title} ${line.count}`);

test('a closed library keeps its title and count', () => {
  expect(shown('', 'Geometries')).toEqual(['Geometries 2', 'Lights 1', 'Sun']);
});

test('a search finds words in any order, in names, libraries, owners and notes', () => {
  expect(shown('b-REP')).toEqual(['Geometries 1', 'Gear']);
  expect(shown('maya light')).toEqual(['Lights 1', 'Sun']);
});
