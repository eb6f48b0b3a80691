import { expect, test } from 'vitest';
import { assertSurvivesMutation } from './mutants.js';
import { all, read, SAVED_AS } from './read.js';

const TRIANGLE = '0 0 0, 1.5 0 0, 0 1 0';
const solid = (name) => `solid ${name}
facet normal 0 0 -1.#IND
outer loop
vertex 0 0 0
vertex 1.5e+00 0 0
vertex 0 1 0
endloop
endfacet
endsolid ${name}
`;

function binary(header, declared, attributes) {
  const start = Buffer.alloc(84);
  start.write(header, 'latin1');
  start.writeUInt32LE(declared, 80);
  const facet = Float32Array.of(0, 0, 1, 0, 0, 0, 1.5, 0, 0, 0, 1, 0);
  const facets = attributes.flatMap((bits) => [facet, Uint16Array.of(bits)]);
  return Buffer.concat([start, ...facets.map(({ buffer }) => Buffer.from(buffer))]);
}

test.each([...SAVED_AS, ['capitals', (text) => text.toUpperCase()]])(
  'reads two solids saved with %s',
  async (_, save) => {
    const { shapes, document } = await read('stl', save(solid('left arm') + solid('')));
    expect(shapes).toEqual([TRIANGLE, TRIANGLE]);
    expect(all(document, 'node').map(({ attributes }) => attributes.name.toLowerCase())).toEqual([
      'left_arm',
      'test_model',
    ]);
  },
);

test('reads a binary file whose header starts with "solid", and shares its vertices', async () => {
  const { shapes, warnings, document } = await read('stl', binary('solid part', 2, [0, 0]));
  expect({ shapes, warnings }).toEqual({ shapes: [TRIANGLE, TRIANGLE], warnings: [] });
  expect(all(document, 'accessor')[0].attributes.count).toBe(3);
});

test.each([
  ['VisCAM', [0x8000 | 31, 0], ['0 0 1', '0.8 0.8 0.8']],
  ['COLOR=\0\xff\0\xff', [31, 0x8000], ['1 0 0', '0 1 0']],
])('reads facet colours, kind %#', async (header, attributes, colors) => {
  const { shapes } = await read('stl', binary(header, 2, attributes));
  expect(shapes.map((shape) => shape.split('/').at(-1))).toEqual(colors);
});

test.each([
  [binary('solid', 2, [0, 0]).subarray(0, -9), 'file/truncated'],
  [binary('', 2 ** 32 - 1, [0]), 'file/truncated'],
  [binary('', 0, [0]), 'file/surplus'],
  [solid('a').replace('endsolid a\n', 'facet outer loop vertex 1 2 3 vertex 1'), 'file/truncated@9'],
])('keeps the whole facets of flawed file %#, and warns', async (stl, warning) => {
  const { shapes, warnings } = await read('stl', stl);
  expect(shapes).toEqual([TRIANGLE]);
  expect(warnings).toContain(warning);
});

test.each([
  [solid('a').replace('0 1 0', '0 1'), /^line 7: "endloop" is not a number/],
  [solid('a').replace('0 1 0', '0 1 0 0'), /^line 6: .*too many/],
  ['', /not an STL file/],
  ['Dear reader', /not an STL file/],
  [Buffer.alloc(999, '\x01\xfe', 'latin1'), /not an STL file/],
])('refuses flawed file %#', (stl, message) => expect(read('stl', stl)).rejects.toThrow(message));

test('warns of a binary coordinate that is not finite', async () => {
  expect((await read('stl', binary('', 1, [0]).fill(0xff, 96, 100))).warnings).toEqual(['number/not-finite']);
});

test('survives mutation of text', () => assertSurvivesMutation(solid('a'), (mutant) => read('stl', mutant)));
test('survives mutation of binary data', () =>
  assertSurvivesMutation(binary('solid COLOR=', 2, [1, 0x8000]), (mutant) => read('stl', mutant)));
