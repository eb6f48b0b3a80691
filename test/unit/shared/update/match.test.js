import { expect, test } from 'vitest';
import { isSerial } from '../../../../shared/update/names.ts';
import { dae, effect, geometry, instance, material } from '../../support/collada.js';
import { renumbered, summary, updateFrom } from '../../support/exports.js';
import { open } from '../../support/workspace.js';

const mesh = (id, size) =>
  geometry(id, `0 0 0 ${size} 0 0 0 1 0`, '<triangles count="1" material="surface">VERTEX<p>0 1 2</p></triangles>');

/** As SketchUp writes: serial ids, no names on meshes, and instances named by their order. */
const sketchUp = (places, { sizes = [1, 2], name = (at) => `instance_${at}` } = {}) =>
  dae({
    tool: 'SketchUp 17.2',
    effects: [effect('red'), effect('blue', '<constant/>')],
    materials: [material('red'), material('blue')],
    geometries: sizes.map((size, at) => mesh(`ID${20 + at}`, size)),
    nodes: `<node id="ID9" name="Chair">${sizes.map((_, at) => instance(`#ID${20 + at}`, '#red')).join('')}</node>`,
    scene: `<node name="SketchUp">${places
      .map(
        (x, at) =>
          `<node id="ID${at + 1}" name="${name(at)}"><translate>${x} 0 0</translate><instance_node url="#ID9"/></node>`,
      )
      .join('')}</node>`,
  });

const placesIn = (file) =>
  file
    .byId('scene')
    .subtree()
    .filter(({ name }) => name === 'translate')
    .map(({ text }) => parseInt(text))
    .sort();
const rename = (file, id) => file.edit({ kind: 'rename', element: file.byId(id).key, value: 'Mine' });

test.each([
  ['ID12', 'Table', true],
  ['ID12-array', undefined, true],
  ['geom3', undefined, true],
  ['pCube1', 'pCube1', false],
  ['Cube_001', 'Cube.001', false],
  ['Material-effect', undefined, false],
])('%s, named %s, is a serial number: %s', (id, name, expected) => expect(isSerial(id, name)).toBe(expected));

test('a deleted instance stays deleted when a new one shifts the ids and names of all', async () => {
  const file = await open(sketchUp([1, 2, 3]));
  await file.edit({ kind: 'remove', element: file.byId('ID2').key });
  await updateFrom(file, sketchUp([7, 1, 2, 3]));
  expect(placesIn(file)).toEqual([1, 3, 7]);
  const once = file.text();
  await updateFrom(file, renumbered(sketchUp([7, 1, 2, 3])));
  expect(file.text()).toBe(once);
});

test('unnamed meshes are found through their user, by content first', async () => {
  const file = await open(sketchUp([1]));
  await file.edit({ kind: 'transfer', elements: [file.byId('ID21').key], to: 'Daedal' });
  expect(summary(await updateFrom(file, sketchUp([1], { sizes: [5, 1] })))).toEqual({
    updated: ['Chair: geometry'],
    ignored: ['ID21: mesh'],
  });
});

test('it asks which of two moved namesakes is the owned one, and takes the answer', async () => {
  const file = await open(sketchUp([1, 2], { name: () => 'Seat' }));
  await rename(file, 'ID1');
  const next = renumbered(sketchUp([5, 6], { name: () => 'Seat' }));
  const [{ id, choices }] = (await updateFrom(file, next)).questions;
  expect([id, choices.map(({ label }) => label)]).toEqual([
    'ID1',
    [expect.stringContaining('at 5, 0, 0'), expect.stringContaining('at 6, 0, 0'), 'None of them'],
  ]);
  await updateFrom(file, next, { answers: [[id, choices[1].id]] });
  expect(placesIn(file)).toEqual([1, 5]);
  expect((await updateFrom(file, next)).questions).toEqual([]);
});

test('it does not ask about namesakes that nobody has changed here', async () => {
  const file = await open(sketchUp([1, 2], { name: () => 'Seat' }));
  expect((await updateFrom(file, renumbered(sketchUp([5, 6, 7], { name: () => 'Seat' })))).questions).toEqual([]);
  expect(placesIn(file)).toEqual([5, 6, 7]);
});

test('an id is not trusted when the name differs', async () => {
  const scene = (first, second) =>
    dae({
      tool: 'Maya',
      scene: `<node id="a" name="${first}"><scale>2 2 2</scale></node><node id="b" name="${second}"/>`,
    });
  const file = await open(scene('Left', 'Right'));
  await rename(file, 'a');
  expect(summary(await updateFrom(file, scene('Right', 'Left')))).toEqual({
    updated: ['Right: transform'],
    ignored: ['Mine: transform'],
  });
});

test('an owned component that the export renames and remodels is not shown twice', async () => {
  const named = (name, sizes) => sketchUp([1], { sizes, name: () => name }).replace('"Chair"', `"${name}"`);
  const file = await open(named('Chair', [1, 2]));
  await file.edit({ kind: 'transfer', elements: ['ID1', 'ID9'].map((id) => file.byId(id).key), to: 'Daedal' });
  expect(summary(await updateFrom(file, renumbered(named('Stool', [1, 5]))))).toEqual({
    updated: ['ID21: mesh'],
    ignored: ['Chair: name', 'Chair: name'],
  });
  expect(placesIn(file)).toEqual([1]);
});
