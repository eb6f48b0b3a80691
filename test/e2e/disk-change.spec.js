import { strFromU8, unzipSync, zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { bench } from '../unit/support/dag.js';
import { dae } from '../unit/support/collada.js';
import { expect, test } from './app.js';
import { rename, row } from './small-scene.js';

const boat = (a, b) => dae({ scene: [`<node id="a" name="${a}"/>`, `<node id="b" name="${b}"/>`] });
const read = (path) => readFileSync(path, 'utf8');
const bar = (app) => app.page.getByRole('alert', { name: 'Changed on disk' });
const choose = (app, name) => bar(app).getByRole('button', { name, exact: true }).click();

async function save(app) {
  await expect(bar(app)).toBeHidden();
  await expect(app.tabs.last()).toHaveAccessibleName(/unsaved$/);
  await app.menu('save');
  await expect(app.tabs.last()).not.toHaveAccessibleName(/unsaved$/);
}

test('a file that changes on disk reloads, or under edits offers merge, keep mine and reload', async ({
  launch,
  write,
}) => {
  const path = write('boat.dae', boat('Sail', 'Hull'));
  const app = await launch(path);

  await test.step('with no edits it reloads, and keeps the selection', async () => {
    await row(app, 'Hull').click();
    writeFileSync(path, boat('Jib', 'Hull'));
    await expect(row(app, 'Jib')).toBeVisible();
    await expect(row(app, 'Hull')).toHaveAttribute('aria-selected', 'true');
    await expect(app.tabs).toHaveAccessibleName('boat.dae');
  });

  await test.step('what cannot be read is told of', async () => {
    writeFileSync(path, '<<<<<<< HEAD');
    await expect(app.page.locator('.note')).toContainText('cannot be read');
    await expect(row(app, 'Jib')).toBeVisible();
  });

  await test.step('merge', async () => {
    await rename(app, 'Jib', 'Mine');
    writeFileSync(path, boat('Jib', 'Theirs'));
    await choose(app, 'Merge');
    await expect(row(app, 'Theirs')).toBeVisible();
    await save(app);
    expect(read(path)).toBe(boat('Mine', 'Theirs'));
    await expect(app.page.locator('.note')).toBeHidden();
  });

  await test.step('keep mine', async () => {
    await rename(app, 'Mine', 'Kept');
    writeFileSync(path, boat('Mine', 'Dropped'));
    await choose(app, 'Not now');
    await expect(bar(app)).toBeHidden();
    await app.menu('save');
    await choose(app, 'Keep Mine');
    await save(app);
    expect(read(path)).toBe(boat('Kept', 'Theirs'));
  });

  await test.step('reload, which Undo takes back', async () => {
    await rename(app, 'Kept', 'Regretted');
    writeFileSync(path, boat('Fresh', 'Hull'));
    await choose(app, 'Reload');
    await expect(row(app, 'Fresh')).toBeVisible();
    await expect(app.tabs).toHaveAccessibleName('boat.dae');
    await app.menu('undo');
    await expect(row(app, 'Regretted')).toBeVisible();
  });

  await test.step('a conflict is settled in the Compare panel', async () => {
    writeFileSync(path, boat('Rival', 'Hull'));
    await choose(app, 'Merge');
    await app.panel('compare').getByRole('listitem').getByText('Theirs', { exact: true }).first().click();
    await app.panel('compare').getByRole('button', { name: 'Merge', exact: true }).click();
    await expect(app.panel('compare')).toContainText('No other version is open');
    await save(app);
    expect(read(path)).toBe(boat('Rival', 'Theirs'));
  });
  expect(await app.dialogs()).toMatchObject([{ message: expect.stringContaining('Another program') }]);
});

test('an archive and a Dagor asset reload and merge too', async ({ launch, write }) => {
  const archive = (a, b, note) => zipSync({ 'boat.dae': Buffer.from(boat(a, b)), 'note.txt': Buffer.from(note) });
  const path = write('boat.zae', archive('Sail', 'Hull', 'one'));
  const app = await launch(path);
  await expect(row(app, 'Sail')).toBeVisible();
  writeFileSync(path, archive('Jib', 'Hull', 'two'));
  await rename(app, 'Jib', 'Mine');
  writeFileSync(path, archive('Rival', 'Theirs', 'three'));
  await app.answer('Mine');
  await choose(app, 'Merge');
  await expect(row(app, 'Theirs')).toBeVisible();
  await save(app);
  const members = unzipSync(readFileSync(path));
  expect([members['boat.dae'], members['note.txt']].map((bytes) => strFromU8(bytes))).toEqual([
    boat('Mine', 'Theirs'),
    'three',
  ]);

  const model = write('bench.dag', bench());
  const collide = (name) =>
    execFileSync(process.execPath, ['bin/daedal.cjs', 'collide', model, '--type', 'box', '--name', name]);
  const node = (name) => app.panel('collision').getByRole('treeitem', { name: `[trace][phys]${name}` });
  await app.answer([model]);
  await app.menu('open');
  await expect(node('left leg_dm')).toBeVisible();
  collide('first');
  await node('first').click();
  await app.menu('delete');
  await expect(node('first')).toBeHidden();
  collide('second');
  await choose(app, 'Merge');
  await expect(node('second')).toBeVisible();
  await save(app);
  expect(read(model.replace('.dag', '_collision.collision.blk')).match(/first|second/g)).toEqual(['second']);
  await expect(app.tabs).toHaveText(['boat.zae', 'bench.dag']);
});
