import { expect, test } from 'vitest';
import { assertSurvivesMutation } from './mutants.js';
import { all, read, SAVED_AS } from './read.js';

const properties = (type, names) =>
  names
    .split(' ')
    .map((name) => `property ${type} ${name}`)
    .join('\n');
const XYZ = properties('float', 'x y z');
const INDICES = 'property list uchar int vertex_indices';
const square = (elements, records, count = 4) =>
  `ply\nformat ascii 1.0\nelement vertex ${count}\n${XYZ}\n${elements}\nend_header\n0 0 0\n1.5 0 0\n1 1 0\n0 1 0\n${records}\n`;
const QUAD = square(`element face 1\n${INDICES}`, '4 0 1 2 3');
const TRIANGLE = '0 0 0, 1.5 0 0, 1 1 0';
const TEXTURED = square(
  `comment TextureFile a.png\ncomment TextureFile b c.png\nelement face 1\n${INDICES}
property list uchar float texcoord\nproperty int texnumber\n${properties('uchar', 'red green blue')}`,
  '3 0 1 2 6 0 0 1 0 1 0.5 1 255 0 51',
);

function binary(order, count = 3) {
  const header = `ply\nformat binary_${order}_endian 1.0\nelement note 1\nproperty list ushort double words
element vertex ${count}\nproperty double x\nproperty char y\nproperty float z\n${properties('ushort', 'red green blue')}
element face 1\nproperty list uint8 uint32 vertex_index\nend_header\n`;
  const values = [
    Uint16Array.of(1),
    Float64Array.of(9),
    ...[0, 1, 2].flatMap((i) => [
      Float64Array.of(i),
      Int8Array.of(-i),
      Float32Array.of(0.5),
      ...[65535, 0, 13107].map((c) => Uint16Array.of(c)),
    ]),
    Uint8Array.of(3),
    ...[2, 1, 0].map((i) => Uint32Array.of(i)),
  ].map(({ buffer }) => (order === 'big' ? Buffer.from(buffer).reverse() : Buffer.from(buffer)));
  return Buffer.concat([Buffer.from(header), ...values]);
}

test.each(SAVED_AS)('reads text saved with %s', async (_, save) => {
  expect((await read('ply', save(QUAD))).shapes).toEqual([`${TRIANGLE}, 0 1 0`]);
});

test.each(['little', 'big'])('reads mixed types in %s-endian order, past an unknown element', async (order) => {
  expect(await read('ply', binary(order))).toMatchObject({
    shapes: ['2 -2 0.5/1 0 0.2, 1 -1 0.5/1 0 0.2, 0 0 0.5/1 0 0.2'],
    warnings: ['format/unused'],
  });
});

test('reads the colour, UVs and texture of a face', async () => {
  const { shapes, document } = await read('ply', TEXTURED);
  expect(shapes).toEqual(['0 0 0/1 0 0.2/0 0, 1.5 0 0/1 0 0.2/1 0, 1 1 0/1 0 0.2/1 0.5']);
  expect(all(document, 'image').map(({ content }) => content[0].content)).toEqual(['b%20c.png']);
});

test('reads a point cloud with its normals, UVs and colours', async () => {
  const ply = `ply\nformat ascii 1.0\nelement vertex 1\n${properties('float', 'red green blue alpha s t x y z nx ny nz')}
element face 0\n${INDICES}\nend_header\n1 0.5 0 1 0.1 0.2 7 8 9 0 1 0`;
  expect(await read('ply', ply)).toMatchObject({ shapes: ['7 8 9/0 1 0/0.1 0.2/1 0.5 0 1'], warnings: [] });
});

test('reads strips with one winding, and edges', async () => {
  const ply = square(
    `element tristrips 1\n${INDICES}\nelement edge 1\n${properties('int', 'vertex1 vertex2')}`,
    '8 0 1 3 2 -1 0 1 2\n0 3',
  );
  expect((await read('ply', ply)).shapes).toEqual([
    '0 0 0, 1.5 0 0, 0 1 0',
    '0 1 0, 1.5 0 0, 1 1 0',
    TRIANGLE,
    '0 0 0, 0 1 0',
  ]);
});

test.each([
  [2, '3 0 1 4', 'index/out-of-range@15'],
  [2, '3 0 1 -1', 'index/out-of-range@15'],
  [2, '2 0 1', 'face/too-small@15'],
  [2, '3 0 1', 'file/truncated@16'],
  [99999999999, '', 'file/truncated@16'],
  [1, '3 1 2 3', 'file/surplus@15'],
])('warns when %i faces end in "%s"', async (count, last, warning) => {
  const ply = square(`element face ${count}\n${INDICES}`, `3 0 1 2\n${last}`);
  expect(await read('ply', ply)).toMatchObject({ shapes: [TRIANGLE], warnings: [warning] });
});

test('allocates nothing for a count that lies in a binary file', async () => {
  expect((await read('ply', binary('little', 4e12))).warnings).toContain('file/truncated');
});

test.each([
  [QUAD.replace('vertex 4', 'vertex 5'), /^line 14: .*too many values/],
  [QUAD.replace('vertex 4', 'vertex 3'), /^line 13: .*too many values/],
  [QUAD.replace('1 1 0', '1 1'), /^line 12: .*too few values/],
  [QUAD.replace('2 3', '2 4294967299'), /^line 14: .*whole number/],
  [QUAD.replace('float y', 'real y'), /^line 5: "real"/],
  [QUAD.replace('float y', 'float w'), /x, y and z/],
  [QUAD.slice(0, 38), /end_header/],
  [QUAD.replace('float y', 'float y\nproperty\u00a0float w'), /^line 6: .*Only spaces/],
  [QUAD.replace('vertex_indices', 'corners'), /no list named/],
  ['solid', /not a PLY file/],
])('refuses flawed file %#', (ply, message) => expect(read('ply', ply)).rejects.toThrow(message));

test('survives mutation of text', () => assertSurvivesMutation(TEXTURED, (mutant) => read('ply', mutant)));
test('survives mutation of binary data', () => assertSurvivesMutation(binary('big'), (mutant) => read('ply', mutant)));
