import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { hashOf } from '../../electron/files/hash.ts';
import { assetAt, assetsNamed, assetsUnder } from '../../electron/library/store/catalog.ts';
import { chunksOf } from '../../electron/library/store/chunker.ts';
import { commit, Stale } from '../../electron/library/store/commit.ts';
import { contentOf } from '../../electron/library/store/download.ts';
import { historyOf, latestRevision, selectRevisionsAt } from '../../electron/library/store/history.ts';
import { breakLocks, releaseLocks, takeLocks } from '../../electron/library/store/locks.ts';
import { store } from '../../electron/library/store/upload.ts';
import { usersOf, usesOf } from '../../electron/library/store/uses.ts';
import { checkIn, onBoth, placeFor, studioOn } from './support/studio.js';

const pathsOf = (assets) => assets.map(({ path }) => path);
const commitAs = (library, ...changes) => commit(library, { comment: 'Work', changes, from: placeFor(library) });

test('chunks do not depend on how the bytes arrive', async () => {
  const bytes = randomBytes(3 << 20);
  const lengthsBy = async (size) => {
    const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    return Array.fromAsync(chunksOf(pieces), ({ length }) => length);
  };
  const whole = await lengthsBy(bytes.length);
  expect(whole.length).toBeGreaterThan(20);
  for (const size of [9_999, 1 << 18, 1 << 20]) expect(await lengthsBy(size)).toEqual(whole);
});

onBoth((engine) => {
  test('content comes back whole, and an insertion stores only the chunks around it', async () => {
    const { admin } = await studioOn(engine);
    const chunks = async () => (await admin.db.selectFrom('chunks').select('hash').execute()).length;
    const bytes = randomBytes(20 << 20);
    const edited = Buffer.concat([bytes.subarray(0, 5 << 20), Buffer.from('new'), bytes.subarray(5 << 20)]);
    await store(admin, [bytes]);
    const before = await chunks();
    const { hash, size } = await store(admin, [edited]);
    expect((await chunks()) - before).toBeLessThanOrEqual(4);
    expect([hash, size]).toEqual([hashOf([edited]), edited.length]);
    expect((await contentOf(admin.db, hash)).equals(edited)).toBe(true);
    expect(await contentOf(admin.db, (await store(admin, [])).hash)).toHaveLength(0);
  });

  test('damaged content is never handed out', async () => {
    const { admin } = await studioOn(engine);
    const { hash } = await store(admin, [Buffer.from('precious')]);
    await admin.db
      .updateTable('chunks')
      .set({ data: Buffer.from('rot') })
      .execute();
    await expect(contentOf(admin.db, hash)).rejects.toThrow(/damaged/);
  });

  test('history follows an asset through a move, a deletion and its return', async () => {
    const ann = await (await studioOn(engine)).open('ann');
    const [{ asset }] = await checkIn(ann, { 'a/crate.txt': 'one', 'a0.txt': 'beside' });
    const [{ hash }] = await checkIn(ann, { 'a/crate.txt': 'two' });
    await commitAs(ann, { path: 'b/Box.txt', hash, base: { asset, revision: 2 } });
    await checkIn(ann, { 'b/Box.txt': null });
    await expect(assetsNamed(ann.db, ['b/box.txt'])).rejects.toThrow(/was deleted/);
    await commitAs(ann, { path: 'b/Box.txt', hash });
    const actions = (await historyOf(ann.db, asset)).map(({ action }) => action);
    expect(actions).toEqual(['undeleted', 'deleted', 'moved', 'edited', 'added']);
    expect(pathsOf(await selectRevisionsAt(ann.db, 2).execute()).sort()).toEqual(['a/crate.txt', 'a0.txt']);
    expect(pathsOf(await assetsUnder(ann.db, 'B'))).toEqual(['b/Box.txt']);
    expect(await assetsUnder(ann.db, 'a')).toEqual([]);
  });

  test('two files can swap their names', async () => {
    const ann = await (await studioOn(engine)).open('ann');
    const [a, b] = await checkIn(ann, { a: '1', b: '2' });
    await commitAs(ann, { path: 'b', hash: a.hash, base: a }, { path: 'a', hash: b.hash, base: b });
    expect((await assetAt(ann.db, 'b')).id).toBe(a.asset);
  });

  test('a check-in with one stale, locked or clashing file changes nothing', async () => {
    const studio = await studioOn(engine);
    const [ann, bob] = [await studio.open('ann'), await studio.open('bob')];
    const [first, held] = await checkIn(ann, { 'one.txt': '1', 'deep/er/held.txt': '1' });
    await checkIn(bob, { 'one.txt': '2' });
    await takeLocks(bob, [held.asset], placeFor(bob));
    const { hash } = first;
    const withNew = (change) => commitAs(ann, { path: 'new.txt', hash }, { hash, ...change });
    await expect(withNew({ path: 'one.txt', base: first })).rejects.toThrow(Stale);
    await expect(withNew({ path: held.path, base: held })).rejects.toThrow(/checked out by bob at bob's desk since/);
    for (const path of ['ONE.txt', 'New.txt']) await expect(withNew({ path })).rejects.toThrow(/already/);
    for (const path of ['deep', 'deep/er', 'one.txt/x', 'new.txt/x']) {
      await expect(withNew({ path })).rejects.toThrow(/a file and a folder/);
    }
    for (const path of ['../x', '/x', 'a//b', 'a\\b', 'c:x', 'aux.dae', 'x.', '.daedal/folder.json', 'a/.git/config']) {
      await expect(withNew({ path })).rejects.toThrow(/cannot be in the library/);
    }
    expect([await latestRevision(ann.db), await assetAt(ann.db, 'new.txt')]).toEqual([2, undefined]);
  });

  test('a lock belongs to one folder of one person, until it is released or a lead breaks it', async () => {
    const studio = await studioOn(engine);
    const [ann, bob, lee, rae] = await Promise.all(['ann', 'bob', 'lee', 'rae'].map(studio.open));
    const ids = (await checkIn(ann, { a: '1', b: '2' })).map(({ asset }) => asset);
    await takeLocks(ann, [ids[1]], placeFor(ann));
    await expect(takeLocks(bob, ids, placeFor(bob))).rejects.toThrow(/b is checked out by ann/);
    expect((await assetAt(bob.db, 'a')).lock).toBeNull();
    await expect(takeLocks(ann, ids, { folder: 'other', place: 'home' })).rejects.toThrow(/checked out by ann/);
    await expect(takeLocks(rae, [ids[0]], placeFor(rae))).rejects.toThrow(/role reader/);
    await releaseLocks(bob, ids);
    await expect(breakLocks(bob, ids, 'Mine')).rejects.toThrow(/role lead/);
    expect(pathsOf(await breakLocks(lee, ids, 'On leave'))).toEqual(['b']);
    expect(await lee.db.selectFrom('events').selectAll().execute()).toMatchObject([
      { actor: 'lee', kind: 'lock-broken', asset: ids[1], detail: expect.stringMatching(/"ann".*On leave/) },
    ]);
    await takeLocks(bob, ids, placeFor(bob));
    await checkIn(bob, { a: '3' });
    expect((await assetsUnder(bob.db, '')).map(({ lock }) => lock?.holder)).toEqual([undefined, 'bob']);
  });

  test('a file that was missing counts as used once it is added', async () => {
    const ann = await (await studioOn(engine)).open('ann');
    const [model, wood] = await checkIn(ann, { m: { content: 'm', uses: ['wood', 'Late'] }, wood: 'w' });
    expect((await usesOf(ann.db, model.asset, 1)).map(({ target }) => target)).toEqual([null, wood.asset]);
    const [late] = await checkIn(ann, { late: 'l' });
    expect((await usesOf(ann.db, model.asset, 1)).map(({ target }) => target)).toEqual([late.asset, wood.asset]);
    for (const path of ['late', 'wood'])
      expect(pathsOf(await usersOf(ann.db, await assetAt(ann.db, path)))).toEqual(['m']);
    await checkIn(ann, { m: 'alone' });
    expect(await usersOf(ann.db, await assetAt(ann.db, 'wood'))).toEqual([]);
  });
});
