import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { assetAt } from '../../electron/library/store/catalog.ts';
import { Stale } from '../../electron/library/store/commit.ts';
import { latestRevision } from '../../electron/library/store/history.ts';
import { breakLocks } from '../../electron/library/store/locks.ts';
import { restoreRevision, revert } from '../../electron/library/working/checkout.ts';
import { mergeLatest } from '../../electron/library/working/merge.ts';
import { studio as model } from '../unit/support/collada.js';
import { folderOf } from '../unit/support/workspace.js';
import { checkIn, onBoth, startDaedal, studioOn } from './support/studio.js';
import { artistAt, pairWith } from './support/working.js';

const FILES = { 'a.txt': 'a', 'props/b.txt': 'b', 'props/empty.txt': '' };

test('a login with no role is told how to get one', async () => {
  const studio = await studioOn('postgres');
  const address = studio.addressFor('bob');
  await studio.sql('ada', `revoke ${address.split('/').at(-1)}_artist from bob`);
  const joining = startDaedal(['library', 'init', '--db', address], { cwd: folderOf()() });
  expect(await joining.done).toMatchObject({ status: 3, stderr: expect.stringContaining('people NAME --role') });
});

onBoth((engine) => {
  test('files are read-only until they are checked out, and again once they are checked in', async () => {
    const { ann, bob } = await pairWith(engine, FILES);
    expect([ann.isWritable('a.txt'), bob.isWritable('props/b.txt'), bob.read('props/empty.txt')]).toEqual([
      false,
      false,
      '',
    ]);
    await ann.checkOut('props');
    expect([ann.isWritable('a.txt'), ann.isWritable('props/b.txt')]).toEqual([false, true]);
    expect((await bob.status())['props/b.txt']).toMatch(/^checked out by ann at .+ since 20/);
    await expect(bob.checkOut('a.txt', 'props/b.txt')).rejects.toThrow('checked out by ann');
    ann.write('props/b.txt', 'B');
    expect(await ann.status()).toEqual({ 'props/b.txt': 'modified, checked out', 'props/empty.txt': 'checked out' });

    expect(await ann.checkIn()).toMatchObject({ revision: 2, revisions: [{ path: 'props/b.txt' }] });
    expect([ann.isWritable('props/b.txt'), ann.isWritable('props/empty.txt')]).toEqual([false, false]);
    expect(await ann.status()).toEqual({});
    expect(await bob.status()).toEqual({
      'props/b.txt': 'out of date (this is revision 1; the library has revision 2)',
    });
    await bob.checkOut('props/b.txt');
    expect([bob.read('props/b.txt'), bob.isWritable('props/b.txt')]).toEqual(['B', true]);
  });

  test('a check-in can keep its files checked out', async () => {
    const { ann } = await pairWith(engine, FILES);
    await ann.checkOut('a.txt');
    ann.write('a.txt', 'A');
    await ann.checkIn(['a.txt'], { keep: true });
    expect([await ann.status(), ann.isWritable('a.txt')]).toEqual([{ 'a.txt': 'checked out' }, true]);
  });

  test('getting the latest overwrites and removes no local change', async () => {
    const { studio, bob } = await pairWith(engine, { ...FILES, 'gone.txt': 'g', 'sly.txt': 's' });
    const [a, b, gone, sly] = ['a.txt', 'props/b.txt', 'gone.txt', 'sly.txt'];
    await checkIn(studio.admin, { [a]: 'A', [b]: 'B', [gone]: null, [sly]: 'S', 'new.txt': 'n', 'same.txt': 'same' });
    const { atime, mtime } = statSync(bob.at(sly));
    for (const path of [a, gone, 'new.txt']) bob.write(path, 'mine');
    bob.write(sly, 'z');
    utimesSync(bob.at(sly), atime, mtime);
    bob.write('same.txt', 'same');
    rmSync(bob.at('props/empty.txt'));

    const kept = ['kept a.txt', 'kept gone.txt', 'kept new.txt', 'kept sly.txt'];
    expect((await bob.sync()).sort()).toEqual(['fetched props/empty.txt', ...kept, 'updated props/b.txt']);
    expect([a, gone, 'new.txt', sly, b].map(bob.read)).toEqual(['mine', 'mine', 'mine', 'z', 'B']);
    expect(await bob.sync()).toEqual(kept);
  });

  test('a folder goes back to an earlier revision, and forward again', async () => {
    const { studio, bob } = await pairWith(engine, FILES);
    await checkIn(studio.admin, { 'a.txt': 'A', 'props/b.txt': null, 'later/c.txt': 'c' });
    await bob.sync();
    expect(await bob.sync([''], 1)).toEqual(['updated a.txt', 'removed later/c.txt', 'fetched props/b.txt']);
    expect([bob.read('a.txt'), existsSync(bob.at('later'))]).toEqual(['a', false]);
    expect(Object.keys(await bob.status())).toEqual(['a.txt', 'later/c.txt', 'props/b.txt']);
    expect(await bob.sync()).toEqual(['updated a.txt', 'fetched later/c.txt', 'removed props/b.txt']);
    await expect(bob.sync([''], 9)).rejects.toThrow('The latest is 2');
  });

  test('a file takes the place of a folder, and a folder that of a file', async () => {
    const { studio, bob } = await pairWith(engine, { thing: 'file', 'box/inside': 'i' });
    await checkIn(studio.admin, { thing: null, 'box/inside': null, 'thing/inside': 'now', box: 'box' });
    await bob.sync();
    expect([bob.read('thing/inside'), bob.read('box'), await bob.status()]).toEqual(['now', 'box', {}]);
    await checkIn(studio.admin, { 'mine/x': 'x', other: 'o', z: 'z' });
    for (const path of ['mine', 'other/mine']) bob.write(path, 'mine');
    expect(await bob.sync()).toEqual(['kept mine/x', 'kept other', 'fetched z']);
  });

  test('one file that cannot go in stops the whole check-in', async () => {
    const { studio, ann } = await pairWith(engine, FILES);
    await ann.checkOut('a.txt', 'props/b.txt');
    for (const path of ['a.txt', 'props/b.txt']) ann.write(path, 'new');
    await breakLocks(studio.admin, [(await assetAt(studio.admin.db, 'a.txt')).id], 'She is away');
    await expect(ann.checkIn()).rejects.toThrow('a.txt is changed, and not checked out');
    await expect(ann.checkIn(['typo.txt'])).rejects.toThrow('typo.txt is not in the library');
    await expect(ann.checkIn([''], { comment: ' ' })).rejects.toThrow('needs a comment');
    expect(await latestRevision(studio.admin.db)).toBe(1);
    await ann.checkOut('a.txt');
    expect((await ann.checkIn()).revisions).toHaveLength(2);
  });

  test('a stale copy is refused, and merges', async () => {
    const { ann, bob } = await pairWith(engine, { 'm.dae': model() });
    bob.write('m.dae', model().replace('0 1 0 90', '0 1 0 45'));
    await ann.change({ 'm.dae': model().replace('1 0 0 1', '0 1 0 1') });
    await expect(bob.checkIn()).rejects.toThrow(Stale);
    expect(await mergeLatest(bob, 'm.dae', () => undefined)).toMatchObject({ action: 'merged', conflicts: [] });
    await bob.checkIn();
    await ann.sync();
    expect(ann.read('m.dae')).toBe(model().replace('0 1 0 90', '0 1 0 45').replace('1 0 0 1', '0 1 0 1'));
  });

  test('a conflict changes nothing until it is settled', async () => {
    const turned = (angle) => model().replace('0 1 0 90', `0 1 0 ${angle}`);
    const { ann, bob } = await pairWith(engine, { 'm.dae': model(), 'a.txt': 'a' });
    await ann.change({ 'm.dae': turned(10), 'a.txt': 'hers' });
    for (const [path, his, hers] of [
      ['m.dae', turned(20), turned(10)],
      ['a.txt', 'his', 'hers'],
    ]) {
      bob.write(path, his);
      expect(await mergeLatest(bob, path, () => undefined)).toMatchObject({ action: 'kept', conflicts: [{}] });
      expect(bob.read(path)).toBe(his);
      const { note } = await mergeLatest(bob, path, () => 'theirs');
      expect([bob.read(path), bob.read(/\.daedal\S+(?=\.$)/.exec(note)[0])]).toEqual([hers, his]);
    }
  });

  test('a revert frees the lock, and sets the changes aside', async () => {
    const { ann, bob } = await pairWith(engine, FILES);
    await ann.checkOut('a.txt');
    ann.write('a.txt', 'a day of work');
    const [{ note }] = await revert(ann, ['']);
    expect([ann.read('a.txt'), ann.isWritable('a.txt'), await bob.status()]).toEqual(['a', false, {}]);
    expect(ann.read(/\.daedal\S+(?=\.$)/.exec(note)[0])).toBe('a day of work');
  });

  test('an earlier revision comes back as a new one', async () => {
    const { ann, bob } = await pairWith(engine, FILES);
    await ann.change({ 'a.txt': 'worse' });
    await restoreRevision(bob, 'a.txt', 1);
    expect((await bob.checkIn()).revision).toBe(3);
    expect([await ann.sync(), ann.read('a.txt')]).toEqual([['updated a.txt'], 'a']);
  });

  test('a folder that has lost its records finds its files again', async () => {
    const { bob } = await pairWith(engine, FILES);
    bob.write('a.txt', 'mine');
    writeFileSync(bob.at('.daedal/files.sqlite'), 'x'.repeat(5000));
    await expect(bob.status()).rejects.toThrow('delete it and run');
    rmSync(bob.at('.daedal/files.sqlite'));
    expect([await bob.sync(), bob.read('a.txt')]).toEqual([['kept a.txt'], 'mine']);
  });

  test('litter, and what .daedalignore names, is neither listed nor added', async () => {
    const files = {
      '.daedalignore': '# Renders\nbuild/\n*.log\n',
      'build/x': '',
      'a/b.log': '',
      'a/c.blend1': '',
      'a/d': '',
    };
    const ann = artistAt(await (await studioOn(engine)).desk('ann', files));
    expect(await ann.status()).toEqual({ '.daedalignore': 'not added', 'a/d': 'not added' });
    expect((await ann.add()).revisions.map(({ path }) => path)).toEqual(['.daedalignore', 'a/d']);
    expect((await ann.add()).revision).toBeNull();
  });

  test('.daedalignore is read as Windows writes it, and takes exceptions', async () => {
    const ann = artistAt(await (await studioOn(engine)).desk('ann'));
    for (const path of ['art/Rendu é/x', 'A.LOG', 'keep.log', 'wip/y']) ann.write(path, '');
    const text = 'art\\rendu é\\\r\n*.log\r\n!keep.log\r\n./wip\r\n';
    for (const bytes of [Buffer.from(`\ufeff${text}`, 'utf16le'), Buffer.from(text, 'latin1')]) {
      ann.write('.daedalignore', bytes);
      expect(Object.keys(await ann.status())).toEqual(['.daedalignore', 'keep.log']);
    }
  });

  test.runIf(process.platform === 'linux')('a twin in another letter case is listed, and not added', async () => {
    const { ann } = await pairWith(engine, FILES);
    ann.write('A.txt', 'twin');
    expect(await ann.status()).toEqual({ 'A.txt': 'not added' });
    await expect(ann.add()).rejects.toThrow("A.txt and the library's a.txt would be one file");
  });

  test('a check-in that takes nothing tells of new and missing files', async () => {
    const { ann } = await pairWith(engine, FILES);
    ann.write('new.txt', 'n');
    rmSync(ann.at('a.txt'));
    await expect(ann.checkIn(['new.txt'])).rejects.toThrow('Add it instead');
    expect((await ann.run('checkin', '-m', 'Work', '--json')).rows).toMatchObject([
      { revision: null, notes: [expect.stringMatching(/add.*new.txt/), expect.stringMatching(/sync.*a.txt/)] },
    ]);
  });

  test('the commands answer in JSON, and by their status', async () => {
    const studio = await studioOn(engine);
    const [ann, lee] = [await studio.desk('ann', { 'a.txt': 'a' }), await studio.desk('lee')];
    const added = await ann.run('add', 'a.txt', '-m', 'First', '--json');
    expect(added).toMatchObject({ status: 0, stderr: '', rows: [{ revision: 1, files: ['a.txt'] }] });
    expect((await ann.run('checkout', 'a.txt')).stdout).toBe('Checked out a.txt.\n');
    expect(await lee.run('checkout', 'a.txt')).toMatchObject({ status: 3, stderr: expect.stringContaining('by ann') });
    expect((await ann.run('unlock', 'a.txt', '-m', 'Mine')).status).toBe(3);
    expect((await lee.run('unlock', 'a.txt', '-m', 'Ann is ill')).status).toBe(0);
    expect((await lee.run('status', 'b.txt')).status).toBe(2);
    expect((await lee.run('sync', '--json')).rows).toEqual([{ path: 'a.txt', revision: 1, action: 'fetched' }]);
    expect(readFileSync(lee.at('a.txt'), 'utf8')).toBe('a');
    expect((await lee.run('status', 'a.txt', '--json')).rows).toMatchObject([
      { local: 'unchanged', isCheckedOut: false },
    ]);
    expect((await lee.run('log', 'a.txt', '--json')).rows).toMatchObject([
      { event: 'lock-broken', author: 'lee', detail: { holder: 'ann', reason: 'Ann is ill' } },
      { revision: 1, author: 'ann', comment: 'First', files: [{ path: 'a.txt', action: 'added' }] },
    ]);
  });
});
