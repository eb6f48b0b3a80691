import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMANDS } from '../../shared/commands.ts';
import { expect, named, test } from './app.js';
import { seriousFlaws } from './axe.js';
import { movingScene } from './moving-scene.js';
import { row, smallScene } from './small-scene.js';

const PANELS = COMMANDS.flatMap(({ id }) => id.match(/^panel-(.+)/)?.[1] ?? []);

test('axe finds nothing serious in any panel or dialog, in either theme', async ({ launch, write, sample, folder }) => {
  test.slow();
  write('user-data/preferences.json', JSON.stringify({ version: 1, view: { theme: 'system' } }));
  const app = await launch();
  const { page } = app;
  const check = async (what) => expect.soft(await seriousFlaws(page), what).toEqual([]);
  const press = (name, within = page) => within.getByRole('button', { name }).first().click();
  async function checkOverlay(what, role = 'dialog') {
    await expect(page.getByRole(role).last()).toBeVisible();
    await check(what);
    await page.keyboard.press('Escape');
    await expect(page.getByRole(role)).toHaveCount(0);
  }
  async function show(panel) {
    await app.menu(`panel-${panel}`);
    await expect(app.panel(panel)).toContainText(/\w/);
    return app.panel(panel);
  }

  await check('the start screen');
  await app.answer([sample]);
  await app.menu('open');
  await app.opened();
  await app.menu('pause-drawing');
  await row(app, 'Table_top').click();
  await app.menu('isolate');
  for (const panel of PANELS) {
    await show(panel);
    await check(panel);
  }

  await (await show('materials')).getByRole('option', named('Blue_paint')).click();
  const properties = await show('properties');
  await press('Diffuse picker', properties);
  await checkOverlay('the colour picker');
  await app.panel('materials').getByRole('option', named('Oak')).click();
  await expect(properties).toContainText('oak.png');
  await check('a textured material');
  await show('outliner');
  await row(app, 'Pedestal').click({ button: 'right' });
  await checkOverlay('a context menu', 'menu');
  await press(/^Material of/, properties);
  await checkOverlay('the material picker');

  await show('tours');
  for (const command of ['save-viewpoint', 'view-top', 'save-viewpoint', 'make-tour', 'add-collision'])
    await app.menu(command);
  await expect(app.panel('collision').getByLabel('Figures')).toContainText('m³');
  await check('a tour and the collision editor');
  await press('Discard', app.panel('collision'));

  const other = write('sample/other.dae', readFileSync(sample, 'utf8').replace('28.5', '30'));
  await app.answer([other]);
  await app.menu('compare');
  await expect(app.panel('compare')).toContainText('changed');
  await press('Add a step', await show('pipeline'));
  await page.getByRole('option', { name: 'Weld' }).click();
  await press('Preview', app.panel('pipeline'));
  await app.panel('pipeline').getByRole('region', { name: 'Before and after' }).waitFor();
  await check('a comparison and a pipeline');

  await app.answer([other]);
  for (const command of ['update', 'embed', 'record', 'preferences', 'palette', 'export']) {
    await app.menu(command);
    await checkOverlay(command);
  }
  await app.answer(join(folder, 'print.stl'));
  await app.menu('export');
  await press('Export…');
  await page.getByRole('button', { name: 'Done' }).waitFor();
  await checkOverlay('the outcome of an export');

  const flawed = movingScene({ seconds: 1, metres: 1 }).replace('count="15"', 'count="18"');
  await app.answer([write('moving.dae', flawed)]);
  await app.menu('open');
  await expect(app.panel('timeline')).toContainText('Pyramid');
  await app.menu('pause-drawing');
  await expect((await show('problems')).getByRole('option').getByText('Fix', { exact: true })).toBeVisible();
  await check('problems');
  await press('Clips', await show('timeline'));
  await checkOverlay('the clips');
  await check('an animation');
  await app.menu('bake');
  await checkOverlay('a step');
});

test('a file is looked over, edited, saved and closed with the keyboard alone', async ({ launch, write }) => {
  write('user-data/preferences.json', '{"version": 1}');
  const [mast, sail] = ['Mast', 'Sail'].map((name) => write(`${name}.dae`, smallScene(name)));
  const app = await launch(mast, sail);
  const { page } = app;
  const { keyboard } = page;
  async function tabTo(target, key = 'Tab') {
    await target.waitFor();
    for (let presses = 0; presses < 60 && !(await target.evaluate((it) => it.matches(':focus'))); presses++)
      await keyboard.press(key);
    await expect(target).toBeFocused();
  }
  await row(app, 'Sail').waitFor();
  await app.opened();

  await keyboard.press('F7');
  await expect(app.panel('outliner').getByRole('tree')).toBeFocused();
  await keyboard.press('End');
  await expect(row(app, 'Sail')).toHaveAttribute('aria-selected', 'true');

  await keyboard.press('F7');
  const scene = app.panel('viewport').getByRole('img', { name: 'Scene' });
  await expect(scene).toBeFocused();
  await expect(scene).toHaveAttribute('aria-busy', 'false');
  const before = await scene.screenshot();
  await keyboard.press('ArrowLeft');
  await expect.poll(async () => before.equals(await scene.screenshot())).toBe(false);

  await keyboard.press('F7');
  await tabTo(app.panel('properties').getByRole('spinbutton', { name: 'Position Z' }));
  await keyboard.type('2*20\n');
  await expect.poll(() => app.title()).toContain('●');
  await keyboard.press('ControlOrMeta+s');
  await expect.poll(() => readFileSync(sail, 'utf8')).toMatch(/>0 0 40</);
  await expect.poll(() => app.title()).not.toContain('●');

  await tabTo(app.tabs.last(), 'Shift+Tab');
  await keyboard.press('ArrowLeft');
  await expect(app.tabs.first()).toBeFocused();
  await keyboard.press('Delete');
  await expect(app.tabs).toHaveText(['Sail.dae']);
});
