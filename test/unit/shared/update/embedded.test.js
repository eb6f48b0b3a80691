import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ownerOf } from '../../../../shared/ownership/owner.ts';
import { dae, effect, geometry, instance, material, node } from '../../support/collada.js';
import { renumbered, summary, updateFrom } from '../../support/exports.js';
import { expectBounds, expectValid, info, open } from '../../support/workspace.js';

/** In inches with Z up, as SketchUp writes. All have the same ids, and the same material. */
const prop = (name, size, { more = [], colour = '1 0 0 1', meter = 0.0254 } = {}) =>
  dae({
    tool: 'SketchUp 17.2',
    meter,
    up: 'Z_UP',
    effects: effect('paint', `<lambert><diffuse><color>${colour}</color></diffuse></lambert>`),
    materials: material('paint'),
    geometries: geometry(
      'ID4',
      `0 0 0 ${size} 0 0 0 0 ${size}`,
      '<triangles count="1" material="surface">VERTEX<p>0 1 2</p></triangles>',
    ),
    scene: [`<node id="ID2" name="${name}">${instance('#ID4', '#paint')}</node>`, ...more],
  });

const room = (links, x = 0) =>
  dae({
    tool: 'Maya 2015',
    scene: links.map((url, at) =>
      node(`spot${at}`, `<translate>${x} 0 0</translate>`, `<instance_node url="${url}"/>`),
    ),
  });

const PROPS = { 'chair.dae': prop('Chair', 100), 'table.dae': prop('Table', 50) };

const named = (file, name) => file.workspace.assets.main.root.subtree().find((each) => each.attribute('name') === name);

/** The length and the colour of a prop. */
function look(file, name) {
  const [{ target, bindings }] = file.scene.get('node', named(file, name).key).instances;
  return [
    file.scene.get('mesh', target).box.max[0],
    file.scene.get('material', bindings[0].material).channels.diffuse.color.join(' '),
  ];
}

describe.each([
  ['scenes', ['chair.dae#scene', 'table.dae#scene']],
  ['nodes', ['chair.dae#ID2', 'table.dae#ID2']],
])('a file that has embedded two %s', (_, links) => {
  async function embedded() {
    const file = await open(room(links), PROPS);
    await file.edit({ kind: 'embed', shares: true, carried: [] });
    return file;
  }

  test('changes no byte when none of its three sources has changed', async () => {
    const file = await embedded();
    const before = file.text();
    for (const [name, text] of [
      ...Object.entries(PROPS),
      ['room.dae', room(links)],
      ['v2.dae', renumbered(PROPS['table.dae'])],
    ]) {
      expect(summary(await updateFrom(file, text, {}, name))).toEqual({});
    }
    expect(file.text()).toBe(before);
  });

  test('updates one and leaves the other alone, even in what they shared', async () => {
    const file = await embedded();
    const next = renumbered(prop('Chair', 200, { colour: '0 1 0 1' }));
    expect(await updateFrom(file, next, {}, 'chair_v2.dae')).toMatchObject({
      source: 'chair.dae',
      added: [],
      removed: [],
    });
    expect([look(file, 'Chair'), look(file, 'Table')]).toEqual([
      [200, '0 1 0 1'],
      [50, '1 0 0 1'],
    ]);
    expectBounds(await info(file.text()), [0, 0, 0], [5.08, 5.08, 0]);
    expectValid(file.text());
    expect(summary(await updateFrom(file, next, {}, 'chair.dae'))).toEqual({});
    expect(summary(await updateFrom(file, PROPS['table.dae'], {}, 'table.dae'))).toEqual({});
  });

  test('follows its own exporter without showing the props twice', async () => {
    const file = await embedded();
    await updateFrom(file, room(links, 3), {}, 'room.dae');
    const facts = await info(file.text());
    expect([facts.triangles, facts.missing, facts.bounds.min[0]]).toEqual([2, [], 3]);
  });

  test('converts a source whose unit has changed', async () => {
    const file = await embedded();
    await updateFrom(file, prop('Chair', 4, { meter: 1 }), {}, 'chair.dae');
    expectBounds(await info(file.text()), [0, 0, 0], [4, 4, 0]);
  });

  test('asks which source an export of neither name is', async () => {
    const file = await embedded();
    const { questions } = await updateFrom(file, prop('Stool', 7), {}, 'untitled.dae');
    expect(questions).toMatchObject([{ id: 'source', choices: [{ id: 'chair.dae' }, { id: 'table.dae' }] }]);
  });
});

test('a new node of an embedded scene joins it, under its owner, and one deleted here stays deleted', async () => {
  const file = await open(room(['chair.dae#scene']), PROPS);
  await file.edit({ kind: 'embed', shares: true, carried: [] });
  const holder = named(file, 'Chair').parent;
  await file.edit({ kind: 'remove', element: named(file, 'Chair').key });
  const next = prop('Chair', 100, { more: [node('Cushion', instance('#ID4', '#paint'))] });
  await updateFrom(file, next, {}, 'chair.dae');
  expect(holder.all('node').map((each) => [each.id, ownerOf(each)])).toEqual([['Cushion', 'SketchUp']]);
  expect(summary(await updateFrom(file, next, {}, 'chair.dae'))).toEqual({ ignored: ['Chair: still in the export'] });
});

test('a file that was imported twice is two sources', async () => {
  const file = await open(dae({ tool: 'Maya', scene: node('floor') }), PROPS);
  const source = join(dirname(file.path), 'chair.dae');
  await file.workspace.openSource(source);
  for (const times of [1, 2])
    expect(await file.edit({ kind: 'importFile', source, carried: [] }), times).toMatchObject({ status: 'applied' });
  const { questions } = await updateFrom(file, prop('Chair', 200), {}, 'chair.dae');
  expect(questions[0].choices.map(({ id }) => id).sort()).toEqual(['chair.dae', 'chair.dae#2']);
  await updateFrom(file, prop('Chair', 200), { answers: [['source', 'chair.dae#2']] }, 'chair.dae');
  expect([look(file, 'Chair')[0], (await info(file.text())).triangles]).toEqual([100, 2]);
  expectBounds(await info(file.text()), [0, 0, 0], [5.08, 5.08, 0]);
});
