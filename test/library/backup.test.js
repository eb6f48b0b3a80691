import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { sql } from 'kysely';
import { expect, inject, onTestFinished, test } from 'vitest';
import { backUp } from '../../electron/library/admin/backup.ts';
import { peopleIn, setEmail } from '../../electron/library/admin/people.ts';
import { restore } from '../../electron/library/admin/restore.ts';
import { tablesIn } from '../../electron/library/admin/rows.ts';
import { verify } from '../../electron/library/admin/verify.ts';
import { MIGRATIONS } from '../../electron/library/database/schema.ts';
import { Library } from '../../electron/library/library.ts';
import { keepFindings } from '../../electron/library/making/facts.ts';
import { assetAt } from '../../electron/library/store/catalog.ts';
import { contentOf } from '../../electron/library/store/download.ts';
import { takeLocks } from '../../electron/library/store/locks.ts';
import { store } from '../../electron/library/store/upload.ts';
import { changeMetadata } from '../../electron/library/workflow/metadata.ts';
import { branch, setState } from '../../electron/library/workflow/states.ts';
import { subscribe } from '../../electron/library/workflow/subscriptions.ts';
import { statusOf } from '../../electron/library/working/status.ts';
import { sync } from '../../electron/library/working/sync.ts';
import { folderOf } from '../unit/support/workspace.js';
import { newDatabase, urlOf } from './support/postgres.js';
import { checkIn, onBoth, placeFor, startDaedal, studioOn } from './support/studio.js';

const BIG = randomBytes(600_000);
const OTHER = { sqlite: 'postgres', postgres: 'sqlite' };

/** Where there is no library yet. */
async function vacancyOn(engine) {
  const name = engine === 'postgres' ? await newDatabase(inject('port')) : folderOf()('new/restored.sqlite');
  const addressFor = (user) => (engine === 'postgres' ? urlOf(inject('port'), user, name) : name);
  async function open(user, migrations) {
    const library = await Library.open(addressFor(user), { user, migrations });
    onTestFinished(() => library.close());
    return library;
  }
  return { address: addressFor('ada'), open };
}

async function busyStudio(engine) {
  const studio = await studioOn(engine);
  const { admin } = studio;
  await checkIn(admin, { 'big.bin': BIG, 'ä/a.txt': { content: 'first', uses: ['big.bin'] }, empty: '', gone: 'x' });
  await checkIn(admin, { 'ä/a.txt': 'second', gone: null }, "It's\nchanged");
  await setEmail(admin, 'rae', 'rae@example.com');
  await subscribe(admin, ['', 'empty'], 'rae');
  await setState(admin, [1, 2], 'ready');
  await branch(admin, [2]);
  await changeMetadata(admin, [1], { addTags: ['big'], approval: 'approved' });
  const { hash: thumbnail } = await store(admin, [Buffer.from('picture')]);
  const finding = { asset: 1, revision: 1, facts: { triangles: 2 ** 33, thumbnail }, terms: { node: ['Lid'] } };
  await admin.write('artist', 'test', (writing) => keepFindings(writing, [finding]));
  const ann = await studio.open('ann');
  await takeLocks(ann, [3], placeFor(ann));
  return studio;
}

/** Every row, but for what a restore changes. */
async function dumpOf({ db, engine }) {
  const dump = {};
  for (const table of await tablesIn(db, engine)) {
    const rows = table === 'people' ? await peopleIn(db, engine) : await db.selectFrom(table).selectAll().execute();
    const isKept = (row) => row.kind !== 'restored' && (table !== 'people' || row.name.length === 3);
    const plain = (value) => (value instanceof Uint8Array ? Buffer.from(value).toString('base64') : value);
    const lineOf = (row) => JSON.stringify(Object.values({ ...row, tick: 0, roles: 0 }).map(plain));
    dump[table] = rows.filter(isKept).map(lineOf).sort();
  }
  return dump;
}

onBoth((engine) => {
  test(`a library moves to ${OTHER[engine]} and back, with every row and right`, async () => {
    const [{ admin }, at] = [await busyStudio(engine), folderOf()];
    const expected = await dumpOf(admin);
    let library = admin;
    for (const next of [OTHER[engine], engine]) {
      const [vacancy, tick] = [await vacancyOn(next), await library.tick()];
      expect(await backUp(library, at('backup'))).toMatchObject({ revision: 2, damaged: 0 });
      await restore(at('backup'), vacancy.address);
      library = await vacancy.open('ada');
      expect(await dumpOf(library)).toEqual(expected);
      expect(await library.tick()).toBeGreaterThan(tick);
      expect((await verify(library)).flaws).toEqual([]);
      const bob = await vacancy.open('bob');
      await expect(takeLocks(bob, [3], placeFor(bob))).rejects.toThrow(/checked out by ann/);
    }
    await checkIn(library, { later: 'work' });
    expect(BIG.equals(await contentOf(library.db, (await assetAt(library.db, 'big.bin')).hash))).toBe(true);
  });

  test('a damaged backup leaves nothing, and no library or other file is overwritten', async () => {
    const [{ admin, addressFor }, at] = [await busyStudio(engine), folderOf({ notes: 'Not a backup' })];
    await backUp(admin, at('backup'));
    const [whole, { address, open }] = [readFileSync(at('backup')), await vacancyOn(engine)];
    const flipped = (index) => Buffer.from(whole).fill(whole.at(index) ^ 1, index, index + 1);
    const spoilt = [
      ...[24, 40, 400, 300_000, whole.length - 1].map(flipped),
      ...[30, 300_000, whole.length - 40].map((length) => whole.subarray(0, length)),
      Buffer.concat([whole, Buffer.from('x')]),
    ];
    for (const bytes of spoilt) {
      writeFileSync(at('spoilt'), bytes);
      await expect(restore(at('spoilt'), address)).rejects.toThrow(/damaged/);
      await expect(open('ada')).rejects.toThrow(/no library|not there/);
    }
    writeFileSync(at('spoilt'), Buffer.from(whole).fill('2', 22, 23));
    await expect(restore(at('spoilt'), address)).rejects.toThrow(/newer Daedal/);
    await expect(restore(at('notes'), address)).rejects.toThrow(/no backup/);
    await expect(restore(at('absent'), address)).rejects.toThrow(/absent/);
    await expect(restore(at('backup'), addressFor('ada'))).rejects.toThrow(/already/);
    await expect(restore(at('backup'), at('notes'))).rejects.toThrow(/no library/);
    await expect(backUp(admin, at('notes'))).rejects.toThrow(/is no backup/);
    expect(readFileSync(at('notes'), 'utf8')).toBe('Not a backup');
    expect(readdirSync(at()).sort()).toEqual(['backup', 'notes', 'spoilt']);
    expect(await restore(at('backup'), address)).toMatchObject({ revision: 2 });
  });

  test('new columns come along, and an older backup is upgraded', async () => {
    const [{ admin, addressFor }, at] = [await busyStudio(engine), folderOf()];
    const newer = [...MIGRATIONS, `alter table assets add column mood text; update check_ins set place = 'upgraded'`];
    await backUp(admin, at('older'));
    const upgraded = await Library.open(addressFor('ada'), { user: 'ada', migrations: newer });
    await upgraded.write('admin', 'test', ({ db, tick }) =>
      db.updateTable('assets').set({ mood: 'calm', tick }).execute(),
    );
    await backUp(upgraded, at('newer')).finally(() => upgraded.close());
    for (const [backup, mood] of Object.entries({ older: null, newer: 'calm' })) {
      const { address, open } = await vacancyOn(OTHER[engine]);
      if (mood) await expect(restore(at(backup), address)).rejects.toThrow(/newer Daedal/);
      await restore(at(backup), address, newer);
      const { rows } = await sql`select distinct mood, place from assets, check_ins`.execute(
        (await open('ada', newer)).db,
      );
      expect(rows).toEqual([{ mood, place: 'upgraded' }]);
    }
  });

  test('a backup that is made while others check in is of one moment', async () => {
    const [{ admin, desk }, at] = [await busyStudio(engine), folderOf()];
    let status;
    void (await desk('rae')).run('backup', at('backup')).then((run) => (status = run.status));
    while (status === undefined) {
      await checkIn(admin, { one: randomBytes(9), two: randomBytes(9) });
      await new Promise(setImmediate);
    }
    expect(status).toBe(0);
    const { address, open } = await vacancyOn('sqlite');
    await restore(at('backup'), address);
    expect((await verify(await open('ada'))).flaws).toEqual([]);
  });

  test('after a restore, working folders notice every change and keep the work that the backup lacks', async () => {
    const [{ admin, desk }, at] = [await studioOn(engine), folderOf()];
    await checkIn(admin, { kept: 'old', edited: 'old' });
    await backUp(admin, at('backup'));
    await checkIn(admin, { edited: 'lost work', added: 'lost file' });
    for (const tag of 'abcdef') await changeMetadata(admin, [1], { addTags: [tag] });
    const ann = await desk('ann');
    await sync(ann);
    const { address, open } = await vacancyOn(engine);
    await restore(at('backup'), address);
    await checkIn(await open('bob'), { kept: 'new', other: 'has the id of the lost file' });
    const moved = { ...ann, library: await open('ann') };
    await sync(moved);
    const files = ['kept', 'other', 'edited', 'added'].map((name) => readFileSync(ann.at(name), 'utf8'));
    expect(files).toEqual(['new', 'has the id of the lost file', 'lost work', 'lost file']);
    expect(await statusOf(moved)).toMatchObject([
      { path: 'added', local: 'new' },
      { path: 'edited', local: 'modified', isOutOfDate: false },
    ]);
  });

  test('verify names what damage affects', async () => {
    const { admin, desk } = await busyStudio(engine);
    const { run, at } = await desk('rae');
    expect(await run('verify', '--json')).toMatchObject({ status: 0, rows: [{ ok: true, contents: 6 }] });
    const hashOf = async (text) => (await store(admin, [Buffer.from(text)])).hash;
    const { db } = admin;
    await db
      .updateTable('chunks')
      .set({ data: Buffer.from('rot') })
      .where('hash', '=', await hashOf('first'))
      .execute();
    await db
      .deleteFrom('chunks')
      .where('hash', '=', await hashOf('picture'))
      .execute();
    if (engine === 'postgres') await sql`alter table assets disable trigger user`.execute(db);
    await db.updateTable('assets').set({ revision: 2 }).where('id', '=', 1).execute();
    await db.updateTable('assets').set({ key: 'elsewhere', released: 2 }).where('id', '=', 3).execute();
    const { status, rows } = await run('verify', '--json');
    expect(status).toBe(1);
    const flaws = rows[0].flaws.map(({ problem, affects }) => `${problem.replace(/ \w{12} /, ' ')} ${affects}`);
    expect(flaws.filter((flaw) => !flaw.startsWith('A guard')).sort()).toEqual([
      'A branch keeps a revision that its asset does not have. empty',
      'An asset does not show its latest revision. big.bin',
      'An asset is filed under another path than its own. empty',
      'Content is damaged. the thumbnail of big.bin, revision 1',
      'Content is damaged. ä/a.txt, revision 1',
    ]);
    expect(flaws).toHaveLength(engine === 'postgres' ? 6 : 5);
    expect(await backUp(admin, at('backup'))).toMatchObject({ damaged: 1 });
  });
});

test('the commands work outside a working folder, and a plain restore makes one', async () => {
  const [{ addressFor }, at] = [await busyStudio('postgres'), folderOf()];
  const run = (...args) => startDaedal(['library', ...args], { cwd: at(), env: { DAEDAL_USER: 'sam' } }).done;
  expect((await run('backup', 'studio.backup', '--db', addressFor('rae'))).stdout).toMatch(/revision 2/);
  expect((await run('restore', 'studio.backup', '--db', addressFor('ada'))).status).toBe(3);
  expect(existsSync(at('.daedal'))).toBe(false);
  expect((await run('restore', 'studio.backup')).status).toBe(0);
  await run('sync');
  expect(readFileSync(at('ä/a.txt'), 'utf8')).toBe('second');
  await run('backup', '-o', 'studio.backup');
  const { stderr } = await run('restore', 'studio.backup', '--db', (await vacancyOn('postgres')).address);
  expect(stderr).toBe('The server has no login "sam". Make one, and give it the role admin.\n');
});

test("verify finds damage in SQLite's own pages", async () => {
  const { addressFor } = await busyStudio('sqlite');
  const [at, bytes] = [folderOf(), readFileSync(addressFor('ada'))];
  writeFileSync(at('copy.sqlite'), bytes.fill(0xff, 409_600, 409_600 + 8192));
  const { status, stdout } = await startDaedal(['library', 'verify', '--db', 'copy.sqlite'], { cwd: at() }).done;
  expect({ status, stdout }).toMatchObject({ status: 1, stdout: expect.stringMatching(/The library is damaged/) });
});
