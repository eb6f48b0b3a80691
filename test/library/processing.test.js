import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test, vi } from 'vitest';
import { version } from '../../package.json';
import { assetTypes, typeFor } from '../../electron/library/making/asset-types.ts';
import { defineType, removeType, retype, setPipeline } from '../../electron/library/making/define.ts';
import { factsOf, thumbnailOf } from '../../electron/library/making/facts.ts';
import { reprocess } from '../../electron/library/making/reprocess.ts';
import { assetAt } from '../../electron/library/store/catalog.ts';
import { contentOf } from '../../electron/library/store/download.ts';
import { studio as model } from '../unit/support/collada.js';
import { png } from '../unit/support/materials.js';
import { gameWith, ktx2Header, pipelinesOf, textured } from './support/making.js';
import { checkIn, onBoth, studioOn } from './support/studio.js';
import { artistAt } from './support/working.js';

const GREEN = png([0, 200, 0, 255], 16, 8);

/** A TGA of 6 by 6 normals that point straight out. */
const NORMALS = Buffer.concat([
  Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 6, 0, 24, 0]),
  Buffer.alloc(108, Buffer.from([255, 128, 128])),
]);

async function middleOf(db, path) {
  const { id, revision } = await assetAt(db, path);
  const { width, height, data } = PNG.sync.read(await thumbnailOf(db, id, revision));
  const at = 4 * (Math.floor(0.6 * height) * width + Math.floor(0.4 * width));
  return [...data.subarray(at, at + 4)];
}

onBoth((engine) => {
  test('a check-in validates, draws a thumbnail and runs the pipeline, and a broken file is accepted', async () => {
    const files = {
      'crate.dae': textured('Wood.png'),
      'Wood.png': GREEN,
      'bumps.tga': NORMALS,
      'bare.dae': textured('lost.png'),
      'torn.dae': '<COLLADA>\n<asset>',
      'torn.png': GREEN.subarray(0, 40),
      'notes.txt': 'Hello',
    };
    const { admin, desk } = await studioOn(engine);
    const { db } = admin;
    const { status, rows } = await (await desk('ann', files)).run('add', '.', '-m', 'All', '--json');
    expect(status).toBe(0);
    expect(rows[0].notes).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^bare.dae:\d+: warning: The texture "lost.png" was not found/),
        expect.stringMatching(/^torn.dae is broken.* Line \d/),
        expect.stringMatching(/^torn.png is broken.* Its PNG data is damaged\.$/),
      ]),
    );
    const stored = await db.selectFrom('products').innerJoin('assets', 'assets.id', 'asset').selectAll().execute();
    const of = (path) => stored.find((each) => each.path === path);
    const content = (path) => contentOf(db, JSON.parse(of(path).files)[0].hash);
    expect(['crate.dae', 'Wood.png', 'notes.txt'].map((path) => of(path).type)).toEqual(['mesh', 'texture', 'file']);
    expect(stored.flatMap(({ path, error }) => (error ? path : [])).sort()).toEqual(['torn.dae', 'torn.png']);
    expect(JSON.parse(of('crate.dae').steps).map(({ step }) => step)).toContain('triangulate');
    expect(JSON.parse(of('Wood.png').versions)).toEqual({ daedal: version, 'ktx2-encoder': expect.any(String) });
    expect(String(await content('crate.dae'))).toContain('<init_from>Wood.ktx2</init_from>');
    expect(String(await content('notes.txt'))).toBe('Hello');
    const color = { magic: 'KTX 20', width: 16, height: 8, levels: 5, encoding: 'etc1s', isSrgb: true };
    expect(ktx2Header(await content('Wood.png'))).toEqual(color);
    expect(ktx2Header(await content('bumps.tga'))).toMatchObject({ width: 8, encoding: 'uastc', isSrgb: false });

    const { asset } = of('crate.dae');
    const tools = { owner: 'Maya', exporter: 'Maya 8.0 | ColladaMaya v3.02' };
    expect(await factsOf(db, asset, 1)).toMatchObject({ triangles: 1, ...tools });
    expect((await factsOf(db, of('Wood.png').asset, 1)).image).toEqual({ format: 'PNG', width: 16, height: 8 });
    const terms = await db.selectFrom('terms').selectAll().where('asset', '=', asset).execute();
    const expected = ['material oak', 'node lid', 'texture picture', 'texture wood.png'];
    expect(terms.map(({ kind, term }) => `${kind} ${term}`).sort()).toEqual(expected);
    const [red, green, , alpha] = await middleOf(db, 'crate.dae');
    expect([red < 30, green > 120, alpha]).toEqual([true, true, 255]);
  });

  test("a pipeline sees the library's files alone, and a changed texture reaches its model's thumbnail", async () => {
    const { ann, admin, product, out } = await gameWith(engine, {
      'crate.dae': textured('wood.png'),
      'wood.png': GREEN,
    });
    await setPipeline(admin, 'texture', 'default', []);
    writeFileSync(out('elsewhere.png'), GREEN);
    await checkIn(ann.library, { 'stray.dae': { content: textured(out('elsewhere.png')), type: 'mesh' } });
    ann.write('wood.png', png([0, 0, 200, 255]));
    expect(await reprocess(ann.library, {})).toMatchObject({ assets: 3, broken: [] });
    expect((await middleOf(admin.db, 'crate.dae'))[1]).toBeGreaterThan(120);
    const stray = await product('stray.dae');
    expect((await factsOf(admin.db, stray.asset, 2)).diagnostics).toContainEqual(
      expect.objectContaining({ code: 'reference/missing', file: 'stray.dae' }),
    );
    expect((await reprocess(ann.library, {})).assets).toBe(0);

    const before = await product('crate.dae');
    await ann.change({ 'wood.png': png([0, 0, 200, 255]) });
    expect((await reprocess(ann.library, {})).assets).toBe(2);
    expect((await middleOf(admin.db, 'crate.dae'))[2]).toBeGreaterThan(120);
    expect((await product('crate.dae')).files).toEqual(before.files);
  });

  test('a check-in outlasts a pipeline that dies, and a reprocess makes that good', async () => {
    const studio = await studioOn(engine);
    const ann = artistAt(await studio.desk('ann', { 'box.dae': model() }));
    const { child, done } = ann.start('add', '.', '-m', 'Box');
    await vi.waitFor(() => process.kill(pipelinesOf(child.pid)[0], 'SIGKILL'), { timeout: 60_000, interval: 5 });
    expect(await done).toMatchObject({ status: 0, stderr: expect.stringContaining('box.dae was not processed') });
    expect([await ann.status(), await factsOf(ann.library.db, 1, 1)]).toEqual([{}, undefined]);
    expect((await ann.run('reprocess', '--json')).rows).toEqual([{ assets: 1, isQueued: false, broken: [] }]);
    expect((await factsOf(ann.library.db, 1, 1)).triangles).toBe(2);
  });

  test('an admin defines types and their pipelines, and wrong ones are refused', async () => {
    const { admin, ann, bob, ids } = await gameWith(engine, { 'ui/old.png': GREEN, 'ui/held.png': GREEN });
    await defineType(admin, 'icon', { kind: 'texture', patterns: ['ui/', '*_icon.*'] });
    const types = await assetTypes(admin.db);
    const paths = ['UI/a/b.png', 'a/B_Icon.tga', 'guide/a.PNG', 'a.blend'];
    expect(paths.map((path) => typeFor(types, path))).toEqual(['icon', 'icon', 'texture', 'file']);
    ann.write('ui/new.png', GREEN);
    await ann.add([ann.at('ui/new.png')]);
    expect((await assetAt(admin.db, 'ui/new.png')).type).toBe('icon');
    expect(await retype(ann.library, await ids('ui/old.png', 'ui/new.png'), 'auto')).toMatchObject([
      { path: 'ui/old.png', type: 'icon' },
    ]);

    await bob.checkOut('ui/held.png');
    await expect(retype(ann.library, await ids('ui/held.png'), 'icon')).rejects.toThrow('checked out by bob');
    await expect(retype(ann.library, await ids('ui/old.png'), 'ikon')).rejects.toThrow('no type "ikon"');
    await expect(defineType(ann.library, 'mine', { kind: 'file' })).rejects.toThrow('takes the role admin');
    await expect(defineType(admin, 'A b', { kind: 'file' })).rejects.toThrow('cannot name a type');
    await expect(removeType(admin, 'icon')).rejects.toThrow('has the type icon');
    const set = (type, ...steps) => setPipeline(admin, type, 'phone', steps);
    await expect(set('mesh', { step: 'make.sh' })).rejects.toThrow('no step "make.sh"');
    await expect(set('mesh', { step: 'convert' }, { step: 'weld' })).rejects.toThrow('must be the last');
    await expect(set('icon', { step: 'weld' })).rejects.toThrow("A texture's pipeline is ktx2");
    await expect(set('icon', { step: 'ktx2', options: { size: 0 } })).rejects.toThrow('size takes a whole number');
    expect(await assetTypes(admin.db)).toEqual(types);
  });
});
