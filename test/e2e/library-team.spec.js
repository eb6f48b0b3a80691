import { once } from 'node:events';
import { createServer } from 'node:net';
import { grantRoles, newDatabase, PASSWORD, startPostgres, urlOf } from '../library/support/postgres.js';
import { expect } from './app.js';
import { seriousFlaws } from './axe.js';
import { test as base } from './library.js';
import { rename, row, smallScene } from './small-scene.js';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await startPostgres({ fsync: 'off' });
    await use(server);
    await server.stop();
  },
});

/** The tests leave the machine's own key store alone. */
async function typePassword({ dialog }, password) {
  await dialog.getByLabel('Password').fill(password);
  const keeping = dialog.getByRole('checkbox', { name: 'key store' });
  if (await keeping.isChecked()) await keeping.press('Space');
  await dialog.getByLabel('Password').press('Enter');
}

test('two copies on one PostgreSQL: the second sees the first’s lock, then its check-in', async ({
  server,
  person,
}) => {
  const database = await newDatabase(server.port);
  const [ada, bob] = [person('ada'), person('bob')];
  const boat = ada.write('ships/boat.dae', smallScene());
  await ada.run('init', '--db', urlOf(server.port, 'ada', database));
  await ada.run('add', '.', '-m', 'A boat', '--no-process');
  await grantRoles(server.port, database);
  const [first, second] = await Promise.all([ada.launch(boat), bob.launch()]);

  await test.step('one logs in, and the other joins', async () => {
    await first.press('Log In…', first.bar);
    await typePassword(first, PASSWORD);
    await expect(first.bar).toContainText('boat.dae is not checked out');

    await second.app.menu('library-join');
    await second.dialog.getByLabel('Address').fill(urlOf(server.port, 'bob', database));
    await second.app.answer([bob.at()]);
    await second.press('Choose the working folder');
    await expect(second.dialog).toContainText(bob.at());
    await typePassword(second, 'a slip');
    await expect(second.dialog.getByRole('alert')).toContainText('does not accept that user and password');
    expect(await seriousFlaws(second.page)).toEqual([]);
    await typePassword(second, PASSWORD);
    await expect(second.tile('boat.dae')).toHaveAccessibleName('boat.dae, not fetched');
    expect(bob.read('.daedal/folder.json') + bob.read('../user-data/libraries.json')).not.toContain(PASSWORD);
  });

  await test.step('the lock', async () => {
    await first.press('Check Out', first.bar);
    await expect(second.tile('boat.dae')).toHaveAccessibleName(/checked out by ada since .*\d:\d\d.*, at .*ada.art/);
    await second.tile('boat.dae').dblclick();
    await expect(second.bar).toContainText('boat.dae is checked out by ada since');
    await expect(second.bar.getByRole('button')).toHaveCount(0);
    expect([ada.isWritable('ships/boat.dae'), bob.isWritable('ships/boat.dae')]).toEqual([true, false]);
  });

  await test.step('the check-in, of an edit that was not saved yet', async () => {
    await rename(first.app, 'Sail', 'Jib');
    await first.app.answer('Save');
    await first.press('Check In…', first.bar);
    await expect(first.dialog).toContainText('node Jib: renamed from Sail');
    await first.comment('Call it a jib');
    await expect(second.bar).toContainText('out of date: the library has revision 2, and this is revision 1');
    await second.showPage('History');
    await expect(second.details.getByRole('listitem').filter({ hasText: 'Call it a jib' })).toContainText('ada');
    await second.press('Get Latest', second.bar);
    await second.app.menu('layout-inspect');
    await expect(row(second.app, 'Jib')).toBeVisible();
    expect(bob.read('ships/boat.dae')).toBe(ada.read('ships/boat.dae'));
  });

  await test.step('a lead breaks a lock', async () => {
    await second.press('Check Out', second.bar);
    await first.app.menu('library');
    await expect(first.tile('boat.dae')).toHaveAccessibleName(/checked out by bob/);
    await first.act('boat.dae', 'Break the Lock…');
    await first.dialog.getByLabel('Reason').fill('On leave');
    await first.press('Break the Lock');
    await expect(second.bar).toContainText('is not checked out');
    expect(await ada.run('log')).toContain('On leave');
  });

  await test.step('the server goes away, and comes back', async () => {
    await server.kill();
    await expect(first.panel).toContainText('Local files still open');
    await second.app.menu('close-tab');
    await second.app.answer([bob.at('ships/boat.dae')]);
    await second.app.menu('open');
    await expect(row(second.app, 'Jib')).toBeVisible();
    await expect(second.bar).toContainText("may be out of date. The library's server cannot be reached");
    await server.start();
    await expect(second.bar.getByRole('button', { name: 'Check Out' })).toBeVisible();
    await expect(first.panel).not.toContainText('Local files still open');
  });
});

test('a working folder from a download reaches no server until the user agrees', async ({ person }) => {
  let connections = 0;
  const server = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    const ann = person('ann');
    const database = urlOf(server.address().port, 'ann', 'art');
    ann.write('.daedal/folder.json', JSON.stringify({ version: 1, id: 'a', library: 'b', database }));
    const window = await ann.launch(ann.write('boat.dae', smallScene()));
    await expect(row(window.app, 'Sail')).toBeVisible();
    await expect(window.bar).toContainText(`names the library at ${database}`);
    await window.app.answer([ann.at()]);
    await window.app.menu('library-make');
    await expect(window.panel).toContainText('Connect to this library?');
    expect(await seriousFlaws(window.page)).toEqual([]);
    expect(connections).toBe(0);

    await window.press('Connect', window.bar);
    await expect(window.panel).toContainText('The library is away');
    expect(connections).toBeGreaterThan(0);
    expect(JSON.parse(ann.read('../user-data/libraries.json'))).toEqual({
      version: 1,
      folders: [{ root: ann.at(), library: 'b', address: database }],
    });
  } finally {
    server.close();
  }
});
