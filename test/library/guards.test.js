import { expect, test } from 'vitest';
import { assetAt } from '../../electron/library/store/catalog.ts';
import { takeLocks } from '../../electron/library/store/locks.ts';
import { checkIn, placeFor, studioOn } from './support/studio.js';

/** Asset 1 is checked out by ann, 2 is free and 3 is final. All are at revision 2. */
async function studio() {
  const made = await studioOn('postgres');
  const ann = await made.open('ann');
  for (const content of ['first', 'second']) await checkIn(ann, { held: content, free: content, done: content });
  await takeLocks(ann, [1], placeFor(ann));
  await made.sql('lee', `update assets set state = 'final', tick = (select tick from library) where id = 3`);
  const refused = (user, text, reason) =>
    expect(made.sql(user, text), text).rejects.toMatchObject({ code: '42501', message: expect.stringMatching(reason) });
  return { ...made, refused };
}

const TICK = 'tick = (select tick from library)';
const lock = (asset, holder) => `insert into locks values (${asset}, '${holder}', 'f', 'p', 't')`;
const revise = (asset, author, base = 2, path = 'path') => `
  insert into check_ins values (3, '${author}', 'p', 't', 'c');
  insert into revisions select id, 3, ${base}, ${path}, hash from assets where id = ${asset};
  update assets set revision = 3, path = ${path}, ${TICK} where id = ${asset}`;

test('a reader can read every table, and write none', async () => {
  const { sql, refused } = await studio();
  const columns = `select table_name, column_name from information_schema.columns
    where table_schema = 'daedal' and ordinal_position = 1`;
  const { rows } = await sql('ada', columns);
  expect(rows.length).toBeGreaterThan(15);
  for (const { table_name: table, column_name: column } of rows) {
    await sql('rae', `select * from ${table}`);
    await refused('rae', `insert into ${table} select * from ${table}`, /permission denied/);
    await refused('rae', `update ${table} set ${column} = ${column}`, /permission denied/);
    await refused('rae', `delete from ${table}`, /permission denied/);
  }
  await refused('rae', 'create table mine (a text)', /permission denied/);
});

test("an artist cannot take, break or get round another's lock", async () => {
  const { sql, refused, admin } = await studio();
  await expect(sql('bob', lock(1, 'bob'))).rejects.toThrow(/duplicate key/);
  await refused('bob', `update locks set holder = 'bob'`, /permission denied/);
  await refused('bob', `${lock(1, 'bob')} on conflict (asset) do update set holder = 'bob'`, /permission denied/);
  await refused('bob', 'delete from locks', /only a lead/);
  await refused('bob', 'truncate locks', /permission denied/);
  await refused('bob', 'alter table locks disable trigger all', /must be owner/);
  await refused('bob', 'set session_replication_role = replica', /permission denied/);
  await refused('bob', lock(2, 'ann'), /signs for another/);
  await refused('bob', revise(1, 'bob'), /another has the asset checked out/);
  await refused('bob', revise(1, 'ann'), /signs for another/);
  await refused('bob', `create temp table locks (asset int, holder text); ${revise(1, 'bob')}`, /checked out/);
  await refused('bob', `update assets set hash = null, ${TICK} where id = 1`, /by a check-in only/);
  await refused('bob', `update assets set key = 'x', ${TICK} where id = 1`, /by a check-in only/);
  expect(await assetAt(admin.db, 'held')).toMatchObject({ revision: 2, lock: { holder: 'ann' } });
  await sql('bob', revise(2, 'bob'));
});

test('a lead breaks a lock on record only', async () => {
  const { sql, refused } = await studio();
  await refused('lee', 'delete from locks', /on record only/);
  const recorded = `insert into events values (1, 't', 'lee', 'lock-broken', 1, '{}'); delete from locks`;
  expect((await sql('lee', recorded)).rowCount).toBe(1);
  await refused('lee', 'delete from events', /permission denied/);
});

test('history cannot be rewritten, and a stale or final asset not changed', async () => {
  const { sql, refused } = await studio();
  for (const table of ['chunks', 'blobs', 'check_ins', 'revisions', 'assets', 'uses']) {
    await refused('lee', `delete from ${table}`, /permission denied/);
  }
  await refused('ann', `update chunks set data = ''`, /permission denied/);
  await refused('ann', `insert into uses values (2, 2, 'x', 'x', null)`, /finished check-in/);
  await refused('ann', `update assets set revision = 1, ${TICK} where id = 2`, /by a check-in only/);
  await refused('ann', 'update library set tick = 0', /goes up by one/);
  await refused('ann', `insert into settings values ('a', '1')`, /permission denied/);
  await refused('ann', `insert into people values ('bob', 'ann@example.com', null)`, /only a lead/);
  await refused('ann', revise(2, 'ann', 1), /stale/);
  await expect(sql('ann', revise(2, 'ann', 2, `'../out'`))).rejects.toThrow(/check constraint/);
  await refused('ann', revise(3, 'ann'), /final/);
  await refused('ann', lock(3, 'ann'), /final/);
  await refused('ann', `update assets set state = 'ready', ${TICK} where id = 3`, /only a lead/);
  await refused('ann', `update assets set state = 'final', ${TICK} where id = 2`, /only a lead/);
});
