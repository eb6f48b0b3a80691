import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asset, dae, geometry, instance, node, studio } from '../../support/collada.js';
import { AGREE, expectValid, open } from '../../support/workspace.js';
import { translation } from '../../../../shared/scene/matrix.ts';

/** A file that no tool owns, so that an edit is all that changes. */
const free = (parts) => studio({ tool: undefined, ...parts });
const bindTo = ({ byId }, id, material, symbol = 'surface') => ({
  kind: 'bind',
  instance: byId(id).child('instance_geometry').key,
  symbol,
  material: byId(material).key,
});
const worldOf = ({ scene, byId }, id) => scene.placementsOf(byId(id).key)[0].world;
const near = (values) => values.map((value) => expect.closeTo(value, 5));

const COMPONENT = {
  nodes: node('chair', instance('#triangle', '#red')),
  scene: ['a', 'b'].map((id) => node(id, '<instance_node url="#chair"/>')),
};

describe('bind', () => {
  test('changes one target, and no other instance', async () => {
    const file = await open(free());
    await file.edit(bindTo(file, 'box', 'blue'));
    expect(file.text()).toBe(free().replace('target="#red"', 'target="#blue"'));
    expect(['box', 'lid'].map((id) => file.item('node', id).instances[0].bindings[0].material)).toEqual(
      ['blue', 'red'].map((id) => file.byId(id).key),
    );
  });

  test('to the same material is no edit', async () => {
    const file = await open(studio());
    expect((await file.edit(bindTo(file, 'box', 'red'))).status).toBe('unchanged');
    expect(file.workspace.history.isDirty).toBe(false);
  });

  test('makes the binding, and gives bare faces a symbol', async () => {
    const bare = geometry('triangle', '0 0 0 1 0 0 0 1 0', '<triangles count="1">VERTEX<p>0 1 2</p></triangles>');
    const file = await open(free({ geometries: bare, scene: node('box', instance()) }));
    await file.edit(bindTo(file, 'box', 'blue', ''));
    expect(file.item('node', 'box').instances[0].bindings).toMatchObject([
      { symbol: 'default', material: file.byId('blue').key },
    ]);
    expect(file.item('mesh', 'triangle').parts[0].symbol).toBe('default');
    expectValid(file.text());
  });

  test('inside a shared component warns first, and a refusal changes nothing', async () => {
    const file = await open(free(COMPONENT));
    const warnings = [];
    await file.workspace.edit([bindTo(file, 'chair', 'blue')], {
      ...AGREE,
      proceed: async (warning) => !warnings.push(warning),
    });
    expect(warnings).toEqual([expect.stringMatching(/"chair".* 2 times/)]);
    expect(file.text()).toBe(free(COMPONENT));
  });

  test('reaches a material in a referenced file, but changes nothing there', async () => {
    const main = free({
      scene: node('box', instance('#triangle', '#red'), '<instance_node url="lib/a%20b.dae#lid"/>'),
    });
    const file = await open(main, { 'lib/a b.dae': studio().replaceAll('blue', 'green') });
    await file.edit(bindTo(file, 'box', 'green'));
    expect(file.text()).toContain('target="lib/a%20b.dae#green"');
    await expect(file.edit(bindTo(file, 'lid', 'green'))).rejects.toThrow(/is in a b\.dae/);
  });
});

describe('reparent', () => {
  test('keeps the place in the world, the key and the form of the stack', async () => {
    const file = await open(
      free({ meter: 0.01, up: 'Z_UP' }).replace(
        '<node id="shelf" name="shelf"/>',
        '<node id="shelf"><translate>5 0 0</translate><rotate>0 1 0 30</rotate></node>',
      ),
    );
    const [{ key }, before] = [file.byId('box'), worldOf(file, 'lid')];
    await file.edit({ kind: 'reparent', node: key, parent: file.byId('shelf').key });
    expect(worldOf(file, 'lid')).toEqual(near(before));
    expect([file.byId('box').key, file.byId('box').parent.id]).toEqual([key, 'shelf']);
    expect(file.item('node', 'box').transforms.map(({ kind }) => kind)).toEqual(['translate', 'rotate']);
    expectValid(file.text());
  });

  test('refuses a loop, also through an instance', async () => {
    const file = await open(free(COMPONENT));
    await expect(
      file.edit({ kind: 'reparent', node: file.byId('a').key, parent: file.byId('chair').key }),
    ).rejects.toThrow(/inside itself/);
    expect(file.text()).toBe(free(COMPONENT));
  });
});

test('a duplicate gets new ids and a new name, and belongs to Daedal', async () => {
  const file = await open(studio());
  await file.edit({ kind: 'duplicate', node: file.byId('box').key });
  expect(file.scene.root.children.map(({ node }) => [node.name, node.owner])).toEqual([
    ['box', 'Maya'],
    ['box_copy', 'Daedal'],
    ['shelf', 'Maya'],
  ]);
  expect([file.item('node', 'lid-2').owner, file.codes()]).toEqual(['Daedal', []]);
  expectValid(file.text());
});

test('deleting the last node leaves a valid file, and deleting a used one warns', async () => {
  const file = await open(free({ ...COMPONENT, scene: COMPONENT.scene[0] }));
  const warnings = [];
  const consent = { ...AGREE, proceed: async (warning) => warnings.push(warning) };
  for (const id of ['chair', 'a']) await file.workspace.edit([{ kind: 'remove', element: file.byId(id).key }], consent);
  expect(warnings).toEqual([expect.stringMatching(/"a" will lose the link to the node "chair"/)]);
  expectValid(file.text());
});

test.each([
  ['1.4.1', '2 big boxes', '_2_big_boxes'],
  ['1.5.0', '2 <big> boxes', '2 <big> boxes'],
])('a name in COLLADA %s stays valid', async (version, value, stored) => {
  const file = await open(dae({ version, scene: node('box') }));
  await file.edit({ kind: 'rename', element: file.byId('box').key, value });
  expect(file.item('node', 'box').name).toBe(stored);
  expectValid(file.text());
});

test("the file's unit and axis rescale the scene without reading a mesh again", async () => {
  const file = await open(free());
  const { key } = file.workspace.assets.main.root;
  file.updates.length = 0;
  for (const [field, value] of [
    ['unit', 'centimeter'],
    ['up_axis', 'Z_UP'],
    ['title', 'A & B'],
  ])
    await file.edit({ kind: 'setMetadata', element: key, field, value });
  expect(worldOf(file, 'box').slice(12, 15)).toEqual(near([0.01, 0.03, -0.025]));
  expect(file.updates.flatMap(({ items }) => items).some(({ kind }) => kind === 'mesh')).toBe(false);
  expectValid(file.text());
});

test('an update carries only what changed', async () => {
  const file = await open(studio());
  const sent = async (edit) => {
    file.updates.length = 0;
    await file.edit(edit);
    return file.updates.flatMap(({ items }) => items.map(({ name }) => name));
  };
  const color = file
    .byId('red-fx')
    .subtree()
    .find(({ name }) => name === 'color');
  expect(await sent({ kind: 'setNumbers', element: color.key, values: [0, 1, 0, 1] })).toEqual(['red']);
  expect(await sent({ kind: 'place', node: file.byId('box').key, stack: translation(1, 1, 1) })).toEqual(['box']);
  expect(file.updates[0].change.moved.map(({ node }) => node.name)).toEqual(['box', 'lid']);
});

test('a failing edit takes back those before it', async () => {
  const file = await open(studio());
  const { key } = file.byId('box');
  await expect(
    file.edit({ kind: 'remove', element: key }, { kind: 'rename', element: key, value: 'x' }),
  ).rejects.toThrow(/no longer/);
  expect([file.text(), file.workspace.history.isDirty, file.scene.root.children.length]).toEqual([studio(), false, 2]);
});

test('after random edits the scene is that of the saved file, and undo gives back every byte', async () => {
  const original = studio({ nodes: COMPONENT.nodes }).replace(
    '<node id="shelf" name="shelf"/>',
    `<node id="shelf">${asset({ meter: 0.5 })}<instance_node url="#chair"/></node>`,
  );
  const picture = ({ scene }) =>
    scene.root
      .subtree()
      .map(({ node, world }) => [
        node.name,
        node.owner,
        world.map((value) => Math.round(value * 1e4) + 0),
        node.instances.map(({ kind }) => kind),
      ]);
  const edits = [
    (target) => ({ kind: 'remove', element: target }),
    (target) => ({ kind: 'duplicate', node: target }),
    (target, other) => ({ kind: 'reparent', node: target, parent: other }),
    (target, other) => ({ kind: 'rename', element: target, value: `n${other}` }),
    (target, other) => ({ kind: 'place', node: target, stack: translation(other, 0, 1) }),
  ];
  const results = [];
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(edits.length), fc.nat(), fc.nat()), { minLength: 1, maxLength: 8 }),
      async (actions) => {
        const file = await open(original);
        const before = picture(file);
        for (const [kind, ...picks] of actions) {
          const nodes = file.workspace.assets.main.root.subtree().filter(({ name }) => name === 'node');
          const edit = edits[kind]?.(...picks.map((pick) => nodes[pick % nodes.length].key));
          await (edit ? file.edit(edit) : file.workspace.undo()).catch((error) =>
            expect(error.message).toMatch(/inside itself|is a component/),
          );
        }
        expect(picture(file)).toEqual(picture(await open(file.text())));
        results.push(file.text());
        while (file.workspace.history.isDirty) await file.workspace.undo();
        expect([file.text(), picture(file)]).toEqual([original, before]);
      },
    ),
    { seed: 7, numRuns: 200 },
  );
  results.slice(0, 20).forEach(expectValid);
});
