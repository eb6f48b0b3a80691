import { expect, test } from 'vitest';
import { copyAssets } from '../../../../shared/collada/copy.ts';
import { libraryItems } from '../../../../shared/collada/asset.ts';
import { dependenciesOf, pointersIn, retarget } from '../../../../shared/collada/pointers.ts';
import { apply } from '../../../../shared/xml/primitives.ts';
import { dae, effect, instance, material, node, studio, triangle } from '../../support/collada.js';
import { animation, rig } from '../../support/rig.js';
import { expectValid, folderOf, open, openAt } from '../../support/workspace.js';

const run = (assets, steps) => Array.from(steps, (primitive) => apply(assets, primitive));

async function renamed(content, from, to) {
  const { workspace, text } = await open(content);
  const { assets } = workspace;
  for (const element of assets.main.root.subtree()) {
    run(
      assets,
      retarget(assets, element, ({ id }) => (id === from ? to : undefined)),
    );
  }
  return text();
}

const TEXTURED = '<lambert><diffuse><texture texture="wood" texcoord="uv"/></diffuse></lambert>';
const image = (path) => `<image id="wood"><init_from>${path}</init_from></image>`;
const chain = (surface) =>
  `<newparam sid="${surface}"><surface type="2D"><init_from>wood</init_from></surface></newparam>` +
  `<newparam sid="wood"><sampler2D><source>${surface}</source></sampler2D></newparam>`;

test.each([
  ['a channel', rig(), 'bone', 'target="new/move.X"'],
  [
    'a channel without a sid',
    rig({ animations: animation('walk', 'skin-weights(0)') }),
    'skin-weights',
    'target="new(0)"',
  ],
  ['a skeleton', rig(), 'bone', '<skeleton>#new</skeleton>'],
  ['an IDREF', rig({ type: 'IDREF' }), 'bone', '>new</IDREF_array>'],
  ['a joint name that is an id', rig({ sid: 'other' }), 'bone', '>new</Name_array>'],
  ['not a joint name that is a sid', rig(), 'bone', '>bone</Name_array>'],
  [
    'a texture that names an image',
    dae({ images: image('a.png'), effects: effect('a', TEXTURED) }),
    'wood',
    'texture="new"',
  ],
  ['a surface', dae({ images: image('a.png'), effects: effect('a', TEXTURED, chain('s')) }), 'wood', '<init_from>new<'],
  [
    'not a texture that names a sampler',
    dae({ images: image('a.png'), effects: effect('a', TEXTURED, chain('s')) }),
    'wood',
    'texture="wood"',
  ],
  [
    'a vendor’s URL',
    dae({ scene: node('a', '<extra><technique profile="X"><aim> #a </aim></technique></extra>') }),
    'a',
    '<aim> #new </aim>',
  ],
  [
    'a bind',
    dae({
      scene: node(
        'a',
        instance('#t', '#m').replace('/></tech', '><bind semantic="L" target="a/p"/></instance_material></tech'),
      ),
    }),
    'a',
    'target="new/p"',
  ],
  [
    'an attachment',
    dae({
      scene: node('a'),
      more: '<library_physics_models><physics_model><rigid_constraint><attachment rigid_body="#a"/></rigid_constraint></physics_model></library_physics_models>',
    }),
    'a',
    'rigid_body="#new"',
  ],
])('a renamed id reaches %s', async (_, content, id, expected) => {
  expect(await renamed(content, id, 'new')).toContain(expected);
});

test('an asset depends on what it points at, without its children', async () => {
  const { workspace, byId } = await open(studio());
  expect(dependenciesOf(workspace.assets, byId('box')).map(({ id }) => id)).toEqual(['triangle', 'red']);
  expect(dependenciesOf(workspace.assets, byId('triangle'))).toEqual([]);
  expect(pointersIn(workspace.assets, byId('box'))).toEqual([]);
});

async function copied(source, host = dae({ geometries: triangle('other') })) {
  const at = folderOf({ 'parts/source.dae': source, 'host.dae': host });
  const [from, into] = [(await openAt(at('parts/source.dae'))).workspace.assets, await openAt(at('host.dae'))];
  run(into.workspace.assets, copyAssets(from, libraryItems(from.main), into.workspace.assets.main));
  return into.text();
}

test('a copy takes the prefix and encoding of its new document, and brings entities and namespaces along', async () => {
  const source = dae({
    nodes: '<node id="a" name="&who;é"><extra><technique profile="X"><x:y x:z="1"/></technique></extra></node>',
  })
    .replace(/<(\/?)(?!x:)(?=\w)/g, '<$1c:')
    .replace('xmlns=', 'xmlns:x="urn:x" xmlns:c=')
    .replace('utf-8"?>', 'iso-8859-1"?><!DOCTYPE COLLADA [<!ENTITY who "caf">]>');
  const text = await copied(Buffer.from(source, 'latin1'));
  expect(text).toContain('<node xmlns:x="urn:x" id="a" name="café"><extra><technique profile="X"><x:y x:z="1"/>');
  expectValid(text);
});

test('a link that led nowhere does not catch an id of the new document', async () => {
  expect(await copied(dae({ nodes: node('a', instance('#other')) }))).toContain('url="#other-missing"');
});

test('images and samplers go from 1.4 to 1.5 and back, with their paths rebased', async () => {
  const newer = await copied(
    dae({ images: image('a%20b.png'), effects: effect('a', TEXTURED, chain('s')), materials: material('a') }),
    dae({ version: '1.5.0', geometries: triangle() }),
  );
  expect(newer.replace(/>\s+</g, '><')).toContain('<init_from><ref>parts/a%20b.png</ref></init_from>');
  expect(newer).toContain('<sampler2D><instance_image url="#wood"/></sampler2D>');
  expect(newer).not.toContain('<surface');
  const older = await copied(newer);
  expect(older).toContain('<init_from>parts/parts/a%20b.png</init_from>');
  expect(older).toContain('<source>wood-surface</source>');
  expectValid(older);
});

test('what the other version cannot say is refused', async () => {
  const source = dae({ effects: '<effect id="toon"><profile_CG/></effect>' });
  await expect(copied(source, dae({ version: '1.5.0' }))).rejects.toThrow(
    /<profile_CG> of its effect "toon" cannot be written in 1\.5/,
  );
});
