import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildsOf, reproduce } from '../../electron/library/making/build/build.ts';
import { Output } from '../../electron/library/making/build/output.ts';
import { setPipeline } from '../../electron/library/making/define.ts';
import { hashOf } from '../../electron/files/hash.ts';
import { addToGroup } from '../../electron/library/workflow/groups.ts';
import { changeMetadata } from '../../electron/library/workflow/metadata.ts';
import { branch, setState, unbranch } from '../../electron/library/workflow/states.ts';
import { deleteFiles } from '../../electron/library/working/delete.ts';
import { move } from '../../electron/library/working/move.ts';
import { studio as model } from '../unit/support/collada.js';
import { convert, gltfErrors, glbJson } from '../unit/support/converting.js';
import { png } from '../unit/support/materials.js';
import { folderOf } from '../unit/support/workspace.js';
import { builtFiles, gameWith, ktx2Header, textured, treeOf } from './support/making.js';
import { onBoth } from './support/studio.js';
import { naming } from './support/working.js';

const [GREEN, BLUE] = [png([0, 200, 0, 255], 16, 16), png([0, 0, 200, 255], 16, 16)];

onBoth((engine) => {
  test('a build has the ready assets with their dependencies, is incremental, and can be reproduced', async () => {
    const files = {
      'yard.dae': naming([], ['props/crate.dae#Lid']),
      'props/crate.dae': textured('../maps/old%20wood.png'),
      'maps/old wood.png': GREEN,
      'creak.wav': 'creak',
      'sketch.txt': 'not ready',
    };
    const { ann, admin, build, read, manifest, ids, out } = await gameWith(engine, files, ['yard.dae', 'creak.wav']);
    await addToGroup(ann.library, 'Yard', await ids('creak.wav', 'sketch.txt'), 'sound');
    await changeMetadata(ann.library, await ids('yard.dae'), { author: 'Ann' });
    const { rows } = await ann.run('build', '-o', out(), '--json');
    expect(rows).toMatchObject([{ build: 1, platform: 'default', assets: 4, warnings: [] }]);
    expect(builtFiles(out())).toEqual(['creak.wav', 'maps/old wood.ktx2', 'props/crate.dae', 'yard.dae']);
    expect(read('props/crate.dae')).toContain('>../maps/old%20wood.ktx2<');
    expect(manifest()).toMatchObject({
      version: 1,
      groups: [{ name: 'Yard', members: [{ part: 'sound', file: 'creak.wav' }] }],
    });
    expect(manifest().assets.at(-1)).toMatchObject({ uses: ['props/crate.dae'], metadata: { author: 'Ann' } });
    const first = treeOf(out());
    expect(await build()).toMatchObject({ build: 1, written: [], removed: [], unchanged: 5 });

    rmSync(out('.daedal-build.json'));
    await ann.change({ 'maps/old wood.png': BLUE });
    await setState(ann.library, await ids('creak.wav'), 'not-ready');
    expect(await build()).toMatchObject({
      build: 2,
      written: ['maps/old wood.ktx2', 'manifest.json'],
      removed: ['creak.wav'],
    });

    await setPipeline(admin, 'texture', 'phone', [{ step: 'ktx2', options: { size: 8, encoding: 'uastc' } }]);
    await expect(build('fone')).rejects.toThrow('The platforms are: default, phone');
    expect(await build('phone')).toMatchObject({ build: 3, written: ['maps/old wood.ktx2', 'manifest.json'] });
    expect(ktx2Header(readFileSync(out('maps/old wood.ktx2')))).toMatchObject({
      width: 8,
      levels: 4,
      encoding: 'uastc',
    });

    await setPipeline(admin, 'mesh', 'default', [{ step: 'strips' }]);
    for (const top of [out(), folderOf()()]) {
      await reproduce(ann.library, top, 1);
      expect(treeOf(top)).toEqual(first);
    }
    expect((await buildsOf(admin.db)).map(({ platform }) => platform)).toEqual(['phone', 'default', 'default']);
    await reproduce(ann.library, ann.at('game'), 1);
    expect(await ann.status()).toEqual({});
    await expect(reproduce(ann.library, ann.at(), 1)).rejects.toThrow('is a working folder');
    await expect(reproduce(ann.library, out(), 9)).rejects.toThrow('There is no build 9');
  });

  test('a broken asset falls back to its last good revision, and the warning names who broke it', async () => {
    const files = { 'yard.dae': naming([], ['box.dae#box']), 'box.dae': model(), 'hopeless.dae': '<' };
    const { ann, bob, build, read, manifest } = await gameWith(engine, files, ['yard.dae', 'hopeless.dae']);
    await ann.change({ 'box.dae': model().replace('2.50', '7.25') });
    await bob.change({ 'box.dae': model().replace('<p>0 1 2', '<p>0 1 9') });
    await ann.change({ 'box.dae': model().slice(0, 500) });
    expect(await build()).toMatchObject({
      leftOut: ['hopeless.dae'],
      warnings: [
        expect.stringMatching(/^box.dae: bob broke it in revision 3\. The build has revision 2\./),
        expect.stringMatching(/^hopeless.dae: ann broke it in revision 1\. It has no good revision/),
      ],
    });
    expect(read('box.dae')).toContain('7.25');
    expect(manifest().assets).toMatchObject([
      { path: 'box.dae', revision: 2 },
      { path: 'yard.dae', revision: 1 },
    ]);
  });

  test('a branched asset keeps its released revision, whose dependencies may move or go', async () => {
    const files = { 'crate.dae': textured('wood.png'), 'wood.png': GREEN };
    const { ann, admin, build, read, ids, out } = await gameWith(engine, files, ['crate.dae']);
    await setPipeline(admin, 'texture', 'default', []);
    await branch(ann.library, await ids('crate.dae'));
    await ann.change({ 'crate.dae': model() });
    await move(ann, [{ from: 'wood.png', to: 'maps/oak.png' }], 'Tidy');
    await move(ann, [{ from: 'crate.dae', to: 'props/crate.dae' }], 'Tidy');
    ann.write('wood.png', BLUE);
    await ann.add([ann.at('wood.png')]);
    expect((await build()).warnings).toEqual([]);
    expect(builtFiles(out())).toEqual(['maps/oak.png', 'props/crate.dae']);
    expect(read('props/crate.dae')).toContain('>../maps/oak.png<');

    await unbranch(ann.library, await ids('props/crate.dae'));
    expect(await build()).toMatchObject({ removed: ['maps/oak.png'] });
    await ann.change({ 'props/crate.dae': textured('../maps/oak.png') });
    await deleteFiles(ann, ['maps/oak.png'], 'Oops', true);
    expect((await build()).warnings).toEqual([expect.stringContaining('maps/oak.png is deleted, and still in use')]);
    expect(readFileSync(out('maps/oak.png'))).toEqual(GREEN);
  });

  test("a reader builds the same bytes and writes nothing, and other formats' links lead to what was built", async () => {
    const at = folderOf({ 'crate.dae': textured('wood.png'), 'wood.png': GREEN });
    await convert(at('crate.dae'), at('web.gltf'));
    const files = {
      ...Object.fromEntries(Object.keys(treeOf(at())).map((path) => [path, readFileSync(at(path))])),
      'wood.gif': BLUE,
      'sign.obj': 'mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n',
      'sign.mtl': 'newmtl paint\nmap_Kd wood.png\n',
    };
    const { studio, admin, build, read, out } = await gameWith(engine, files, ['web.gltf', 'sign.obj', 'wood.gif']);
    const tick = await admin.tick();
    const done = await build(undefined, await studio.open('rae'));
    expect(done).toMatchObject({
      build: null,
      warnings: [expect.stringContaining('wood.png is built as wood.png.ktx2')],
    });
    expect(await admin.tick()).toBe(tick);
    expect(builtFiles(out())).not.toContain('sign.mtl');
    expect(read('sign.dae')).toContain('>wood.png.ktx2<');
    const gltf = JSON.parse(read('web.gltf'));
    expect(gltf.textures[0].extensions).toEqual({ KHR_texture_basisu: { source: 0 } });
    expect(builtFiles(out())).toEqual(expect.arrayContaining([gltf.images[0].uri, gltf.buffers[0].uri]));
    expect(await build()).toMatchObject({ build: 1, written: [] });

    await setPipeline(admin, 'mesh', 'web', [{ step: 'convert', options: { format: 'glb' } }]);
    await build('web');
    expect(builtFiles(out())).toEqual(['sign.glb', 'web.glb', 'wood.ktx2']);
    expect([await gltfErrors(out('sign.glb')), glbJson(out('sign.glb')).images.length]).toEqual([[], 1]);
  });
});

function writeTexts(top, texts, failing) {
  const files = Object.entries(texts).map(([path, text]) => ({ path, hash: hashOf([text]), size: text.length }));
  return new Output(top).write(files, function* (hash) {
    const text = Object.values(texts).find((each) => hashOf([each]) === hash);
    if (text === failing) throw new Error('cut short');
    yield Buffer.from(text);
  });
}

test("a build repairs its own files, and touches no other's", async () => {
  const out = folderOf({ 'a/mine.txt': 'mine', 'taken.txt': 'mine', same: 'same' });
  const texts = { 'a/one': 'one', 'b/c/two': 'two', three: 'three', same: 'same' };
  await expect(writeTexts(out(), { ...texts, 'taken.txt': 'x' })).rejects.toThrow('no build wrote it');
  expect(Object.keys(treeOf(out()))).toEqual(['a/mine.txt', 'same', 'taken.txt']);
  await writeTexts(out(), texts);
  const { atime, mtime } = statSync(out('a/one'));
  writeFileSync(out('a/one'), 'eno');
  utimesSync(out('a/one'), atime, mtime);
  rmSync(out('three'));
  expect(await writeTexts(out(), texts)).toEqual({ written: ['a/one', 'three'], removed: [], unchanged: 2 });
  await writeTexts(out(), { b: 'a file now' });
  expect(builtFiles(out())).toEqual(['a/mine.txt', 'b', 'same', 'taken.txt']);
  await expect(writeTexts(out(), { '../beside': 'x' })).rejects.toThrow('does not name a file inside');
});

test('the next build clears up after one that was cut short', async () => {
  const out = folderOf();
  await expect(writeTexts(out(), { one: 'one', two: 'two' }, 'two')).rejects.toThrow();
  writeFileSync(out('.daedal-123-abc'), 'half');
  await writeTexts(out(), { two: 'two' });
  expect(builtFiles(out())).toEqual(['two']);
});
