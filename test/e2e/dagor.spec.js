import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bench } from '../unit/support/dag.js';
import { expect, test } from './app.js';
import { Canvas } from './canvas.js';

const RULE = `virtual_res_blk{
  find:t="^(.*)\\.lod02\\.dag$"; name:t="$1_collision"; className:t="collision"
  contents{ collapseAndOptimize:b=yes }
}`;

test('a .dag gets a collision node, which is saved beside it, opened again and changed', async ({
  launch,
  write,
  folder,
}) => {
  write('application.blk', '');
  write('game/config/physmat.blk', 'PhysMats{ default{} oak{} }');
  write('art/.folder.blk', RULE);
  const model = write('art/bench.lod02.dag', bench());
  const blk = join(folder, 'art/bench_collision.collision.blk');
  const app = await launch(model);
  const { page } = app;
  const panel = app.panel('collision');
  const row = (name) => panel.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) });
  const press = (name) => panel.getByRole('button', { name, exact: true }).click();
  async function save() {
    await expect.poll(() => app.title()).toMatch(/^●/);
    await page.keyboard.press('Control+s');
    await expect.poll(() => app.title()).not.toMatch(/^●/);
    return readFileSync(blk, 'utf8');
  }

  await row('[trace][phys]left leg_dm').click();
  await row('[phys]right_leg').click({ modifiers: ['Control'] });
  await press('New Node');
  await panel.getByRole('textbox', { name: 'Name', exact: true }).fill('Legs');
  await page.keyboard.press('Enter');
  await panel.getByRole('button', { name: /Type/ }).click();
  await expect(page.getByRole('listbox', { name: 'Type' }).getByRole('option')).toHaveCount(6);
  await page.getByRole('option', { name: 'k-DOP' }).click();
  await press('Known Materials');
  await page.getByRole('menuitem', { name: 'oak' }).click();
  await press('Add');
  await expect(row('[trace][phys]legs')).toBeVisible();
  expect(existsSync(blk)).toBe(false);
  const text = await save();
  expect(text.replace(/\s+/g, ' ')).toMatch(
    /^collapseAndOptimize:b=yes name:t="bench.lod02.dag" nodes\{ legs\{ collision:t="kdop" phmat:t="oak" .* kdopPreset:i=3 .* refNodes\{ "left leg_dm"\{\} right_leg\{\} \} \} \} $/,
  );

  await test.step('a ray and a ball try it, and a drop on it opens a tab', async () => {
    await app.menu('panel-physics');
    const physics = app.panel('physics');
    await expect(physics.getByRole('treeitem', { name: 'legs' })).toBeVisible();
    await expect(physics.getByRole('button', { name: 'Add body' })).toHaveCount(0);
    const { element } = await Canvas.facing(app);
    await physics.getByRole('button', { name: 'Cast a ray' }).click();
    await element.click();
    await expect(physics.getByRole('status')).toHaveText('HitlegsMaterialoak');
    await physics.getByRole('button', { name: 'Drop a ball' }).click();
    await expect(physics.getByRole('timer')).not.toHaveText('0.00 s');
    await app.menu('panel-outliner');

    const { x, y } = await element.boundingBox();
    const input = await page.context().newCDPSession(page);
    const data = { items: [], files: [write('art/other.dag', bench())], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await input.send('Input.dispatchDragEvent', { type, x: x + 50, y: y + 50, data });
    }
    await expect(app.tabs).toHaveText(['bench.lod02.dag', 'other.dag']);
    await app.opened();
    await app.menu('close-tab');
    await expect(app.tabs).toHaveCount(1);
  });

  await app.menu('close-tab');
  await expect(app.tabs).toHaveCount(0);
  const annotated = text.replace('legs{', 'legs{ // sturdy\r\n    reviewer:t="Ann"');
  write('art/bench_collision.collision.blk', annotated);
  await page.getByRole('region', { name: 'Recent files' }).getByRole('button', { name: 'bench.lod02.dag' }).click();
  await expect(row('[trace][phys]legs')).toContainText('k-DOP');
  await app.menu('close-tab');
  await expect(app.tabs).toHaveCount(0);
  await app.answer([blk]);
  await app.menu('open');
  await expect(row('[trace][phys]legs')).toContainText('k-DOP');
  expect(await app.title()).toBe('bench_collision.collision.blk – Daedal');
  await row('[trace][phys]legs').dblclick();
  await panel.getByText('Trace', { exact: true }).click();
  await press('Apply');
  expect(await save()).toBe(annotated.replace('isTraceable:b=yes', 'isTraceable:b=no'));

  await app.panel('outliner').getByRole('treeitem', { name: 'seat', exact: true }).click();
  await app.menu('delete');
  await expect(app.notices).toContainText('Save As');
  await app.answer(join(folder, 'bench.dae'));
  await app.menu('save-as');
  await expect.poll(() => app.title()).toBe('bench.dae – Daedal');
  expect(readFileSync(join(folder, 'bench.dae'), 'utf8')).toContain('<convex_mesh>');
  expect(readFileSync(model)).toEqual(bench());
});
