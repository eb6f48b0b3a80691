import { expect, test } from 'vitest';
import { contentsOf } from '../../../../shared/inspect/contents.ts';
import { inspect } from '../../../../shared/inspect/details.ts';
import { factsOf } from '../../../../shared/inspect/mesh.ts';
import { geometry, studio } from '../../support/collada.js';
import { open } from '../../support/workspace.js';

function details({ workspace: { assets, users }, scene, byId }, id) {
  const meshFacts = new Map(scene.all('mesh').map((mesh) => [mesh.key, factsOf(mesh)]));
  const all = inspect({ assets, users, meshFacts }, byId(id));
  return { ...all, section: (title) => all.sections.find((each) => each.title === title) };
}

test('a node shows its stack as written, its slots, its mesh and its text', async () => {
  const file = await open(studio({ meter: 0.0254 }));
  const box = details(file, 'box');
  expect(box.section('Transform').fields).toMatchObject([
    { label: 'Translate', values: [1, 2.5, 3], units: ['in', 'in', 'in'] },
    { label: 'rotateY', values: [0, 1, 0, 90] },
  ]);
  expect(box.section('Materials').fields).toMatchObject([{ symbol: 'surface', material: file.byId('red').key }]);
  expect(box.section('Geometry')).toMatchObject({
    users: 2,
    fields: expect.arrayContaining([expect.objectContaining({ label: 'Size', value: '1 × 2 × 3 in' })]),
  });
  expect(box.xml.split('\n')[1]).toBe('  <translate sid="translate">1.0 2.50 3e0</translate>');
  expect(file.text().split('\n')[box.line - 1]).toContain('<node id="box"');
});

test('lines and users follow edits', async () => {
  const file = await open(studio());
  expect(details(file, 'red').section('Effect').users).toBe(2);
  await file.edit({ kind: 'duplicate', node: file.byId('box').key });
  expect(details(file, 'red').section('Effect').users).toBe(4);
  expect(file.text().split('\n')[details(file, 'shelf').line - 1]).toContain('<node id="shelf"');
  await file.workspace.undo();
  expect(contentsOf(file.workspace).find(({ title }) => title === 'Materials').items).toMatchObject([
    { name: 'red', users: 2 },
    { name: 'blue', users: 0 },
  ]);
});

test('bulk data is cut short', async () => {
  const file = await open(studio({ geometries: geometry('triangle', '1 2 3 '.repeat(100_000), '') }));
  expect(details(file, 'triangle').xml.length).toBeLessThan(5000);
});
