import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { png } from '../unit/support/materials.js';
import { expect, test } from './app.js';
import { room } from './panels.js';
import { row } from './small-scene.js';

test('each preference takes effect at once, and again at the next start', async ({ launch, write, folder }) => {
  const file = write('work/room.dae', room());
  const textures = dirname(dirname(write('elsewhere/maps/lost.png', png([0, 0, 200, 255], 2, 2))));
  const program = write('maya', '');
  const before = await launch(file);
  const press = (name) => before.page.getByRole('dialog').getByRole('button', { name }).click();
  async function choose(label, name) {
    await press(label);
    await before.page.getByRole('option', { name, exact: true }).click();
  }
  const lost = (app) => app.panel('references').getByRole('treeitem', { name: 'lost.png' });
  async function expectChosen(app) {
    await expect(app.page.locator('html')).toHaveAttribute('data-theme', 'light');
    await expect.poll(() => app.page.evaluate(() => globalThis.devicePixelRatio)).toBeCloseTo(0.8);
    await expect.poll(() => app.menuItem('navigation-blender')).toMatchObject({ checked: true });
    await expect.poll(() => app.menuItem('frame-cap-30')).toMatchObject({ checked: true });
    await expect(lost(app)).toContainText('Guessed');
    await row(app, 'Top').click();
    const x = app.panel('properties').getByRole('spinbutton', { name: 'move X' });
    await expect(x).toHaveValue('150');
    return x;
  }
  await before.opened();
  await before.menu('panel-references');
  await expect(lost(before)).toContainText('Missing');

  await before.page.keyboard.press('ControlOrMeta+,');
  await choose('Theme', 'Light');
  await choose('Units', 'Centimetres');
  await choose('Navigation', 'Blender');
  await choose('Frame rate cap', '30 fps');
  await before.answer([textures], [program]);
  await press('Add a Folder…');
  await expect(before.page.getByRole('dialog')).toContainText(textures);
  await press('Choose a program for Maya');
  await expect(before.page.getByRole('group', { name: 'Maya' })).toContainText(program);
  await choose('Interface scale', '80%');
  await press('Done');
  await expectChosen(before);
  await Promise.all([before.electron.waitForEvent('close'), before.menu('quit')]);
  expect(JSON.parse(readFileSync(`${folder}/user-data/preferences.json`, 'utf8')).toolPrograms).toEqual({
    Maya: program,
  });

  const app = await launch(file);
  await app.opened();
  const x = await expectChosen(app);
  await x.focus();
  await app.page.keyboard.type('225\n');
  await expect.poll(() => app.title()).toContain('●');
  await app.menu('save');
  await expect.poll(() => readFileSync(file, 'utf8')).toBe(room().replace('1.50 0.12', '2.25 0.12'));
});
