import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { hashOf } from '../../../../electron/files/hash.ts';
import { changedAmong, readSnapshot } from '../../../../electron/files/read.ts';
import { Journals } from '../../../../electron/files/journals.ts';
import { Journal } from '../../../../electron/workspace/journal.ts';
import { openForRecovery } from '../../../../electron/workspace/recovery.ts';
import { Workspace } from '../../../../electron/workspace/workspace.ts';
import { collisionBodies } from '../../../../shared/collision/stored.ts';
import { smallObj } from '../../../e2e/small-scene.js';
import { studio } from '../../support/collada.js';
import { bench } from '../../support/dag.js';
import { AGREE, daedal, folderOf } from '../../support/workspace.js';

/** Opens the file as a window does, after a crash or not. */
async function start(at, name = 'model.dae') {
  const journals = new Journals(at('data'));
  const workspace = new Workspace(await openForRecovery(at(name), journals));
  const opened = {
    workspace,
    byId: (id) => workspace.assets.main.withId(id)[0],
    edit: (edit) => workspace.edit([edit], AGREE),
    text: () => Buffer.concat(workspace.assets.main.pieces()).toString(),
    onDisk: () => readFileSync(at(name), 'utf8'),
  };
  const journal = new Journal(workspace, journals);
  await journal.recover(() => opened.workspace.completeForCollada());
  const after = (work) => work.then(() => journal.write());
  const rename = (id, value) => after(opened.edit({ kind: 'rename', element: opened.byId(id).key, value }));
  return { ...opened, journal, after, rename };
}

const journalsIn = (at) => readdirSync(at('data/journals-v1')).map((name) => at(`data/journals-v1/${name}`));

/** As the first release wrote it: no checksums, and no copy of the file. */
function writeFirstFormat(at, base, entries) {
  mkdirSync(at('data/journals-v1'), { recursive: true });
  const frames = [{ path: at('model.dae'), base }, ...entries].map(serialize).flatMap((bytes) => {
    const length = Buffer.alloc(4);
    length.writeUInt32LE(bytes.length);
    return [length, bytes];
  });
  writeFileSync(at(`data/journals-v1/${hashOf([at('model.dae')]).slice(0, 32)}.journal`), Buffer.concat(frames));
}

test('a journal of the first release still opens', async () => {
  const text = '<COLLADA version="1.4.1"><library_nodes><node id="a"/></library_nodes></COLLADA>';
  const at = folderOf({ 'model.dae': text });
  const primitive = { op: 'setAttribute', element: 2, startTag: Buffer.from('<node id="a" name="Kept"/>') };
  writeFirstFormat(at, hashOf([text]), [{ changes: [{ primitive, route: [0, 0, 0], name: 'node' }] }]);
  expect(new Journals(at('data')).list()).toEqual([at('model.dae')]);
  expect((await start(at)).text()).toBe(text.replace('"a"', '"a" name="Kept"'));
});

test('edits, undos and their transfers come back byte for byte, also across a save and a second crash', async () => {
  const at = folderOf({ 'model.dae': studio() });
  const first = await start(at);
  await first.after(first.edit({ kind: 'duplicate', node: first.byId('box').key }));
  await first.rename('shelf', 'Rack');
  await first.after(first.workspace.save());
  expect(journalsIn(at)).toEqual([]);
  await first.after(first.edit({ kind: 'reparent', node: first.byId('lid').key, parent: first.byId('shelf').key }));
  await first.after(first.edit({ kind: 'remove', element: first.byId('box').key }));
  await first.after(first.workspace.undo());
  await first.rename('lid', 'Top');
  expect(new Journals(at('data')).list()).toEqual([at('model.dae')]);

  for (let crashes = 0; crashes < 2; crashes++) {
    const again = await start(at);
    expect(again.text()).toBe(first.text());
    expect(again.journal.news).toContain('are back');
    if (!crashes) continue;
    await again.after(again.workspace.undo());
    expect(again.text()).toBe(readFileSync(at('model.dae'), 'utf8'));
  }
  expect(journalsIn(at)).toEqual([]);
});

test.each([
  ['cut short', (path) => truncateSync(path, statSync(path).size - 9)],
  ['zeroed', (path) => writeFileSync(path, readFileSync(path).fill(0, statSync(path).size - 40))],
  ['altered', (path) => writeFileSync(path, readFileSync(path, 'latin1').replace('"Top"', '"Tip"'), 'latin1')],
])('an entry that is %s is left out and told of, and those before it come back', async (_, spoil) => {
  const at = folderOf({ 'model.dae': studio() });
  const first = await start(at);
  await first.rename('shelf', 'Rack');
  const whole = first.text();
  await first.rename('lid', 'Top');
  spoil(journalsIn(at)[0]);
  const again = await start(at);
  expect(again.text()).toBe(whole);
  expect(again.journal.news).toContain(`damaged, so the last changes are missing. It is kept as ${journalsIn(at)[1]}`);
});

test.each([
  ['The file has changed', (at) => writeFirstFormat(at, 'another hash', [{ changes: [] }])],
  ['stopped each time', (at) => writeFileSync(`${journalsIn(at)[0]}.tries`, '..')],
  ['is damaged', (at) => writeFileSync(journalsIn(at)[0], 'rubbish')],
])('a journal that cannot be used is set aside: %s', async (reason, spoil) => {
  const at = folderOf({ 'model.dae': studio() });
  await (await start(at)).rename('shelf', 'Rack');
  spoil(at);
  const again = await start(at);
  expect(again.text()).toBe(again.onDisk());
  expect(again.journal.news).toContain(reason);
  expect(again.journal.news).toContain(journalsIn(at)[0]);
  expect(new Journals(at('data')).list()).toEqual([]);
});

test('a journal that cannot be written is told of, and catches up once it can', async () => {
  const at = folderOf({ 'model.dae': studio(), data: 'a file' });
  const opened = await start(at);
  await opened.rename('shelf', 'Rack');
  expect(opened.journal.news).toContain('not kept against a crash');
  rmSync(at('data'));
  await opened.rename('lid', 'Top');
  expect(opened.text()).toContain('Rack');
  expect((await start(at)).text()).toBe(opened.text());
});

test('a Dagor asset gets its collision nodes back', async () => {
  const at = folderOf({ 'bench.dag': bench() });
  for (const name of ['kept', 'gone'])
    expect(daedal('collide', at('bench.dag'), '--type', 'box', '--name', name).status).toBe(0);
  const first = await start(at, 'bench.dag');
  await first.workspace.completeForCollada();
  const nodesOf = ({ workspace }) => collisionBodies(workspace.assets).map(({ node }) => node);
  const { body, node } = collisionBodies(first.workspace.assets)[1];
  const shapes = [{ kind: 'sphere', radius: 1, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }];
  await first.after(first.edit({ kind: 'removeCollision', target: body.key }));
  await first.after(
    first.edit({
      kind: 'setCollision',
      node: { ...node, name: 'ball', recipe: { type: 'sphere' } },
      shapes,
      fingerprint: [],
    }),
  );
  const again = await start(at, 'bench.dag');
  expect(nodesOf(again).map(({ name }) => name)).toEqual(['kept', 'ball']);
  expect(nodesOf(again)).toEqual(nodesOf(first));
});

test.each([
  ['replaced', (path) => writeFileSync(path, studio({ meter: 2 })), 'changed-on-disk'],
  ['removed', (path) => rmSync(path), 'saved'],
])('the work comes back though the file was %s meanwhile', async (_, change, saving) => {
  const at = folderOf({ 'model.dae': studio() });
  const first = await start(at);
  await first.rename('shelf', 'Rack');
  change(at('model.dae'));
  await start(at);
  const again = await start(at);
  expect([again.text(), await again.workspace.save()]).toEqual([first.text(), saving]);
});

test('the choice to keep mine outlasts a crash', async () => {
  const at = folderOf({ 'model.dae': studio() });
  const first = await start(at);
  writeFileSync(at('model.dae'), studio({ meter: 2 }));
  await first.after(readSnapshot(at('model.dae')).then((theirs) => first.workspace.supersede(theirs)));
  await start(at);
  const again = await start(at);
  expect([again.workspace.history.isDirty, await again.workspace.save()]).toEqual([true, 'saved']);
  expect(again.onDisk()).toBe(studio());
});

test('a crash just after a save finds nothing unsaved', async () => {
  const at = folderOf({ 'model.dae': studio() });
  const first = await start(at);
  await first.rename('shelf', 'Rack');
  await first.workspace.save();
  const again = await start(at);
  expect([again.text(), again.journal.news, journalsIn(at)]).toEqual([first.text(), undefined, []]);
});

test('an imported model that was never saved gets its edits back', async () => {
  const at = folderOf({ 'shape.obj': smallObj });
  const first = await start(at, 'shape.obj');
  const node = first.workspace.assets.main.elements.find(({ name }) => name === 'node');
  await first.after(first.edit({ kind: 'rename', element: node.key, value: 'Wedge' }));
  const again = await start(at, 'shape.obj');
  expect([again.text(), again.workspace.isImported]).toEqual([expect.stringContaining('name="Wedge"'), true]);
});

test('tours and a collision draft are kept across a save of the file, until they are settled too', async () => {
  const at = folderOf({ 'model.dae': studio() });
  const first = await start(at);
  const [book, draft] = [{ viewpoints: [{ name: 'Door' }], tours: [] }, { node: { name: 'cage' } }];
  first.workspace.tours.set('Add', book);
  first.journal.draft = draft;
  await first.rename('shelf', 'Rack');
  await first.after(first.workspace.save());
  const { workspace, journal } = await start(at);
  expect([workspace.tours.book, journal.draft, workspace.history.isDirty]).toEqual([book, draft, false]);
  workspace.tours.markSaved(book);
  journal.draft = undefined;
  journal.write();
  expect(journalsIn(at)).toEqual([]);
});

test('a Dagor asset keeps the nodes that others added meanwhile', async () => {
  const at = folderOf({ 'bench.dag': bench() });
  const add = (name) => expect(daedal('collide', at('bench.dag'), '--type', 'box', '--name', name).status).toBe(0);
  add('gone');
  const first = await start(at, 'bench.dag');
  await first.after(first.workspace.completeForCollada());
  await first.after(
    first.edit({ kind: 'removeCollision', target: collisionBodies(first.workspace.assets)[0].body.key }),
  );
  add('theirs');
  const again = await start(at, 'bench.dag');
  expect(collisionBodies(again.workspace.assets).map(({ node }) => node.name)).toEqual(['theirs']);
});

test.each([
  [2, 'soon', () => {}],
  [17, 'once it is replaced', (journal) => Object.assign(journal, { needsBase: true }).write()],
])('a file of %i MiB follows its changes into the journal %s', async (size, _, prompt) => {
  const at = folderOf({ 'model.dae': studio() + ' '.repeat(size << 20) });
  const first = await start(at);
  await first.rename('shelf', 'Rack');
  const kept = () => statSync(journalsIn(at)[0]).size >> 20;
  expect(kept()).toBe(0);
  rmSync(at('model.dae'));
  if (size > 16) await expect(start(at)).rejects.toThrow(/had unsaved work, and is not there now/);
  prompt(first.journal);
  await expect.poll(kept, { timeout: 60_000 }).toBe(size);
  expect((await start(at)).text() === first.text()).toBe(true);
});

test('both files of a Dagor asset are watched, and its own save is no change', async () => {
  const at = folderOf({ 'bench.dag': bench() });
  expect(daedal('collide', at('bench.dag'), '--type', 'box').status).toBe(0);
  for (const name of ['bench.dag', 'bench_collision.collision.blk']) {
    const { workspace, edit } = await start(at, name);
    for (const { body } of collisionBodies(workspace.assets)) await edit({ kind: 'removeCollision', target: body.key });
    await workspace.save();
    expect(await changedAmong(workspace.filesOnDisk)).toEqual([]);
    expect(workspace.filesOnDisk.map(({ path }) => path).sort()).toEqual([
      at('bench.dag'),
      at('bench_collision.collision.blk'),
    ]);
  }
});
