import { expect, test } from 'vitest';
import { dae, effect, instance, material, node, studio, triangle } from '../../support/collada.js';
import { diff } from '../../support/merging.js';
import { open } from '../../support/workspace.js';

const BASE = studio({ meter: 1, up: 'Y_UP' });
const SHELF = '<node id="shelf" name="shelf"/>';

test.each([
  ['1 0 0 1', '1 1 0 1', 'material red: diffuse changed (1 0 0 1 → 1 1 0 1)'],
  ['<color>1 0 0 1</color>', '<texture texture="map" texcoord="uv"/>', 'material red: diffuse changed (1 0 0 1 → map)'],
  [/phong/g, 'blinn', 'material blue: shading changed (phong → blinn)'],
  ['<phong>', '<phong><emission><color>1 1 1 1</color></emission>', 'material blue: emission added (1 1 1 1)'],
  ['name="box"', 'name="crate"', 'node crate: renamed from box'],
  ['target="#red"', 'target="#blue"', 'node box: material for surface changed (red → blue)'],
  [/(<translate.*)(\s*)(<rotate.*)/, '$3$2$1', 'node box: order of transforms changed'],
  [/<rotate.*/, '', 'node box: rotateY removed'],
  ['0 0 0 1 0 3 0 2 0', '0 0 0 1 0 4 0 2 0', 'geometry triangle: positions changed'],
  ['<p>0 1 2', '<p>2 1 0', 'geometry triangle: faces changed'],
  [SHELF, `${SHELF}<node id="cup"/>`, 'node cup: added'],
  [SHELF, '', 'node shelf: removed'],
  [
    /(<node id="box"[^]*)(<node id="shelf".*)/,
    '<node id="shelf" name="shelf">$1</node>',
    'node box: moved from scene to shelf',
  ],
  [
    SHELF,
    node('shelf', '<extra><technique profile="MAYA"><a>1</a></technique></extra>'),
    'node shelf: MAYA data added (1)',
  ],
  ['meter="1"', 'meter="0.01"', 'file: unit changed (1 m → 0.01 m)'],
  ['Y_UP', 'Z_UP', 'file: up axis changed (Y_UP → Z_UP)'],
  [/Maya 8.*?</, 'Blender 3.4<', 'file: owner changed (Maya → Blender)'],
])('%s to %s: %s', (from, to, words) => {
  expect(diff(BASE, BASE.replace(from, to))).toEqual([words]);
});

test('formatting, comments, timestamps and the order of assets do not count', () => {
  const other = BASE.replace(/(<material id="red".*)(\s*)(<material id="blue".*)/, '$3$2$1')
    .replace(/>\s+</g, '><!-- gap --><')
    .replace('?><!-- gap -->', '?>')
    .replaceAll('2020-01-01', '2031-05-06')
    .replace('1.0 2.50 3e0', '1\n2.5 3')
    .replace('id="box" name="box"', "name='box'  id='box'");
  expect(diff(BASE, other, 0)).toEqual([]);
});

test('numbers within the tolerance are equal', () => {
  const other = BASE.replace('2.50', '2.5004').replace('0 0 0 1 0 3', '0 0 0 1 0 3.0000001');
  expect([0, undefined, 0.001].map((tolerance) => diff(BASE, other, tolerance).length)).toEqual([2, 1, 0]);
});

test('a colour that a parameter holds is told as its channel', () => {
  const shader = '<lambert><diffuse><param ref="paint"/></diffuse></lambert>';
  const painted = (color) =>
    dae({
      effects: effect('Oak', shader, `<newparam sid="paint"><float4>${color}</float4></newparam>`),
      materials: material('Oak'),
    });
  expect(diff(painted('1 1 1 1'), painted('0 0 0 1'))).toEqual(['material Oak: diffuse changed (1 1 1 1 → 0 0 0 1)']);
});

test('an edit that takes an asset shows as the edit and the new owner, without the record', async () => {
  const file = await open(BASE);
  await file.edit({ kind: 'rename', element: file.byId('lid').key, value: 'cap' });
  expect(diff(BASE, file.text())).toEqual(['node cap: renamed from lid; owner changed (Maya → Daedal)']);
});

test('renumbered ids are told once', () => {
  const exported = (first, color) => {
    const [mesh, oak, fx, table] = [0, 1, 2, 3].map((step) => `ID${first + step}`);
    return dae({
      effects: effect('x', `<lambert><diffuse><color>${color}</color></diffuse></lambert>`).replace('x-fx', fx),
      materials: `<material id="${oak}" name="Oak"><instance_effect url="#${fx}"/></material>`,
      geometries: triangle(mesh)
        .replaceAll(`${mesh}-positions-array`, `ID${first + 6}`)
        .replaceAll(`${mesh}-positions`, `ID${first + 4}`)
        .replaceAll(`${mesh}-vertices`, `ID${first + 5}`),
      scene: `<node id="${table}" name="Table">${instance(`#${mesh}`, `#${oak}`)}</node>`,
    });
  };
  expect(diff(exported(1, '1 1 1 1'), exported(3, '0 0 0 1'))).toEqual([
    'file: numbering of ids changed',
    'material Oak: diffuse changed (1 1 1 1 → 0 0 0 1)',
  ]);
});

test('a matrix is told as a position, a rotation and a scale', () => {
  const posed = (cells) => dae({ scene: node('box', `<matrix>${cells} 0 0 0 1</matrix>`) });
  expect(diff(posed('1 0 0 4 0 1 0 5 0 0 1 6'), posed('0 -2 0 4 2 0 0 5 0 0 2 6'))).toEqual([
    'node box: matrix changed (position 4 5 6 → position 4 5 6, rotation 0 0 90, scale 2 2 2)',
  ]);
});
