import { expect, test } from 'vitest';
import { keepFindings } from '../../electron/library/making/facts.ts';
import { assetAt } from '../../electron/library/store/catalog.ts';
import { commit } from '../../electron/library/store/commit.ts';
import { takeLocks } from '../../electron/library/store/locks.ts';
import { logOf } from '../../electron/library/store/log.ts';
import { addToGroup, groupsIn, removeFromGroup } from '../../electron/library/workflow/groups.ts';
import { allTags, changeMetadata, metadataOf } from '../../electron/library/workflow/metadata.ts';
import { markSeen, noticesFor } from '../../electron/library/workflow/notices.ts';
import { listFolder, search } from '../../electron/library/workflow/search.ts';
import { branch, setState, unbranch } from '../../electron/library/workflow/states.ts';
import { subscribe, subscriptionsIn, unsubscribe } from '../../electron/library/workflow/subscriptions.ts';
import { folderTree } from '../../electron/library/workflow/tree.ts';
import { stateNamed } from '../../shared/library/workflow.ts';
import { checkIn, onBoth, placeFor, studioOn } from './support/studio.js';

const filesNamed = (...paths) => Object.fromEntries(paths.map((path) => [path, path]));

test('a state may be spelt as people do', () => {
  const spellings = ['Not ready', 'not_ready', 'Ready for game', 'ready-for-game', 'game-ready', 'FINAL', 'finally'];
  expect(spellings.map(stateNamed)).toEqual(['not-ready', 'not-ready', 'ready', 'ready', 'ready', 'final', undefined]);
});

onBoth((engine) => {
  test("states and branches go on record, and respect roles and others' locks", async () => {
    const { open } = await studioOn(engine);
    const [ann, bob, lee, rae] = [await open('ann'), await open('bob'), await open('lee'), await open('rae')];
    await checkIn(ann, filesNamed('a', 'b'));
    await takeLocks(bob, [2], placeFor(bob));
    await expect(setState(ann, [1, 2], 'ready')).rejects.toThrow(/b is checked out by bob/);
    await expect(branch(lee, [2])).rejects.toThrow(/checked out by bob/);
    await expect(setState(rae, [1], 'ready')).rejects.toThrow(/role artist/);
    await expect(setState(ann, [1], 'final')).rejects.toThrow(/role lead/);
    expect(await assetAt(ann.db, 'a')).toMatchObject({ state: 'not-ready' });
    expect(await setState(bob, [1, 2], 'ready')).toHaveLength(2);
    expect(await setState(bob, [1, 2], 'ready')).toEqual([]);

    await setState(lee, [1], 'final');
    await expect(setState(ann, [1], 'ready')).rejects.toThrow(/a is final/);
    await expect(branch(ann, [1])).rejects.toThrow(/a is final/);
    await branch(lee, [1]);
    await checkIn(ann, { a: 'reworked' });
    expect(await branch(lee, [1])).toEqual([]);
    expect(await assetAt(ann.db, 'a')).toMatchObject({ revision: 2, released: 1 });
    expect(await unbranch(lee, [1])).toMatchObject([{ revision: 2, released: null, state: 'final' }]);
    const events = (await logOf(ann.db, [1], 99)).filter(({ event }) => event);
    expect(events.map(({ author, event, detail }) => [author, event, detail.to ?? detail.revision])).toEqual([
      ['lee', 'unbranch', 2],
      ['lee', 'branch', 1],
      ['lee', 'state', 'final'],
      ['bob', 'state', 'ready'],
    ]);
  });

  test('metadata changes only where it is named, and whole or not at all', async () => {
    const { open, admin } = await studioOn(engine);
    const [ann, lee] = [await open('ann'), await open('lee')];
    await checkIn(ann, filesNamed('a', 'b'));
    const bug = 'https://bugs.example.com/7';
    await changeMetadata(ann, [1, 2], { author: 'Ann', placeholder: true, addTags: ['Wood', 'old'], addBugs: [bug] });
    await changeMetadata(lee, [1], { copyright: '© Studio', approval: 'approved', removeTags: ['OLD'] });
    await changeMetadata(ann, [1], { placeholder: false });
    for (const link of ['javascript:alert(1)', 'file:///notes', 'https://', 'bugs.example.com']) {
      await expect(changeMetadata(ann, [1], { author: 'Lost', addBugs: [link] })).rejects.toThrow(/no http/);
    }
    await expect(changeMetadata(ann, [1], { addTags: [' '] })).rejects.toThrow(/empty/);
    await expect(changeMetadata(ann, [1], { approval: 'pending' })).rejects.toThrow(/role lead/);
    expect((await metadataOf(ann.db, [1])).get(1)).toEqual({
      author: 'Ann',
      copyright: '© Studio',
      placeholder: false,
      approval: { verdict: 'approved', by: 'lee', revision: 1, time: expect.any(String) },
      bugs: [bug],
      tags: ['wood'],
      groups: [],
    });
    expect(await allTags(ann.db)).toEqual([
      { tag: 'old', count: 1 },
      { tag: 'wood', count: 2 },
    ]);
    const metadata = JSON.stringify({ author: 7, bugs: ['javascript:alert(1)', bug] });
    await admin.write('admin', 'test', ({ db, tick }) => db.updateTable('assets').set({ metadata, tick }).execute());
    expect((await metadataOf(ann.db, [2])).get(2)).toMatchObject({ author: '', bugs: [bug] });
  });

  test('a group makes one object of its files', async () => {
    const { admin } = await studioOn(engine);
    await checkIn(admin, filesNamed('orc_LOD0.dae', 'orc_col.dae', 'orc@run.dae', 'roar.wav', 'column.dae'));
    await addToGroup(admin, 'Orc', [1, 2, 3, 4, 5]);
    const parts = async () =>
      (await groupsIn(admin.db)).map(({ name, members }) => [name, ...members.map((m) => m.part)]);
    expect(await parts()).toEqual([['Orc', 'clip', 'collision', 'lod0', 'model', 'sound']]);
    await addToGroup(admin, 'ORC', [5], 'LOD1');
    await removeFromGroup(admin, 'orc', [3]);
    await checkIn(admin, { 'roar.wav': null });
    expect(await parts()).toEqual([['Orc', 'collision', 'lod0', 'lod1']]);
    await expect(addToGroup(admin, 'Orc', [1], 'hat')).rejects.toThrow(/no part/);
    await expect(removeFromGroup(admin, 'Elf', [1])).rejects.toThrow(/None of that/);
  });

  test('search, listing and the tree', async () => {
    const { admin } = await studioOn(engine);
    const [crate, barrel, wood, odd] = ['Props/Crate.dae', 'props/old/Bärrel.dae', 'props2/wood.PNG', '100%_a.txt'];
    const mesh = { content: 'mesh', type: 'mesh' };
    await checkIn(admin, { [crate]: mesh, [barrel]: mesh, [wood]: 'x', [odd]: 'x', 'gone/crate.dae': 'x' });
    await checkIn(admin, { 'gone/crate.dae': null, [crate]: { content: 'smaller' } });
    const finding = (asset, revision, triangles, terms) => ({ asset, revision, terms, facts: { triangles } });
    await admin.write('artist', 'test', (writing) =>
      keepFindings(writing, [
        finding(1, 1, 9000, {}),
        finding(1, 2, 12, { material: ['M_Oak'], node: ['Lid'], texture: ['wood.png'] }),
        finding(2, 1, 500, { material: ['Iron'], node: ['oak_stave'] }),
      ]),
    );
    await changeMetadata(admin, [1, 2], { addTags: ['Harbour'] });
    await changeMetadata(admin, [2], { addTags: ['round'], placeholder: true });
    await changeMetadata(admin, [1], { author: '"placeholder":true' });
    await setState(admin, [2, 3], 'ready');
    await addToGroup(admin, 'Cargo', [1, 3]);
    await branch(admin, [3]);
    await takeLocks(admin, [4], placeFor(admin));
    const cases = [
      [{}, [odd, crate, barrel, wood]],
      [{ words: ['CRATE'] }, [crate]],
      [{ words: ['BÄRR'] }, [barrel]],
      [{ words: ['harb props'] }, [crate, barrel]],
      [{ words: ['wood'] }, [crate, wood]],
      [{ words: ['cargo', 'lid'] }, [crate]],
      [{ words: ['%_'] }, [odd]],
      [{ words: ["'; --"] }, []],
      [{ folder: 'PROPS' }, [crate, barrel]],
      [{ tags: ['harbour', 'Round'] }, [barrel]],
      [{ type: 'mesh', state: 'ready' }, [barrel]],
      [{ group: 'cargo' }, [crate, wood]],
      [{ material: 'oak' }, [crate]],
      [{ node: 'oak' }, [barrel]],
      [{ texture: 'wood' }, [crate]],
      [{ minTriangles: 13 }, [barrel]],
      [{ minTriangles: 12, maxTriangles: 12 }, [crate]],
      [{ extensions: ['png', 'jpg'] }, [wood]],
      [{ isPlaceholder: true }, [barrel]],
      [{ isBranched: true }, [wood]],
      [{ isLocked: true }, [odd]],
    ];
    const pathsOf = ({ assets }) => assets.map(({ path }) => path);
    for (const [query, paths] of cases)
      expect(pathsOf(await search(admin.db, query)), JSON.stringify(query)).toEqual(paths);
    expect(await search(admin.db, {}, { offset: 1, limit: 1 })).toMatchObject({
      total: 4,
      assets: [{ path: crate, triangles: 12 }],
    });
    expect(pathsOf(await listFolder(admin.db, 'props'))).toEqual([crate]);
    expect(pathsOf(await listFolder(admin.db, ''))).toEqual([odd]);
    const folder = (path, count, ...folders) => ({ path, count, folders });
    expect(await folderTree(admin.db)).toEqual(
      folder('', 4, folder('Props', 2, folder('props/old', 1)), folder('props2', 1)),
    );
  });

  test('subscribers get one notice, also of a file that has moved, and a reader marks it seen', async () => {
    const { admin, open, desk } = await studioOn(engine);
    const [ann, rae] = [await open('ann'), await desk('rae')];
    const [{ hash }] = await checkIn(ann, filesNamed('a', 'props/b', 'props2/c'));
    await expect(subscribe(rae.library, ['a'])).rejects.toThrow(/a lead can do it for you/);
    await expect(subscribe(ann, ['a'], 'rae')).rejects.toThrow(/role lead/);
    await subscribe(admin, ['a', 'props', 'props/b', 'Props2'], 'rae');
    expect(await unsubscribe(admin, ['props2'], 'rae')).toBe(1);
    const changes = [{ path: 'moved', hash, base: { asset: 1, revision: 1 } }];
    await commit(ann, { comment: 'Move', changes, from: placeFor(ann) });
    expect((await subscriptionsIn(ann.db, 'rae')).map(({ path }) => path)).toEqual(['moved', 'props', 'props/b']);
    for (const state of ['ready', 'not-ready', 'ready']) await setState(ann, [1, 3], state);
    await markSeen(rae.folder, (await noticesFor(rae))[0]);
    await setState(admin, [1, 2, 3], 'final');
    expect(await noticesFor(rae)).toMatchObject([
      { text: 'ada made props/b final.', isSeen: false },
      { text: 'ann made moved ready for game.', isSeen: true },
    ]);
  });

  test('the commands', async () => {
    const { admin, desk } = await studioOn(engine);
    await checkIn(admin, filesNamed('props/a.txt', 'props/b.txt'));
    const { run } = await desk('ann');
    const rows = async (...args) => (await run(...args, '--json')).rows;
    expect(await rows('subscribe', 'props')).toEqual([{ person: 'ann', path: 'props' }]);
    expect(await rows('state', 'props/a.txt', 'ready', 'for', 'game')).toMatchObject([
      { state: 'ready', changed: true },
    ]);
    expect(await run('state', 'props', 'redy')).toMatchObject({ status: 2, stderr: expect.stringMatching(/no state/) });
    expect((await run('state', 'props', 'final')).status).toBe(3);
    expect(await rows('branch', 'props/a.txt')).toMatchObject([{ released: 1 }]);
    expect((await run('state', 'props')).stdout).toBe(
      'props/a.txt: ready for game, revision 1, branched: the game keeps revision 1\nprops/b.txt: not ready, revision 1\n',
    );
    expect(await rows('group', 'Pair', 'props')).toMatchObject([{ name: 'Pair', members: { length: 2 } }]);
    expect(await rows('meta', 'props/b.txt', '--tag', 'x', '--tag', 'y')).toMatchObject([{ tags: ['x', 'y'] }]);
    expect(await rows('search', 'pair', '--tag', 'y', '--state', 'not ready')).toMatchObject([{ path: 'props/b.txt' }]);
    expect(await rows('notices')).toMatchObject([{ path: 'props/a.txt' }]);
    expect(await rows('notices')).toEqual([]);
  });
});

test('PostgreSQL itself keeps a state under its lock, and an approval to leads', async () => {
  const { open, sql } = await studioOn('postgres');
  const ann = await open('ann');
  await checkIn(ann, filesNamed('a'));
  await takeLocks(ann, [1], placeFor(ann));
  const set = (user, change) => sql(user, `update assets set ${change}, tick = (select tick from library)`);
  await expect(set('bob', `state = 'ready'`)).rejects.toThrow(/checked out/);
  await expect(set('bob', 'released = 1')).rejects.toThrow(/checked out/);
  await expect(set('ann', `metadata = '{"approval": {"verdict": "approved"}}'`)).rejects.toThrow(/only a lead/);
  expect((await set('ann', `state = 'ready'`)).rowCount).toBe(1);
});
