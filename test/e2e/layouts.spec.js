import { readFileSync } from 'node:fs';
import { LAYOUTS } from '../../shared/layouts.ts';
import { expect, test } from './app.js';
import { movingScene } from './moving-scene.js';
import { row, smallScene } from './small-scene.js';

const titles = (app) => app.page.locator('.dv-tab');
const choice = (app, name) => app.page.getByRole('radiogroup', { name: 'Layout' }).getByRole('radio', { name });
const widthOf = async (app, panel) => Math.round((await app.panel(panel).boundingBox()).width);

test('the first screen is simple, and each layout keeps its own arrangement', async ({ launch, write }) => {
  write('user-data/preferences.json', '{"version": 1}');
  const file = write('boat.dae', smallScene());
  const before = await launch(file);
  await before.opened();
  await expect(choice(before, 'Inspect')).toBeChecked();
  await expect(titles(before)).toHaveText(['Outliner', 'Contents', 'Viewport', 'Properties', 'Ownership']);
  await row(before, 'Sail').click();

  for (const [at, { id, title, panels }] of LAYOUTS.entries()) {
    await before.page.keyboard.press(`ControlOrMeta+${at + 1}`);
    await expect(choice(before, title)).toBeChecked();
    await expect(titles(before)).toHaveCount(panels.length);
    await expect.poll(() => before.menuItem(`layout-${id}`)).toMatchObject({ checked: true });
  }

  await choice(before, 'Collision').click();
  await before.menu('panel-problems');
  await expect(before.panel('problems')).toBeVisible();
  await before.menu('layout-animation');
  await expect(before.panel('timeline')).toBeVisible();
  await expect(before.panel('problems')).toHaveCount(0);
  await expect(row(before, 'Sail')).toHaveAttribute('aria-selected', 'true');
  await Promise.all([before.electron.waitForEvent('close'), before.menu('quit')]);

  const app = await launch(file);
  await app.opened();
  await expect(app.panel('timeline')).toBeVisible();
  await choice(app, 'Collision').click();
  await expect(app.panel('problems')).toBeVisible();
  await app.menu('reset-layout');
  await expect(app.panel('problems')).toHaveCount(0);
  await expect(app.panel('collision')).toBeVisible();
});

test('the one layout of an earlier preferences file becomes Inspect', async ({ launch, write }) => {
  const leaf = (id, size) => ({ type: 'leaf', size, data: { id: `${size}`, views: [id], activeView: id } });
  const layout = JSON.stringify({
    grid: {
      root: { type: 'branch', size: 700, data: [leaf('viewport', 500), leaf('problems', 501)] },
      width: 1001,
      height: 700,
      orientation: 'HORIZONTAL',
    },
    panels: {
      viewport: { id: 'viewport', contentComponent: 'viewport', title: 'Viewport' },
      problems: { id: 'problems', contentComponent: 'problems', title: 'Problems' },
    },
  });
  const stored = write('user-data/preferences.json', JSON.stringify({ version: 1, view: { layout } }));
  const app = await launch(write('boat.dae', smallScene()));
  await app.opened();
  await expect(titles(app)).toHaveText(['Viewport', 'Problems']);
  await choice(app, 'Materials').click();
  await expect(app.panel('materials')).toBeVisible();
  await choice(app, 'Inspect').click();
  await expect(titles(app)).toHaveText(['Viewport', 'Problems']);
  expect(Math.abs((await widthOf(app, 'viewport')) - (await widthOf(app, 'problems')))).toBeLessThan(4);
  expect(JSON.parse(readFileSync(stored, 'utf8')).view.layouts.arrangements.inspect).toContain('problems');
});

test('the timeline comes with an animated file, and goes with it unless it was asked for', async ({
  launch,
  write,
}) => {
  const app = await launch(
    write('boat.dae', smallScene()),
    write('moving.dae', movingScene({ seconds: 1, metres: 1 })),
  );
  await expect(app.panel('timeline')).toBeVisible();
  await app.menu('previous-tab');
  await expect(titles(app).filter({ hasText: 'Timeline' })).toHaveCount(0);
  await app.menu('next-tab');
  await expect(app.panel('timeline')).toBeVisible();
  await app.menu('panel-timeline');
  await app.menu('previous-tab');
  await row(app, 'Sail').waitFor();
  await expect(app.panel('timeline')).toContainText('Nothing is animated yet');
});

test('the keyboard resizes and docks a panel', async ({ launch, write }) => {
  write('user-data/preferences.json', '{"version": 1}');
  const app = await launch(write('boat.dae', smallScene()));
  await app.opened();
  const { keyboard } = app.page;
  const placeOf = (title) => app.page.locator('.dv-groupview', { has: titles(app).filter({ hasText: title }) });
  async function run(words) {
    await keyboard.press('ControlOrMeta+k');
    await keyboard.type(words);
    await keyboard.press('Enter');
  }
  const width = await widthOf(app, 'outliner');
  await app.page.evaluate(() => document.activeElement.blur());
  await keyboard.press('F7');
  await keyboard.press('ControlOrMeta+Shift+ArrowRight');
  await keyboard.press('ControlOrMeta+Shift+ArrowRight');
  await expect.poll(() => widthOf(app, 'outliner')).toBe(width + 80);

  await run('Dock Above');
  await expect(app.panel('contents')).toBeVisible();
  const { y, height } = await app.panel('outliner').boundingBox();
  expect(y + height).toBeLessThan((await app.panel('contents').boundingBox()).y);
  await expect(app.panel('outliner').locator(':focus')).toHaveCount(1);
  await keyboard.press('ControlOrMeta+Shift+ArrowDown');
  await expect.poll(async () => (await app.panel('outliner').boundingBox()).height).toBe(height - 40);

  await run('Dock to the Right');
  await expect(placeOf('Viewport').locator('.dv-tab')).toHaveText(['Viewport', 'Outliner']);
});
