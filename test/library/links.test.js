import { existsSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { factsOf } from '../../electron/cli/facts.ts';
import { FileTree } from '../../electron/files/tree.ts';
import { contentWith, linksOf } from '../../electron/library/links/index.ts';
import { skim } from '../../electron/library/links/skim.ts';
import { assetAt } from '../../electron/library/store/catalog.ts';
import { historyOf, latestRevision } from '../../electron/library/store/history.ts';
import { usersOf, usesOf } from '../../electron/library/store/uses.ts';
import { restoreRevision } from '../../electron/library/working/checkout.ts';
import { deleteFiles, InUse, undelete } from '../../electron/library/working/delete.ts';
import { piecesOf } from '../../electron/library/working/disk.ts';
import { move } from '../../electron/library/working/move.ts';
import { source } from '../unit/support/collada.js';
import { png } from '../unit/support/materials.js';
import { folderOf } from '../unit/support/workspace.js';
import { onBoth, studioOn } from './support/studio.js';
import { artistAt, naming, pairWith } from './support/working.js';

const [RED, BLUE] = [png([255, 0, 0, 255]), png([0, 0, 255, 255])];
const pathsOf = ({ revisions }) => revisions.map(({ path }) => path);

async function respelt(file, uris) {
  const pieces = [];
  for await (const piece of await contentWith(file, new Map(Object.entries(uris)))) pieces.push(piece);
  return Buffer.concat(pieces);
}

test.each(['utf8', 'utf16le'])('a link in a large file in %s is respelt, and no other byte', async (encoding) => {
  const numbers = Array.from({ length: 300_000 }, (_, at) => (at / 7).toFixed(4)).join(' ');
  const more = `<!-- ${'long - '.repeat(400)} --><extra note="${'é'.repeat(3000)}">${source('bulk', numbers)}</extra>`;
  const bytesOf = (uri) => Buffer.from(`\ufeff${naming([uri], [], { more })}`, encoding);
  const file = folderOf({ 'm.dae': bytesOf('C:\\old\\a.png') })('m.dae');
  expect((await respelt(file, { 'C:\\old\\a.png': 'new/a.png' })).equals(bytesOf('new/a.png'))).toBe(true);
  if (encoding === 'utf8') expect((await skim(piecesOf(file))).bytes.length).toBeLessThan(12_000);
});

test('links in OBJ, MTL, glTF and GLB files are found and respelt', async () => {
  const json = '{"asset":{"version":"2.0"},"images":[{"uri":"a%20b.png"},{"uri":"data:image/png;base64,AA"}]}   ';
  const glb = Buffer.concat([
    Buffer.from('glTF'),
    Buffer.from(new Uint32Array([2, 120, 96]).buffer),
    Buffer.from(`JSON${json}tail`),
  ]);
  const at = folderOf({
    'm.obj': 'mtllib a.mtl b.mtl\r\nv 0 0 0\r\n',
    'a.mtl': 'newmtl x\nmap_Kd -s 2 2 my wood.png\n',
    'm.gltf': json,
    'm.glb': glb,
  });
  const names = async (file) => (await linksOf(new FileTree(), at(file))).map(({ written }) => written);
  expect(await Promise.all(['m.obj', 'a.mtl', 'm.gltf', 'm.glb'].map(names))).toEqual([
    ['a.mtl', 'b.mtl'],
    ['my wood.png'],
    ['a%20b.png'],
    ['a%20b.png'],
  ]);
  expect(`${await respelt(at('m.obj'), { 'b.mtl': 'x/b.mtl' })}`).toBe('mtllib a.mtl x/b.mtl\r\nv 0 0 0\r\n');
  expect(`${await respelt(at('a.mtl'), { 'my wood.png': 't/%C3%A9%20w.png' })}`).toBe(
    'newmtl x\nmap_Kd -s 2 2 t/é w.png\n',
  );
  const grown = await respelt(at('m.glb'), { 'a%20b.png': 't/a%20b.png' });
  expect([grown.readUInt32LE(8), grown.readUInt32LE(12), `${grown.subarray(-4)}`]).toEqual([grown.length, 100, 'tail']);
  expect(JSON.parse(grown.subarray(20, 120)).images[0].uri).toBe('t/a%20b.png');
});

test('the texture of a binary PLY file is found and respelt', async () => {
  const ply = (name) => Buffer.from(`ply\r\ncomment TextureFile ${name}\r\nend_header\r\n\xff\0\x80`, 'latin1');
  const file = folderOf({ 'm.ply': ply('old wood.png') })('m.ply');
  expect(await linksOf(new FileTree(), file)).toMatchObject([{ written: 'old wood.png', kind: 'image' }]);
  expect(await respelt(file, { 'old wood.png': 't/wood.png' })).toEqual(ply('t/wood.png'));
});

test('a byte-order mark hides no link, and the spaces after one stay', async () => {
  const file = folderOf({ 'm.obj': '\ufeffmtllib a.mtl  \n' })('m.obj');
  expect(`${await respelt(file, { 'a.mtl': 'x/a.mtl' })}`).toBe('\ufeffmtllib x/a.mtl  \n');
});

onBoth((engine) => {
  test('a model brings its textures and references along, from wherever they are', async () => {
    const away = folderOf({
      'one/wood.png': RED,
      'two/wood.png': BLUE,
      'rig/rig.dae': naming(['skin/hide.png']),
      'rig/skin/hide.png': RED,
    });
    const images = [
      away('one/wood.png'),
      pathToFileURL(away('two/wood.png')).href,
      '../shared/moss.png',
      'D:\\art\\rust.png',
      'lost.png',
    ];
    const files = {
      'props/m.dae': naming(images, [`${away('rig/rig.dae')}#top`]),
      'shared/moss.png': RED,
      'props/tex/rust.png': RED,
      'unused.png': RED,
    };
    const studio = await studioOn(engine);
    const [ann, bob] = [artistAt(await studio.desk('ann', files)), artistAt(await studio.desk('bob'))];

    let shown;
    const declining = ann.add([ann.at('props/m.dae')], { agree: async (outside) => !(shown = outside) });
    await expect(declining).rejects.toThrow('Nothing was checked in');
    expect(shown.map(({ source }) => source)).toEqual(
      ['one/wood.png', 'two/wood.png', 'rig/rig.dae', 'rig/skin/hide.png'].map(away),
    );
    expect([ann.read('props/m.dae'), existsSync(ann.at('props/textures'))]).toEqual([files['props/m.dae'], false]);

    const done = await ann.add([ann.at('props/m.dae')]);
    expect(done.notes).toContain('props/m.dae names "lost.png", which is not found.');
    await bob.sync();
    const uris = ['textures/wood.png', 'textures/wood-2.png', '../shared/moss.png', 'tex/rust.png', 'lost.png'];
    for (const desk of [ann, bob]) expect(desk.read('props/m.dae')).toBe(naming(uris, ['references/rig.dae#top']));
    expect(await factsOf(bob.at('props/m.dae'))).toMatchObject({ missing: ['lost.png'], textures: uris.slice(0, 4) });
    expect(readFileSync(bob.at('props/textures/wood-2.png'))).toEqual(BLUE);
    expect(await ann.status()).toEqual({ 'unused.png': 'not added' });
    const uses = await usesOf(ann.library.db, done.revisions[0].asset, 1);
    expect([uses.length, uses.filter(({ target }) => !target)]).toEqual([
      6,
      [{ path: 'props/lost.png', target: null }],
    ]);
  });

  test('a model from outside is copied in, and shares the textures that are there', async () => {
    const away = folderOf({ 'a.dae': naming(['maps/w.png']), 'b.dae': naming(['maps/w.png']), 'maps/w.png': RED });
    const { ann } = await pairWith(engine, {});
    expect(pathsOf(await ann.add([away('a.dae')], { into: 'props' }))).toEqual(['props/a.dae', 'props/maps/w.png']);
    expect(pathsOf(await ann.add([away('b.dae')], { into: 'props' }))).toEqual(['props/b.dae']);
    await expect(ann.add([away('a.dae')], { into: 'props' })).rejects.toThrow('is there already');
  });

  test('a script takes no stray file from outside unless it says yes, also through a link', async () => {
    const away = folderOf({ diary: 'private' });
    const ann = await (await studioOn(engine)).desk('ann', { 'm.dae': naming(['wood.png']) });
    symlinkSync(away('diary'), ann.at('wood.png'));
    expect(await ann.run('add', 'm.dae', '-m', 'Add')).toMatchObject({
      status: 3,
      stderr: expect.stringContaining(away('diary')),
    });
    const { rows } = await ann.run('add', 'm.dae', '--dry-run', '--json');
    expect(rows[1]).toEqual({ path: 'textures/diary', source: away('diary'), outside: true });
    expect(await latestRevision(ann.library.db)).toBe(0);
  });

  test('a check-in adds a texture that is new, and leaves a link to one that is not fetched', async () => {
    const { ann, bob } = await pairWith(engine, { 'm.dae': naming([]), 'textures/later.png': BLUE });
    bob.write('far/later.png', RED);
    await bob.add();
    ann.write('new.png', RED);
    expect(pathsOf(await ann.change({ 'm.dae': naming(['new.png', 'far/later.png']) }))).toEqual(['m.dae', 'new.png']);
    expect(ann.read('m.dae')).toBe(naming(['new.png', 'far/later.png']));
  });

  const YARD = {
    'level.dae': naming(['props/wood.png'], ['props/crate.dae#top']),
    'props/crate.dae': naming(['wood.png', '../moss.png']),
    'props/wood.png': RED,
    'moss.png': BLUE,
  };

  test('a move keeps history, and mends the links in the files and to them', async () => {
    const { ann, bob } = await pairWith(engine, YARD);
    await move(ann, [{ from: 'props', to: 'art/old props' }], 'Tidy');
    await move(ann, [{ from: 'moss.png', to: 'art' }], 'Tidy');
    await bob.sync();
    for (const desk of [ann, bob]) {
      expect(desk.read('level.dae')).toBe(naming(['art/old%20props/wood.png'], ['art/old%20props/crate.dae#top']));
      expect(desk.read('art/old props/crate.dae')).toBe(naming(['wood.png', '../moss.png']));
      expect([await desk.status(), existsSync(desk.at('props'))]).toEqual([{}, false]);
    }
    const { db } = ann.library;
    const wood = await assetAt(db, 'art/old props/wood.png');
    expect((await historyOf(db, wood.id)).map(({ action }) => action)).toEqual(['moved', 'added']);
    expect((await usersOf(db, wood)).map(({ path }) => path)).toEqual(['art/old props/crate.dae', 'level.dae']);
    await move(ann, [{ from: 'level.dae', to: 'Level.dae' }], 'Case');
    expect(await bob.sync()).toEqual(['moved Level.dae']);
  });

  test('several moves are one check-in, or none', async () => {
    const { ann, bob } = await pairWith(engine, { ...YARD, 'wood.png': BLUE });
    const before = ann.read('level.dae');
    expect((await ann.run('move', 'props/wood.png', 'wood.png', 'maps')).stderr).toContain(
      'Two files would become maps/wood.png',
    );
    expect((await ann.run('move', 'props', 'props/wood.png', 'maps')).stderr).toContain(
      'props/wood.png is named twice',
    );
    expect(ann.read('level.dae')).toBe(before);
    await ann.run('move', 'props/wood.png', 'moss.png', 'maps');
    await bob.sync();
    expect(bob.read('props/crate.dae')).toBe(naming(['../maps/wood.png', '../maps/moss.png']));
    expect(await latestRevision(ann.library.db)).toBe(2);
  });

  test('the library follows a move that was made by hand, but replaces no changed file', async () => {
    const { ann } = await pairWith(engine, YARD);
    renameSync(ann.at('props'), ann.at('things'));
    await move(ann, [{ from: 'props', to: 'things' }], 'Renamed');
    expect(ann.read('level.dae')).toBe(naming(['things/wood.png'], ['things/crate.dae#top']));
    renameSync(ann.at('things/crate.dae'), ann.at('crate.dae'));
    await move(ann, [{ from: 'things/crate.dae', to: '' }], 'Moved');
    expect([ann.read('crate.dae'), await ann.status()]).toEqual([naming(['things/wood.png', 'moss.png']), {}]);
    renameSync(ann.at('moss.png'), ann.at('green.png'));
    ann.write('green.png', 'repainted');
    await expect(move(ann, [{ from: 'moss.png', to: 'green.png' }], 'Renamed')).rejects.toThrow(
      'green.png is there already',
    );
    expect(ann.read('green.png')).toBe('repainted');
  });

  test('a move that cannot mend every user changes nothing', async () => {
    const { ann, bob } = await pairWith(engine, YARD);
    await bob.checkOut('level.dae');
    await expect(move(ann, [{ from: 'props/wood.png', to: 'wood.png' }], 'Tidy')).rejects.toThrow(
      'level.dae is checked out by bob',
    );
    bob.write('level.dae', 'changed');
    await expect(move(bob, [{ from: 'props/wood.png', to: 'wood.png' }], 'Tidy')).rejects.toThrow(
      'level.dae has local changes',
    );
    await expect(move(ann, [{ from: 'props/wood.png', to: 'moss.png' }], 'Tidy')).rejects.toThrow(
      'moss.png is there already',
    );
    await expect(move(ann, [{ from: 'props', to: 'props/inner' }], 'Tidy')).rejects.toThrow('cannot be moved');
    expect([ann.read('props/crate.dae'), await latestRevision(ann.library.db)]).toEqual([YARD['props/crate.dae'], 1]);
  });

  test('a restored revision and an undeleted file follow what has moved since', async () => {
    const { ann } = await pairWith(engine, YARD);
    await deleteFiles(ann, ['level.dae'], 'Cut');
    await move(ann, [{ from: 'props/crate.dae', to: 'crate.dae' }], 'Tidy');
    await move(ann, [{ from: 'props/wood.png', to: 'maps/oak.png' }], 'Tidy');
    await restoreRevision(ann, 'crate.dae', 1);
    expect(ann.read('crate.dae')).toBe(naming(['maps/oak.png', 'moss.png']));
    await undelete(ann, ['level.dae'], 'Back');
    expect(ann.read('level.dae')).toBe(naming(['maps/oak.png'], ['crate.dae#top']));
  });

  test('a deletion warns of users, and can be undone', async () => {
    const { ann, bob } = await pairWith(engine, YARD);
    await expect(deleteFiles(ann, ['props'], 'Cut')).rejects.toThrow(InUse);
    expect((await deleteFiles(ann, ['props'], 'Cut', true)).notes).toContain('props/wood.png is used by level.dae.');
    expect(await bob.sync()).toEqual(['removed props/crate.dae', 'removed props/wood.png']);
    await undelete(bob, ['props'], 'Back');
    expect(bob.read('props/crate.dae')).toBe(YARD['props/crate.dae']);
    expect(await usersOf(bob.library.db, await assetAt(bob.library.db, 'moss.png'))).toMatchObject([
      { path: 'props/crate.dae' },
    ]);
    await expect(undelete(bob, ['props'], 'Again')).rejects.toThrow('Nothing is deleted');
  });
});
