import { png } from '../e2e/library.js';
import { smallScene } from '../e2e/small-scene.js';
import { expect, test } from './installed.js';

test('the window adds to a library, and shows the thumbnail and the in-game texture', async ({ daedal, write }) => {
  write('boat.dae', smallScene());
  daedal.json('library', 'init');
  write('textures/moss.png', png([0, 200, 0]));
  const app = await daedal.open('boat.dae');
  await app.command('library');
  const panel = app.panel('library');
  await panel.getByRole('treeitem', { name: 'My changes' }).click();
  await panel.getByRole('searchbox').fill('textures/moss');
  await panel.getByRole('option', { name: 'moss.png' }).click();
  await panel.getByRole('button', { name: 'Add…' }).click();
  await app.page.getByRole('textbox', { name: 'Comment' }).fill('Moss');
  await app.page.getByRole('dialog').getByRole('button', { name: 'Add' }).click();
  await expect(panel.getByRole('group', { name: 'Details' }).locator('img')).toBeVisible();
  await panel.getByRole('tab', { name: 'In game' }).click();
  await expect(panel.locator('figcaption')).toHaveText('16 × 16');
});
