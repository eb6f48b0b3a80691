import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { noise } from '../library/support/noise.js';
import { studio } from '../unit/support/collada.js';
import { expect } from './app.js';
import { seriousFlaws } from './axe.js';
import { png, test } from './library.js';
import { rename, row, smallScene } from './small-scene.js';

test('one artist makes a library, and a crash loses neither an edit nor the lock', async ({ person }) => {
  const ann = person('ann');
  ann.write('../downloads/bark.png', png([120, 80, 40]));
  const image =
    '<library_images><image id="bark"><init_from>../downloads/bark.png</init_from></image></library_images>';
  ann.write('boat.dae', smallScene().replace('<library_geometries>', `${image}$&`));
  let window = await ann.launch();

  await window.press('Library', window.page.locator('.start'));
  await window.panel.getByText('The asset library').waitFor();
  expect(await seriousFlaws(window.page)).toEqual([]);
  await window.app.answer([ann.at()]);
  await window.press('Make a Library…', window.panel);
  await window.press('Add the 1 File in This Folder…', window.panel);
  await expect(window.dialog).toContainText('This takes 1 file from outside the working folder');
  await expect(window.dialog).toContainText(`from ${ann.at('../downloads/bark.png')}`);
  expect(existsSync(ann.at('textures/bark.png'))).toBe(false);
  await window.comment('A boat');
  await expect(window.tiles.locator('img')).toHaveCount(2);
  expect(ann.read('boat.dae')).toContain('<init_from>textures/bark.png<');

  await window.tile('boat.dae').click();
  await window.page.keyboard.press('Enter');
  await expect(window.bar).toContainText('boat.dae is not checked out');
  await window.app.menu('library-check-out');
  await expect(window.bar).toContainText('checked out by you');
  await window.app.menu('layout-inspect');
  await rename(window.app, 'Sail', 'Jib');
  await window.app.crash();

  window = await ann.launch();
  const { app, bar, dialog } = window;
  await expect(app.tabs).toHaveAccessibleName(/boat.dae, unsaved/);
  await expect(bar).toContainText('checked out by you');
  await app.answer('Save');
  await app.menu('library-check-in');
  await expect(dialog).toContainText('node Jib: renamed from Sail');
  expect(await seriousFlaws(window.page)).toEqual([]);
  await dialog.getByRole('textbox', { name: 'Comment' }).fill('Call it a jib');
  await window.page.keyboard.press('ControlOrMeta+Enter');
  await expect(window.note.filter({ hasText: 'Checked in boat.dae as revision 2.' })).toBeVisible();
  expect(ann.isWritable('boat.dae')).toBe(false);

  await app.menu('library-history');
  await window.press('Compare with revision 1', window.details);
  await expect(app.panel('compare')).toContainText('renamed from Sail');
  await window.press('Restore revision 1', window.details);
  await expect(window.tile('boat.dae')).toHaveAccessibleName('boat.dae, checked out by you, modified');
  await app.menu('layout-inspect');
  await rename(app, 'Sail', 'Rag');
  await window.press('Revert…', bar);
  await window.press('Revert');
  await expect(row(app, 'Jib')).toBeVisible();
  await expect(app.tabs).toHaveAccessibleName('boat.dae');
  await expect(bar).toContainText('is not checked out');
});

test('a stale copy is merged conflict by conflict, and an overwriting export is turned into an update', async ({
  person,
}) => {
  const [ann, bob] = [person('ann'), person('bob')];
  const model = ann.write('model.dae', studio());
  ann.write('boat.dae', smallScene());
  execFileSync(process.execPath, [resolve('bin/daedal.cjs'), 'set', model, 'box/rotateY.ANGLE', '45', '--take'], {
    stdio: 'pipe',
  });
  await ann.run('init');
  await ann.run('add', '.', '-m', 'First', '--no-process');
  await bob.run('init', '--db', ann.at('.daedal/library.sqlite'));
  await bob.run('checkout', 'boat.dae');
  bob.write('boat.dae', smallScene('Spinnaker').replace('100 0 0 0 0 100', '100 0 0 0 0 300'));
  await bob.run('checkin', '-m', 'Taller', '--no-process');

  const window = await ann.launch(ann.at('boat.dae'));
  const { app, bar, dialog } = window;
  await expect(bar).toContainText('is out of date');
  await rename(app, 'Sail', 'Jib');
  await app.answer('Save');
  await window.press('Get Latest', bar);
  await expect(bar.getByRole('button', { name: 'Merge…' })).toBeVisible();
  expect(ann.read('boat.dae')).toContain('name="Jib"');
  await app.menu('library-check-in');
  await window.comment('Mine');
  await expect(dialog).toContainText('The library has a newer revision of boat.dae');
  await window.press('Merge');
  await expect(dialog).toContainText('1 conflict to settle');
  await expect(dialog.getByRole('button', { name: 'Merge' })).toBeDisabled();
  expect(await seriousFlaws(window.page)).toEqual([]);
  await window.press(/^Mine/);
  await window.press('Merge');
  await expect(dialog.getByRole('textbox', { name: 'Comment' })).toHaveValue('Mine');
  await window.press('Check In 1 File');
  await expect(bar).toContainText('is not checked out');
  await expect(dialog).toBeHidden();
  await bob.run('sync');
  expect(bob.read('boat.dae')).toMatch(/0 0 300[^]*name="Jib"/);

  await app.menu('close-tab');
  await ann.run('checkout', 'model.dae');
  ann.write('model.dae', studio().replace('0 0 0 1 0 3 0 2 0', '0 0 0 5 0 3 0 2 0'));
  await app.menu('library-check-in');
  await window.comment('New export');
  await expect(dialog).toContainText('model.dae drops the ownership records of the node');
  await window.press('Update from Export…');
  await window.press('Bring Back');
  await expect(app.tabs).toHaveAccessibleName('model.dae, unsaved');
  await app.answer('Save');
  await window.press('Check In…', bar);
  await window.press('Check In 1 File');
  await expect(bar).toContainText('is not checked out');
  await bob.run('sync');
  expect(bob.read('model.dae')).toMatch(/0 0 0 5 0 3 0 2 0[^]*0 1 0 45</);
});

test('a long job shows how far it is, also with its dialog hidden, and can be stopped', async ({ person }) => {
  const ann = person('ann');
  for (const name of ['gravel', 'sand', 'grit']) ann.write(`${name}.png`, noise(2048));
  await ann.run('init');
  const window = await ann.launch();
  const { page, dialog } = window;
  await window.app.menu('library');
  await window.press('Add the 3 Files in This Folder…', window.panel);
  await window.comment('Ground');
  const making = { name: 'Making thumbnails and in-game versions' };
  await expect(dialog.getByRole('progressbar', making)).toBeVisible();
  await window.press('Hide');
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('progressbar', making)).toBeVisible();
  await window.press('Stop', page);
  await expect(window.note.filter({ hasText: 'You stopped it.' })).toContainText('as revision 1');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect(window.tiles).toHaveCount(3);
});

test('several assets move in one check-in', async ({ person }) => {
  const ann = person('ann');
  for (const name of ['a', 'b']) ann.write(`${name}.txt`, name);
  await ann.run('init');
  await ann.run('add', '.', '-m', 'First');
  const window = await ann.launch();
  await window.app.menu('library');
  await window.tile('a.txt').click();
  await window.page.keyboard.press('ControlOrMeta+a');
  await window.page.keyboard.press('F2');
  await window.dialog.getByRole('textbox', { name: 'To the folder' }).fill('words');
  await window.press('Move');
  await expect(window.note).toContainText('Moved a.txt and 1 more to words as revision 2.');
  expect([ann.read('words/a.txt'), ann.read('words/b.txt')]).toEqual(['a', 'b']);
});
