import { readFileSync } from 'node:fs';
import { at, body, box, node, use, withPhysics } from '../unit/shared/physics/scenes.js';
import { expect, test } from './app.js';
import { Canvas } from './canvas.js';
import { card, cardScene, RED } from './cards.js';

test('a hinge is made, simulated, dragged and reset, and the simulation leaves the file alone', async ({
  launch,
  write,
}) => {
  const path = write(
    'a.dae',
    cardScene([card('Sign', '0 0 0', 'red'), card('Low', '2 -1 0', 'green'), card('High', '2 1 0', 'green')]),
  );
  const app = await launch(path);
  const { page } = app;
  const canvas = await Canvas.facing(app);
  const start = await canvas.find(RED);
  await app.menu('panel-physics');
  const [panel, properties] = [app.panel('physics'), app.panel('properties')];
  const press = (name) => panel.getByRole('button', { name, exact: true }).click();
  const choose = async (menu, name) => {
    await press(menu);
    await page.getByRole('menuitem', { name, exact: true }).click();
  };
  const type = async (name, value) => {
    await properties.getByLabel(name, { exact: true }).and(page.locator('input')).click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type(`${value}\n`);
  };
  const timer = panel.getByRole('timer');
  const seconds = async () => parseFloat(await timer.textContent());
  const sign = () => canvas.find(RED);

  await test.step('a ray names the mesh of a file without physics', async () => {
    await expect(panel).toContainText('This file has no physics');
    await press('Cast a ray');
    await page.mouse.click(start.x, start.y);
    await expect(panel.getByRole('status')).toHaveText('HitSignMaterialdefault');
    await press('Cast a ray');
  });

  let saved;
  await test.step('a body and a hinge are added and edited', async () => {
    await page.mouse.click(start.x, start.y);
    await choose('Add body', 'Box');
    await expect(panel.getByRole('treeitem', { name: 'Sign dynamic box' })).toBeVisible();
    await choose('Add constraint', 'Hinge');
    await expect(properties).toContainText('The world');
    await type('Pivot X', -0.5);
    await expect.poll(() => app.menuItem('undo')).toMatchObject({ label: expect.stringContaining('position') });
    await type('Pivot rotation X', 0);
    await expect.poll(() => app.menuItem('undo')).toMatchObject({ label: expect.stringContaining('rotation') });
    await type('Z limits min', -30);
    await expect.poll(() => app.menuItem('undo')).toMatchObject({ label: expect.stringContaining('limits') });
    await app.menu('save');
    await expect.poll(() => (saved = readFileSync(path, 'utf8'))).toContain('<min>0 0 -30</min>');
    await app.opened();
    await panel.getByText('Shapes', { exact: true }).click();
  });

  // The middle of the sign, which is half its width from the pivot, as an angle.
  const angle = async () =>
    (Math.asin(Math.max(-1, Math.min((start.y - (await sign()).y) / (start.width / 2), 1))) * 180) / Math.PI;

  await test.step('it falls to its limit, and follows a drag', async () => {
    await press('One step');
    await expect(timer).toHaveText('0.02 s');
    await press('Simulate');
    await expect.poll(seconds).toBeGreaterThan(1);
    expect(Math.abs((await angle()) + 30)).toBeLessThan(4);
    await canvas.drag(await sign(), { x: -start.width / 10, y: -start.height / 2 }, { release: false });
    await expect.poll(angle).toBeGreaterThan(15);
    await page.mouse.up();
    await press('Drop a ball');
    await expect.poll(angle).toBeLessThan(-25);
  });

  await test.step('a reset and an undo each put it back', async () => {
    await press('Reset simulation');
    await expect.poll(async () => Math.abs(await angle())).toBeLessThan(2);
    expect(await app.title()).not.toContain('●');
    await press('Simulate');
    await expect.poll(angle).toBeLessThan(-25);
    await app.menu('undo');
    await expect(timer).toHaveText('0.00 s');
    await expect.poll(async () => Math.abs(await angle())).toBeLessThan(2);
    await expect.poll(() => page.workers().length).toBe(0);
    await app.menu('redo');
  });

  await test.step('Delete takes the constraint, and closing the tab ends the engine', async () => {
    await panel.getByRole('treeitem', { name: 'Sign_hinge' }).click();
    await page.keyboard.press('Delete');
    await expect(panel.getByRole('treeitem', { name: 'Sign_hinge' })).toHaveCount(0);
    await app.menu('undo');
    await expect(panel.getByRole('treeitem', { name: 'Sign_hinge' })).toHaveCount(1);
    await press('Simulate');
    await expect.poll(seconds).toBeGreaterThan(0);
    await app.menu('close-tab');
    await expect.poll(() => page.workers().length).toBe(0);
    await expect(app.notices).toHaveCount(0);
    expect(await app.dialogs()).toEqual([]);
    expect(readFileSync(path, 'utf8')).toBe(saved);
  });
});

test('Frame All takes in a body that has no mesh', async ({ launch, write }) => {
  const text = withPhysics({
    scene: node('far', at(90, 0, 0)),
    model: body('far', box('30 30 30') + at(50, 0, 0)),
    uses: use('far'),
  });
  const app = await launch(write('far.dae', text));
  await app.opened();
  await app.menu('panel-physics');
  await expect(app.panel('physics').getByRole('treeitem', { name: 'far' })).toBeVisible();
  const { element } = await Canvas.facing(app);
  await app.panel('physics').getByRole('button', { name: 'Cast a ray' }).click();
  await element.click();
  await expect(app.panel('physics').getByRole('status')).toContainText('far');
});
