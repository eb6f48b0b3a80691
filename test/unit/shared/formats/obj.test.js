import { expect, test } from 'vitest';
import { assertSurvivesMutation } from './mutants.js';
import { all, read, SAVED_AS } from './read.js';

const VERTICES = 'v 0 0 0\nv 1.5 0 0\nv 1 1e0 0\nv 0 +.1E+1 0\n';
const TRIANGLE = '0 0 0, 1.5 0 0, 1 1 0';
const OBJ = `# A hut\nmtllib my parts/a b.mtl\n${VERTICES}vt 0.25 1\nvn 0 0 1
o 1st wall
usemtl old brick
f 1/1/1 2/1/1 \\
  3/1/1 4/1/1 # a quad
g trim
f -4//-1 -3//-1 -2//-1
l 1 2 3
p 4
`;
const MTL = `newmtl old brick
Kd 0.5
Ks 1 1 1
Ns 20
d 0.25
Tr 0.25
map_Kd -s 2 3 1 -clamp on maps\\100% brick #2.png
bump -bm 0.5 C:\\maps\\bump.png
`;
const SHAPES = [
  '0 0 0/0.25 1/0 0 1, 1.5 0 0/0.25 1/0 0 1, 1 1 0/0.25 1/0 0 1, 0 1 0/0.25 1/0 0 1',
  '0 0 0/0 0 1, 1.5 0 0/0 0 1, 1 1 0/0 0 1',
  '0 0 0, 1.5 0 0',
  '1.5 0 0, 1 1 0',
  '0 1 0',
];
const readHut = (obj = OBJ, mtl = MTL) => read('obj', obj, { 'my parts/a b.mtl': mtl });
const texts = (markup, name) => all(markup, name).map(({ content }) => content);

test('reads polygons, lines and points into a node for each group', async () => {
  const { shapes, warnings, document } = await readHut();
  expect({ shapes, warnings }).toEqual({ shapes: SHAPES, warnings: [] });
  expect(all(document, 'node').map(({ attributes }) => attributes.id)).toEqual([
    '_1st_wall',
    '_1st_wall_trim',
    '_1st_wall_trim-2',
  ]);
});

test.each(SAVED_AS)('reads a file saved with %s', async (_, save) => {
  expect((await readHut(save(OBJ))).shapes).toEqual(SHAPES);
});

test('reads materials, and finds their maps from the folder of the library', async () => {
  const { document } = await readHut();
  expect(all(document, 'image').flatMap((image) => texts(image, 'init_from'))).toEqual([
    'my%20parts/maps/100%25%20brick%20%232.png',
    'file:///C:/maps/bump.png',
  ]);
  expect(['float', 'repeatV', 'wrap_s'].flatMap((name) => texts(document, name))).toEqual(['20', '0.25', '3', 'CLAMP']);
});

test('takes Tr as the opposite of d, and reads on past a flaw in a library', async () => {
  const { document, warnings } = await readHut(OBJ, 'newmtl old brick\nKd red\nTr 0.25');
  expect(texts(document, 'float')).toEqual(['0.75']);
  expect(warnings).toEqual(['material/unreadable']);
});

test('reads vertices without faces as a coloured point cloud', async () => {
  expect((await read('obj', 'v 1 2 3 1\nv 4 5 6 255 0 51')).shapes).toEqual(['1 2 3/1 1 1', '4 5 6/1 0 0.2']);
});

test('lets a face come before its vertices', async () => {
  expect(await read('obj', `f 1 2 3\n${VERTICES}`)).toMatchObject({ shapes: [TRIANGLE], warnings: [] });
});

test.each([
  ['f 1 2 9', 'index/out-of-range@5'],
  ['f 0 1 2', 'index/out-of-range@5'],
  ['f -9 1 2', 'index/out-of-range@5'],
  ['f 1 2 4294967299', 'index/out-of-range@5'],
  ['f 1 2', 'face/too-small@5'],
  ['curv 0 1 1 2', 'format/ignored@5'],
  ['v 1,5 0 0', 'number/decimal-comma@5'],
  ['v 1.#INF nan 0', 'number/not-finite@5'],
  ['mtllib a.mtl b.mtl', 'material/no-library@5'],
  ['usemtl lost', 'material/undefined@5'],
])('warns of "%s", and keeps the rest', async (line, warning) => {
  expect(await read('obj', `${VERTICES}${line}\nf 1 2 3`)).toMatchObject({ shapes: [TRIANGLE], warnings: [warning] });
});

test('keeps a face whose normals are not there', async () => {
  const expected = { shapes: [TRIANGLE], warnings: ['index/out-of-range@5'] };
  expect(await read('obj', `${VERTICES}f 1//1 2//1 3//1`)).toMatchObject(expected);
});

test('warns that map coordinates lose detail', async () => {
  expect((await read('obj', 'v 5400000.01 0 0\nv 5400009.02 1 0')).warnings).toEqual(['number/precision']);
});

test.each(['v 1 2', 'v 1 2 x', 'v 1 2 3e-x', 'v 1,2,3', 'v,1,2,3', 'f 1 2 3.5', 'f 1 2 \\x'])(
  'refuses "%s" by its line',
  async (line) => {
    await expect(read('obj', VERTICES + line)).rejects.toThrow(/^line 5: /);
  },
);

test('refuses more groups than the limit', async () => {
  const groups = Array.from({ length: 100_001 }, (_, i) => `g ${i}\nf 1 2 3\n`);
  await expect(read('obj', VERTICES + groups.join(''))).rejects.toThrow('more than 100,000 parts');
});

test('refuses what is not OBJ', () => expect(read('obj', '<html/>')).rejects.toThrow('not an OBJ file'));
test('survives mutation', () => assertSurvivesMutation(OBJ, readHut));
test('survives mutation of a library', () => assertSurvivesMutation(MTL, (mutant) => readHut(OBJ, mutant)));
