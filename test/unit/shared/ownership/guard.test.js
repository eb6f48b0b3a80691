import { describe, expect, test } from 'vitest';
import { ownershipQuestion } from '../../../../shared/ownership/question.ts';
import { toolName } from '../../../../shared/ownership/tools.ts';
import { asset, node, studio } from '../../support/collada.js';
import { AGREE, expectValid, open } from '../../support/workspace.js';

test.each([
  ['Maya 8.0 | ColladaMaya v3.02', 'Maya'],
  ['OpenCOLLADA for Autodesk Maya', 'Maya'],
  ['OpenCOLLADA2015;  Version: 1.6', 'Maya'],
  ['OpenCOLLADA for 3ds Max;  Version: 1.6', '3ds Max'],
  ['COLLADAMax NextGen;  Version: 1.2.3', '3ds Max'],
  ['Google SketchUp 7.1.4871', 'SketchUp'],
  ['Avastar 2-81-35 on Blender 2.83.3', 'Blender'],
  ['pmd2collada.py, v3.0', 'pmd2collada.py'],
  ['PyMOL 2.0.4', 'PyMOL'],
  ['Acme 3D Studio 2.1 (build 7)', 'Acme 3D Studio'],
])('"%s" is %s', (written, tool) => expect(toolName(written)).toBe(tool));

const move = ({ byId }, id, values = [9, 2.5, 3]) => ({
  kind: 'setNumbers',
  element: byId(id).child('translate').key,
  values,
});
const owners = (file) =>
  Object.fromEntries(
    file.scene.root
      .subtree()
      .slice(1)
      .map(({ node }) => [node.id, node.owner]),
  );
const withoutRecords = (text) =>
  text.replace(/\s*<asset>\s+<contributor>\s+<author>[^]*?<\/asset>|\s*<extra>[^]*?<\/extra>/g, '');

async function claimsOf(file, edit, answer) {
  const asked = [];
  await file.workspace.edit([edit], { ...AGREE, take: async (claims) => (asked.push(...claims), answer) });
  return asked;
}

describe('the guard', () => {
  test('names the asset and its owner, and a cancel changes nothing', async () => {
    const file = await open(studio());
    const question = ownershipQuestion(await claimsOf(file, move(file, 'box'), undefined));
    expect(question.message).toBe('Maya owns the node "box".');
    expect(question.choices.map(({ id }) => id)).toEqual(['assets', 'file']);
    expect([file.text(), file.workspace.history.isDirty, file.item('node', 'box').transforms[0].values]).toEqual([
      studio(),
      false,
      [1, 2.5, 3],
    ]);
  });

  test('takes that node alone, asks once, and undo gives it back', async () => {
    const original = studio({ meter: 0.01, up: 'Z_UP' });
    const file = await open(original);
    await file.edit(move(file, 'box'));
    expect(owners(file)).toEqual({ box: 'Daedal', lid: 'Maya', shelf: 'Maya' });
    expect(withoutRecords(file.text())).toBe(original.replace('1.0 2.50', '9 2.50'));
    expect(file.byId('box').children[0].children.map(({ name }) => name)).toEqual([
      'contributor',
      'created',
      'modified',
      'unit',
      'up_axis',
    ]);
    expect([
      file.byId('box').child('asset', 'unit').attribute('meter'),
      file.byId('box').child('asset', 'up_axis').text,
    ]).toEqual(['0.01', 'Z_UP']);
    expect(file.codes()).toEqual([]);
    expectValid(file.text());
    expect(await claimsOf(file, move(file, 'box', [7, 7, 7]))).toEqual([]);
    await file.workspace.undo();
    await file.workspace.undo();
    expect([file.text(), owners(file).box]).toEqual([original, 'Maya']);
  });

  test('remembers the first value of a property, until it is back', async () => {
    const file = await open(studio());
    const formers = () =>
      file
        .byId('lid')
        .subtree()
        .filter(({ name }) => name === 'former')
        .map((each) => each.attribute('value'));
    await file.edit(move(file, 'lid'));
    await file.edit(move(file, 'lid', [7, 2.5, 3]));
    expect(formers()).toEqual(['0 1 0']);
    await file.edit(move(file, 'lid', [0, 1, 0]));
    expect(formers()).toEqual([]);
  });

  test('adds to an <asset> that is there, before its dates', async () => {
    const file = await open(
      studio({ scene: node('box', asset({ tool: 'Blender 2.8' }), '<translate>0 0 0</translate>') }),
    );
    expect(await claimsOf(file, move(file, 'box'), 'assets')).toMatchObject([{ owner: 'Blender' }]);
    expect(
      file
        .byId('box')
        .child('asset')
        .children.map(({ name }) => name),
    ).toEqual(['contributor', 'contributor', 'created', 'modified']);
  });

  test('can take the whole file', async () => {
    const file = await open(studio());
    await claimsOf(file, move(file, 'box'), 'file');
    expect(owners(file)).toEqual({ box: 'Daedal', lid: 'Daedal', shelf: 'Daedal' });
    expect(file.text()).not.toContain('<extra>');
    expectValid(file.text());
  });

  test('takes a deleted or moved node, never its parent', async () => {
    const file = await open(studio());
    const [lid, shelf] = [file.byId('lid').key, file.byId('shelf').key];
    expect(await claimsOf(file, { kind: 'reparent', node: lid, parent: shelf }, 'assets')).toMatchObject([
      { asset: 'node "lid"' },
    ]);
    expect(await claimsOf(file, { kind: 'remove', element: file.byId('box').key }, 'assets')).toMatchObject([
      { asset: 'node "box"', deleted: true },
    ]);
    expect(owners(file)).toEqual({ lid: 'Daedal', shelf: 'Maya' });
    expect(file.text()).toMatch(/<deleted [^>]*name="box"/);
    expectValid(file.text());
  });

  test('asks nothing for a new asset, or where no tool is named', async () => {
    const owned = await open(studio());
    expect(await claimsOf(owned, { kind: 'duplicate', node: owned.byId('shelf').key })).toEqual([]);
    const free = await open(studio({ tool: undefined }));
    expect(await claimsOf(free, move(free, 'box'))).toEqual([]);
    expect(free.text()).toBe(studio({ tool: undefined }).replace('1.0 2.50', '9 2.50'));
  });
});
