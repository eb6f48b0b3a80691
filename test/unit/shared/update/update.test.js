import { describe, expect, test } from 'vitest';
import { ownerOf } from '../../../../shared/ownership/owner.ts';
import { effect, geometry, instance, material, node, studio, triangle } from '../../support/collada.js';
import { renumbered, shuffled, summary, updateFrom } from '../../support/exports.js';
import { expectValid, open } from '../../support/workspace.js';

const rebind = (file, id, to) =>
  file.edit({
    kind: 'bind',
    instance: file.byId(id).child('instance_geometry').key,
    symbol: 'surface',
    material: file.byId(to).key,
  });
const recolour = (file, id) =>
  file.edit({
    kind: 'setNumbers',
    element: file
      .byId(id)
      .subtree()
      .find(({ name }) => name === 'color').key,
    values: [0, 1, 0, 1],
  });
const worn = (file, id) =>
  file
    .byId(id)
    .subtree()
    .find(({ name }) => name === 'instance_material')
    .attribute('target');
const place = (file, id) => file.byId(id).child('translate').text;

const remodelled = (text) => text.replace('0 0 0 1 0 3 0 2 0', '0 0 0 5 0 3 0 2 0');
const moved = (text) => text.replace('1.0 2.50 3e0', '9 9 9');
const EXPORTS = { 'the same ids': (text) => text, 'new ids in another order': (text) => shuffled(renumbered(text)) };

describe.each(Object.entries(EXPORTS))('an export with %s', (_, exported) => {
  test('changes no byte when nothing has changed', async () => {
    const file = await open(studio());
    await rebind(file, 'box', 'blue');
    await recolour(file, 'red-fx');
    const before = file.text();
    expect(summary(await updateFrom(file, exported(studio())))).toEqual({});
    expect(file.text()).toBe(before);
  });

  test('brings the new mesh and keeps the tweaks, as one undo step, once', async () => {
    const file = await open(studio());
    await rebind(file, 'box', 'blue');
    await recolour(file, 'red-fx');
    const before = file.text();
    expect(summary(await updateFrom(file, exported(remodelled(studio()))))).toEqual({ updated: ['triangle: mesh'] });
    expect(file.text()).toBe(remodelled(before));
    expect(file.item('mesh', 'triangle').box.max[0]).toBe(5);
    expect(summary(await updateFrom(file, exported(remodelled(studio()))))).toEqual({});
    await file.workspace.undo();
    expect(file.text()).toBe(before);
  });

  test('leaves a deleted node deleted, with its children, until that is accepted', async () => {
    const file = await open(studio());
    await file.edit({ kind: 'remove', element: file.byId('box').key });
    const before = file.text();
    expect(summary(await updateFrom(file, exported(moved(studio()))))).toEqual({
      ignored: ['box: still in the export'],
    });
    expect(file.text()).toBe(before);
    expect(summary(await updateFrom(file, exported(studio()), { accept: ['box'] })).added).toEqual(['box', 'lid']);
    expect(file.text()).not.toContain('Daedal');
    expect(file.codes()).toEqual([]);
  });

  test('finds a node that was renamed here, and updates its children', async () => {
    const file = await open(studio());
    await file.edit({ kind: 'rename', element: file.byId('box').key, value: 'crate' });
    const preview = await updateFrom(file, exported(studio().replace('0 1 0</translate>', '0 4 0</translate>')));
    expect(summary(preview)).toEqual({ updated: ['lid: transform'] });
    expect([file.byId('box').attribute('name'), place(file, 'lid')]).toEqual(['crate', '0 4 0']);
  });

  test('ignores the move of a node that was rebound here, and accepts it without losing the binding', async () => {
    const file = await open(studio());
    await rebind(file, 'box', 'blue');
    expect(summary(await updateFrom(file, exported(moved(studio()))))).toEqual({ ignored: ['box: transform'] });
    expect(place(file, 'box')).toBe('1.0 2.50 3e0');
    await updateFrom(file, exported(moved(studio())), { accept: ['box'] });
    expect([place(file, 'box'), worn(file, 'box'), ownerOf(file.byId('box'))]).toEqual(['9 9 9', '#blue', 'Daedal']);
    expect(summary(await updateFrom(file, exported(moved(studio()))))).toEqual({});
  });

  test('adds, removes and reparents what its tool owns', async () => {
    const file = await open(studio());
    await rebind(file, 'box', 'blue');
    const lid = node('lid', '<translate sid="translate">0 1 0</translate>', instance('#triangle', '#red'));
    const box = studio().match(/<node id="box"[^]*?<\/instance_geometry>/)[0];
    const next = studio({
      geometries: [
        triangle(),
        geometry('quad', '0 0 0 7 0 0 0 7 0', '<triangles count="1">VERTEX<p>0 1 2</p></triangles>'),
      ],
      scene: [`${box}${node('latch', instance('#quad'))}</node>`, node('cart', '<translate>1 1 1</translate>', lid)],
    });
    const { added, ...rest } = summary(await updateFrom(file, exported(next)));
    expect([added.length, rest]).toEqual([3, { updated: ['lid: parent'], removed: ['shelf'] }]);
    const names = (element) => element.all('node').map((each) => each.attribute('name'));
    expect([names(file.byId('scene')), names(file.byId('box'))]).toEqual([['box', 'cart'], ['latch']]);
    expect(file.byId('lid').parent.attribute('name')).toBe('cart');
    expect(file.codes()).toEqual([]);
    expectValid(file.text());
    expect(summary(await updateFrom(file, exported(next)))).toEqual({});
  });

  test('leaves a node where Daedal moved it, and a duplicate in place', async () => {
    const file = await open(studio());
    await file.edit({ kind: 'reparent', node: file.byId('lid').key, parent: file.byId('shelf').key });
    await file.edit({ kind: 'duplicate', node: file.byId('box').key });
    const before = file.text();
    expect(summary(await updateFrom(file, exported(remodelled(studio()))))).toEqual({ updated: ['triangle: mesh'] });
    expect(file.text()).toBe(remodelled(before));
  });
});

describe('an owned asset that has lost what it pointed at', () => {
  const withoutBlue = (more = {}) => studio({ effects: effect('red'), materials: material('red'), ...more });
  async function rebound() {
    const file = await open(studio());
    await rebind(file, 'box', 'blue');
    return file;
  }

  test('is asked about, and nothing changes until it is answered', async () => {
    const file = await rebound();
    const before = file.text();
    const { questions } = await updateFrom(file, withoutBlue());
    expect(questions).toMatchObject([{ id: 'blue', text: expect.stringContaining('node "box"') }]);
    await expect(file.edit({ kind: 'update', from: [...file.workspace.sources.keys()][0] })).rejects.toThrow(/"blue"/);
    expect(file.text()).toBe(before);
  });

  test('can keep it, with what that needs, and is not asked again', async () => {
    const file = await rebound();
    await updateFrom(file, withoutBlue(), { answers: [['blue', 'keep']] });
    expect(['blue', 'blue-fx'].map((id) => ownerOf(file.byId(id)))).toEqual(['Daedal', 'Daedal']);
    expect((await updateFrom(file, withoutBlue())).questions).toEqual([]);
    expectValid(file.text());
  });

  test('can take a new asset in its place', async () => {
    const file = await rebound();
    const next = withoutBlue({
      effects: [effect('red'), effect('navy', '<constant/>')],
      materials: [material('red'), material('navy')],
    });
    await updateFrom(file, next, { answers: [['blue', 'navy']] });
    expect([worn(file, 'box'), file.byId('blue').attribute('name')]).toEqual(['#blue', 'navy']);
    expect(summary(await updateFrom(file, next))).toEqual({});
  });

  test.each([
    [['bleu', 'keep'], 'There is no question "bleu"'],
    [['bxo/surface', 'drop'], 'There is no question "bxo/surface"'],
    [['box', 'kep'], '"kep" is no choice for "box"'],
    [['source', 'chair.dae'], 'No file "chair.dae" is embedded'],
  ])('is not settled by the slip %s', async (slip, message) => {
    const file = await rebound();
    const before = file.text();
    await expect(updateFrom(file, withoutBlue(), { answers: [['blue', 'keep'], slip] })).rejects.toThrow(message);
    expect(file.text()).toBe(before);
  });

  test('can be given up', async () => {
    const file = await rebound();
    await updateFrom(file, withoutBlue(), { answers: [['*', 'drop']] });
    expect([worn(file, 'box'), ownerOf(file.byId('box')), file.byId('blue')]).toEqual(['#red', 'Maya', undefined]);
    expectValid(file.text());
  });

  test('is asked about when its parent is gone', async () => {
    const file = await open(studio());
    await rebind(file, 'lid', 'blue');
    const next = studio({ scene: node('shelf') });
    expect(summary(await updateFrom(file, next)).questions).toEqual(['box']);
    await updateFrom(file, next, { answers: [['box', 'drop']] });
    expect([file.byId('box'), file.byId('lid')]).toEqual([undefined, undefined]);
  });
});

describe('the material symbols of a new mesh', () => {
  const withFaces = (...symbols) => {
    const faces = symbols.map((symbol) => `<triangles count="1" material="${symbol}">VERTEX<p>0 1 2</p></triangles>`);
    const bindings = symbols.map((symbol) => `<instance_material symbol="${symbol}" target="#red"/>`);
    return studio({ geometries: geometry('triangle', '0 0 0 1 0 3 0 2 0', faces.join('')) }).replaceAll(
      '<instance_material symbol="surface" target="#red"/>',
      bindings.join(''),
    );
  };
  const looks = (file) =>
    file.item('node', 'box').instances[0].bindings.map(({ material }) => file.scene.get('material', material).name);

  test.each([
    ['are followed when renamed', ['skin'], ['blue']],
    ['are bound when new', ['surface', 'trim'], ['blue', 'red']],
  ])('%s', async (_, symbols, expected) => {
    const file = await open(studio());
    await rebind(file, 'box', 'blue');
    await updateFrom(file, withFaces(...symbols));
    expect([looks(file), file.codes()]).toEqual([expected, []]);
    expect(summary(await updateFrom(file, withFaces(...symbols)))).toEqual({});
  });

  test('are asked about when a rebound one is gone', async () => {
    const file = await open(withFaces('surface', 'trim'));
    await rebind(file, 'box', 'blue');
    expect(summary(await updateFrom(file, withFaces('trim'))).questions).toEqual(['box/surface']);
    await updateFrom(file, withFaces('trim'), { answers: [['box/surface', 'trim']] });
    expect([looks(file), file.codes()]).toEqual([['blue'], []]);
    expect(summary(await updateFrom(file, withFaces('trim')))).toEqual({});
  });
});

test('an asset that was given back follows the export again', async () => {
  const file = await open(studio());
  await rebind(file, 'box', 'blue');
  await file.edit({ kind: 'transfer', elements: [file.byId('box').key], to: 'Maya' });
  expect(summary(await updateFrom(file, studio()))).toEqual({ updated: ['box: materials'] });
  expect(file.text()).not.toContain('profile="Daedal"');
});

test('an export from another tool needs --as, and one of another version is refused', async () => {
  const file = await open(studio());
  const blender = remodelled(studio({ tool: 'Blender 3.4' }));
  await expect(updateFrom(file, blender)).rejects.toThrow(/comes from Blender, which owns nothing.*--as/);
  await expect(updateFrom(file, studio({ version: '1.5.0' }))).rejects.toThrow('Export it as 1.4');
  await expect(updateFrom(file, studio(), { accept: ['bux'] })).rejects.toThrow('"bux"');
  expect(summary(await updateFrom(file, blender, { as: 'maya' }))).toEqual({ updated: ['triangle: mesh'] });
});

test('a tool that was handed one asset updates that alone, and the first tool no longer does', async () => {
  const file = await open(studio());
  await file.edit({ kind: 'transfer', elements: [file.byId('triangle').key], to: 'Blender' });
  const sculpt = remodelled(studio({ tool: 'Blender 3.4', scene: node('preview', instance()) }));
  expect(summary(await updateFrom(file, sculpt))).toEqual({ updated: ['triangle: mesh'] });
  expect(summary(await updateFrom(file, moved(studio())))).toEqual({
    updated: ['box: transform'],
    ignored: ['triangle: mesh'],
  });
  expect(file.item('mesh', 'triangle').box.max[0]).toBe(5);
});

test('a node stays where it is when the export puts it under one that Daedal moved into it', async () => {
  const turned = (outer, inner) => studio({ scene: node(outer, node(inner)) });
  const file = await open(turned('shelf', 'box'));
  await file.edit({ kind: 'reparent', node: file.byId('box').key, parent: file.byId('scene').key });
  await file.edit({ kind: 'reparent', node: file.byId('shelf').key, parent: file.byId('box').key });
  await file.edit({ kind: 'transfer', elements: [file.byId('box').key], to: 'Maya' });
  const before = file.text();
  expect((await updateFrom(file, turned('shelf', 'box'))).notes).toEqual([expect.stringContaining('"box" stays')]);
  expect(file.text()).toBe(before);
});
