import { readFileSync, renameSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { Unreachable } from '../../electron/library/database/failures.ts';
import { MIGRATIONS } from '../../electron/library/database/schema.ts';
import { Library } from '../../electron/library/library.ts';
import { assetAt } from '../../electron/library/store/catalog.ts';
import { folderOf } from '../unit/support/workspace.js';
import { freePort, newDatabase, PASSWORD, PEOPLE, urlOf } from './support/postgres.js';
import { checkIn, onBoth, startDaedal, studioOn } from './support/studio.js';

const init = (cwd, args = [], env = {}) => startDaedal(['library', 'init', '--json', ...args], { cwd, env }).done;

onBoth((engine) => {
  test('each person has their role', async () => {
    const studio = await studioOn(engine);
    for (const [user, role] of Object.entries(PEOPLE)) expect(await studio.open(user)).toMatchObject({ user, role });
  });

  test('a migration keeps what is there, or fails whole; an older Daedal then keeps out', async () => {
    const { admin, addressFor, open } = await studioOn(engine);
    await checkIn(admin, { 'kept.txt': 'kept' });
    const upgrade = (step) => Library.open(addressFor('ada'), { migrations: [...MIGRATIONS, step] });
    await expect(upgrade('create table later (a text); nonsense')).rejects.toThrow(/syntax/);
    await open('ann');
    const upgraded = await upgrade('create table later (a text)');
    expect(await assetAt(upgraded.db, 'kept.txt')).toMatchObject({ revision: 1 });
    await upgraded.close();
    await expect(open('ann')).rejects.toThrow(/newer Daedal/);
  });

  test('init joins a library, and a working folder takes no other', async () => {
    const [studio, other, at] = [await studioOn(engine), await studioOn(engine), folderOf({ 'sub/a': '' })];
    const { rows } = await init(at(), ['--db', studio.addressFor('ann')], { DAEDAL_USER: 'ann' });
    expect(rows).toMatchObject([{ created: false, user: 'ann', role: 'artist' }]);
    expect((await init(at(), ['--db', other.addressFor('ann')])).stderr).toMatch(/another library/);
    expect((await init(at('sub'))).stderr).toMatch(/inside the working folder/);
  });
});

test('init needs no set-up, and its folder can be moved', async () => {
  const at = folderOf({ 'here/a': '', 'notes.txt': 'This is no database, whatever its name says.' });
  expect((await init(at('here'))).rows).toMatchObject([{ created: true, role: 'admin' }]);
  renameSync(at('here'), at('there'));
  expect((await init(at('there'))).rows).toMatchObject([{ created: false }]);
  expect(await init(at(), ['--db', 'notes.txt'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no library/),
  });
});

test('a password is used, and never stored or shown', async () => {
  const [at, port] = [folderOf(), inject('port')];
  const database = await newDatabase(port);
  const as = (login) => init(at(), ['--db', urlOf(port, login, database)], { PGPASSWORD: '' });
  expect((await as('ada')).stderr).toMatch(/does not let you in/);
  expect((await as('ada:wrong')).stderr).toMatch(/does not let you in/);
  expect(await as(`bob:${PASSWORD}`)).toMatchObject({ status: 3, stderr: expect.stringMatching(/CREATEROLE/) });
  const { status, stdout } = await as(`ada:${PASSWORD}`);
  expect(status).toBe(0);
  expect(stdout + readFileSync(at('.daedal/folder.json'))).not.toContain(PASSWORD);
  await expect(Library.open(urlOf(port, 'bob', database))).rejects.toThrow(/refuses/);
});

test('a library that is away says so', async () => {
  await expect(Library.open(urlOf(await freePort(), 'ann', 'studio'))).rejects.toThrow(Unreachable);
  await expect(Library.open(folderOf()('gone.sqlite'))).rejects.toThrow(Unreachable);
});
