import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Archive } from '../../../../electron/files/archive.ts';
import { onLocalCopies } from '../../../../electron/references/access.ts';
import { prepareEmbedding, prepareImport, prepareReference } from '../../../../electron/references/embed.ts';
import { editSchema } from '../../../../shared/edits/index.ts';
import { ownerOf } from '../../../../shared/ownership/owner.ts';
import { originsOf } from '../../../../shared/ownership/record.ts';
import * as v from 'valibot';
import { asset, dae, effect, instance, material, node, studio, triangle } from '../../support/collada.js';
import { embed, expectLook, lookOf } from '../../support/look.js';
import { rig, skin } from '../../support/rig.js';
import { daedal, expectValid, folderOf, openAt } from '../../support/workspace.js';

const INCHES = { meter: 0.0254, up: 'Z_UP' };
const show = (url, at = 0) => node(`place${at}`, `<translate>${at} 0 0</translate>`, `<instance_node url="${url}"/>`);
const assembly = (urls, parts = {}) => dae({ scene: urls.map(show), ...parts });

/** Embeds host.dae, and holds the result against what it showed before, with the other documents gone. */
async function embedded(files) {
  const at = folderOf(files);
  const look = await lookOf(at('host.dae'));
  expect(look.triangles).toBeGreaterThan(0);
  const result = await embed(at('host.dae'));
  for (const name of Object.keys(files)) if (/(?<!host)\.(dae|zae)$/.test(name)) rmSync(at(name));
  await expectLook(at('host.dae'), look);
  expectValid(result.text);
  for (const part of [/<unit meter="([^"]*)"/g, /<up_axis>(\w+)/g]) {
    expect(new Set(Array.from(result.text.matchAll(part), ([, value]) => value)).size).toBeLessThan(2);
  }
  return { ...result, at, file: await openAt(at('host.dae')) };
}

describe('what a file shows stays the same, under one unit and up axis', () => {
  const mesh = dae({ geometries: triangle(), ...INCHES });
  const nested = node(
    'outer',
    asset({ meter: 0.01, up: 'X_UP' }),
    node('inner', asset(INCHES), '<translate>1 2 3</translate>', instance()),
  );
  test.each(
    Object.entries({
      'a mesh': [dae({ scene: node('a', '<scale>1 2 3</scale>', instance('part.dae#triangle')) }), mesh],
      'a scene': [assembly(['part.dae#scene'], { meter: 0.01, up: 'X_UP' }), studio(INCHES)],
      'a scene, twice': [assembly(['part.dae', 'part.dae']), studio(INCHES)],
      'a node, and its child alone': [assembly(['part.dae#box', 'part.dae#lid']), studio(INCHES)],
      'nested frames': [assembly(['part.dae#outer', 'part.dae#inner']), dae({ geometries: triangle(), scene: nested })],
      'the scene itself': [
        dae({ more: '<scene><instance_visual_scene url="part.dae#scene"/></scene>' }),
        studio(INCHES),
      ],
      'a skin over another file’s mesh': [
        rig({ geometries: undefined, controllers: skin('skin', 'part.dae#triangle', 'bone') }),
        mesh,
      ],
      'a skeleton that no scene shows': [
        dae({
          scene: node(
            'a',
            '<instance_controller url="part.dae#skin"><skeleton>part.dae#bone</skeleton></instance_controller>',
          ),
        }),
        rig(INCHES),
      ],
      'a symbol that is a material’s id': [
        assembly(['part.dae'], { effects: effect('surface', '<constant/>'), materials: material('surface') }),
        dae({
          effects: effect('surface'),
          materials: material('surface'),
          geometries: triangle(),
          scene: node('a', instance()),
        }),
      ],
      'COLLADA 1.5': [assembly(['part.dae']), studio({ version: '1.5.0' })],
    }),
  )('%s', (_, [host, part]) => embedded({ 'host.dae': host, 'part.dae': part }));

  test('a chain that loops back', () =>
    embedded({
      'host.dae': assembly(['sub/a.dae'], { geometries: triangle('own'), meter: 0.1 }),
      'sub/a.dae': dae({ scene: [show('b.dae#box'), node('back', instance('../host.dae#own'))], up: 'X_UP' }),
      'sub/b.dae': studio(INCHES),
    }));

  test('an exporter that writes transparency inverted', () => {
    const glass = effect(
      'red',
      '<lambert><transparent><color>1 1 1 1</color></transparent><transparency><float>0.2</float></transparency></lambert>',
    );
    return embedded({
      'host.dae': assembly(['part.dae']),
      'part.dae': studio({ tool: 'Google SketchUp 6.0', effects: glass }),
    });
  });

  test.each([{}, { type: 'IDREF' }, { sid: 'other' }, { skeleton: '' }])(
    'three rigs with the same ids: %j',
    async (style) => {
      const { text } = await embedded({
        'host.dae': rig(style).replace('</visual_scene>', `${show('a.dae', 1)}${show('b.dae', 2)}</visual_scene>`),
        'a.dae': rig({ ...style, x: 30 }),
        'b.dae': rig({ ...style, x: -900, ...INCHES }),
      });
      expect(text.match(/target="bone[^"]*"/g)).toEqual(
        ['bone', 'bone-2', 'bone-3'].map((id) => `target="${id}/move.X"`),
      );
    },
  );
});

test('ids change, names and owners stay, and identical assets are shared', async () => {
  const { preview, file } = await embedded({
    'host.dae': assembly(['a.dae', 'b.dae', 'c.dae'], { tool: 'Blender 3.4' }),
    'a.dae': studio(),
    'b.dae': studio({ effects: effect('red', '<lambert><diffuse><color>1 0.5 0 1</color></diffuse></lambert>') }),
    'c.dae': studio({ tool: 'SketchUp 8' }),
  });
  expect(preview.shared).toMatchObject([{ kind: 'geometry', id: 'triangle', with: 'triangle' }]);
  expect(preview.renamed).toContainEqual(expect.objectContaining({ from: 'box', to: 'box-2' }));
  const facts = (id) => [file.byId(id).attribute('name'), ownerOf(file.byId(id))];
  expect(['place0', 'box-2', 'box-3'].map(facts)).toEqual([
    ['place0', 'Blender'],
    ['box', 'Maya'],
    ['box', 'SketchUp'],
  ]);
  expect(originsOf(file.byId('box-2'))).toMatchObject([{ file: 'b.dae', source_id: 'box' }]);
  expect(originsOf(file.byId('triangle')).map((origin) => origin.file)).toEqual(['a.dae', 'b.dae']);
  expect(file.byId('blue')).toBeUndefined();
});

test('an update from one of two embedded sources leaves alone what they shared', async () => {
  const { at } = await embedded({ 'host.dae': assembly(['a.dae', 'b.dae']), 'a.dae': studio(), 'b.dae': studio() });
  writeFileSync(at('a.dae'), studio().replace('1 0 0 1', '0 1 0 1').replace('0 2 0<', '0 9 0<'));
  writeFileSync(at('b.dae'), studio());
  writeFileSync(at('fresh.dae'), assembly(['a.dae', 'b.dae']));
  expect(daedal('update', at('host.dae'), '--from', at('a.dae')).status).toBe(0);
  await expectLook(at('host.dae'), await lookOf(at('fresh.dae')));
});

const textured = (path) =>
  studio({
    images: `<image id="wood"><init_from>${path}</init_from></image>`,
    effects: effect('red', '<lambert><diffuse><texture texture="wood" texcoord="uv"/></diffuse></lambert>'),
    materials: material('red'),
  });

const zip = (files) => Archive.create(new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

test('paths are rebased, and textures come out of an archive without overwriting any', async () => {
  const { text, at } = await embedded({
    'host.dae': assembly(['sub/a.dae', 'b.zae#box']),
    'sub/a.dae': textured('maps/a%20b.png'),
    'sub/maps/a b.png': 'a',
    'b.zae': await zip({ 'b.dae': textured('wood.png'), 'wood.png': 'b' }),
    'host_files/wood.png': 'another',
  });
  expect(text.match(/(?<=<init_from>)[^<]*/g)).toEqual(['sub/maps/a%20b.png', 'host_files/wood-2.png']);
  expect(['wood.png', 'wood-2.png'].map((name) => readFileSync(at(`host_files/${name}`), 'utf8'))).toEqual([
    'another',
    'b',
  ]);
});

test('an import shows what a reference would, also in an archive, and undo takes all of it back', async () => {
  const at = folderOf({
    'host.dae': studio(),
    'host.zae': await zip({ 'host.dae': studio() }),
    'sub/a.dae': textured('wood.png'),
    'sub/wood.png': 'a',
  });
  const referencing = await openAt(at('host.dae'));
  await referencing.edit(await prepareReference(referencing.workspace, at('sub/a.dae')));
  await referencing.workspace.save({ path: at('referencing.dae') });
  for (const name of ['host.dae', 'host.zae']) {
    const { workspace, edit, text, scene } = await openAt(at(name));
    await edit((await prepareImport(workspace, at('sub/a.dae'))).edit);
    expect(scene.all('image')).toMatchObject([{ state: 'found' }]);
    await workspace.save();
    await expectLook(at(name), await lookOf(at('referencing.dae')));
    await workspace.undo();
    expect(text()).toBe(studio());
  }
});

test('a file cannot hold itself, and a window cannot send an edit that names paths', async () => {
  const at = folderOf({ 'host.dae': studio(), 'outer.dae': assembly(['host.dae']) });
  const { workspace, edit } = await openAt(at('host.dae'));
  await expect(edit(await prepareReference(workspace, at('outer.dae')))).rejects.toThrow(/references this very file/);
  expect(v.is(editSchema, { kind: 'relink', links: [], carried: [] })).toBe(false);
});

test('an edit to another file’s node can be made to its local copy', async () => {
  const { workspace, edit, byId, scene } = await openAt(
    folderOf({ 'host.dae': assembly(['a.dae']), 'a.dae': studio() })('host.dae'),
  );
  const rename = { kind: 'rename', element: byId('lid').key, value: 'Cover' };
  await expect(edit(rename)).rejects.toThrow(/is in a\.dae/);
  await edit((await prepareEmbedding(workspace.opened, undefined, true)).edit);
  await edit(onLocalCopies(workspace.assets, rename));
  expect(scene.root.subtree().map(({ node }) => node.name)).toContain('Cover');
  expect(scene.all('material').map(({ reference }) => reference)).toEqual([undefined]);
});

test('the command embeds chosen files, previews without writing, and says what stays a reference', () => {
  const host = assembly(['a.dae', 'b.dae', 'lost.dae']);
  const at = folderOf({ 'host.dae': host, 'a.dae': studio(), 'b.dae': rig() });
  const preview = daedal('embed', at('host.dae'), '--dry-run', '--json').rows[0];
  expect(preview).toMatchObject({ embedded: [{ file: 'a.dae' }, { file: 'b.dae' }], missing: ['lost.dae'] });
  expect(readFileSync(at('host.dae'), 'utf8')).toBe(host);
  expect(daedal('embed', at('host.dae'), '--only', 'nothing.dae').status).toBe(2);
  expect(daedal('embed', at('host.dae'), '--only', 'b.dae').status).toBe(0);
  expect(readFileSync(at('host.dae'), 'utf8').match(/(?<=url=")\w+\.dae/g)).toEqual(['a.dae', 'lost.dae']);
  expect(daedal('embed', at('host.dae'))).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/"lost.dae" stays a reference/),
  });
});
