import { readFileSync } from 'node:fs';
import { rename, row } from '../e2e/small-scene.js';
import { yard } from '../unit/support/yard.js';
import { expect, test } from './installed.js';

test('the window opens, edits and saves, and takes the files of a second start', async ({ daedal, write, sample }) => {
  // No tool owns it: the question about that is a native dialog, out of the page's reach.
  const original = yard({ tool: undefined });
  const path = write('my yard.dae', original);
  const app = await daedal.open('my yard.dae');
  const { page } = app;

  async function save() {
    await expect(app.tabs).toHaveAccessibleName('my yard.dae, unsaved');
    await page.keyboard.press('ControlOrMeta+s');
    await expect(app.tabs).toHaveAccessibleName('my yard.dae');
    return readFileSync(path, 'utf8');
  }

  await test.step('a save changes only what was edited', async () => {
    await rename(app, 'crate', 'chest');
    expect(await save()).toBe(original.replace('name="crate"', 'name="chest"'));
  });

  await test.step('a worker builds collision with WebAssembly', async () => {
    await app.command('panel-collision');
    const panel = app.panel('collision');
    await panel.getByText('[trace][phys]chest', { exact: true }).click();
    await panel.getByRole('button', { name: 'New Node', exact: true }).click();
    await panel.getByRole('group', { name: 'Type', exact: true }).getByRole('button').first().click();
    await page.getByRole('option', { name: /V-HACD/ }).click();
    await expect(panel.getByLabel('Figures')).toContainText('m³');
    await panel.getByRole('button', { name: 'Add', exact: true }).click();
    expect(await save()).toContain('vhacd');
  });

  await test.step('a second start hands its file over, and ends', async () => {
    const second = daedal.start([sample]);
    await expect.poll(() => second.exitCode).toBe(0);
    await expect(app.tabs).toHaveCount(2);
    await expect(row(app, 'Table_top')).toBeVisible();
  });

  await test.step('WebGL draws the oak of the table', async () => {
    const isOak = async () => {
      const { width, height, at } = await app.pixels(app.panel('viewport').locator('canvas').first());
      const [red, , blue] = at(width * 0.5, height * 0.53);
      return red > blue + 40;
    };
    await expect.poll(isOak).toBe(true);
    await page.screenshot({ path: test.info().outputPath('window.png') });
  });

  await page.keyboard.press('ControlOrMeta+q').catch(() => {});
  expect(await app.ended).toEqual([0, null]);
});
