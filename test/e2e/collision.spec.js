import { readFileSync } from 'node:fs';
import { dae, instance, node } from '../unit/support/collada.js';
import { block, yard } from '../unit/support/yard.js';
import { expect, test } from './app.js';
import { Canvas } from './canvas.js';

/** The theme's colour of X, which a box's handles along X have. */
const HANDLE = [229, 96, 90];

async function collisionOf(app) {
  await app.opened();
  const canvas = await Canvas.facing(app);
  await app.menu('panel-collision');
  const panel = app.panel('collision');
  const button = (name) => panel.getByRole('button', { name, exact: true });
  const built = () => expect(panel.locator('footer[aria-busy]')).toHaveAttribute('aria-busy', 'false');
  return {
    canvas,
    panel,
    button,
    built,
    row: (name) => panel.getByRole('treeitem').filter({ has: app.page.getByText(name, { exact: true }) }),
    rows: () => panel.getByRole('treeitem').locator('.ui-clip').allTextContents(),
    figure: (label) => panel.getByLabel('Figures').locator('div', { hasText: label }).locator('dd'),
    field: (name) => panel.getByRole('spinbutton', { name, exact: true }),
    async pick(label, option) {
      await panel.getByRole('group', { name: label, exact: true }).getByRole('button').first().click();
      await app.page.getByRole('option', { name: option, exact: true }).click();
      // While the list is open, nothing behind it has a role.
      await expect(panel.getByRole('group', { name: label, exact: true }).getByRole('button').first()).toHaveText(
        option,
      );
    },
    async type(name, value, role = 'spinbutton') {
      const field = panel.getByRole(role, { name, exact: true });
      await field.focus();
      await field.fill(String(value));
      await field.press('Enter');
    },
    /** Of the viewport: the grey model and ground have no colour. */
    async coloured() {
      const { data } = await app.pixels(canvas.element);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        const [r, g, b] = data.subarray(at, at + 3);
        if (Math.max(r, g, b) - Math.min(r, g, b) > 40) count++;
      }
      return count;
    },
    async save() {
      await expect.poll(() => app.title()).toMatch(/^●/);
      await app.menu('save');
      await expect.poll(() => app.title()).not.toMatch(/^●/);
    },
  };
}

test('builds a k-DOP and a decomposition, saves, reopens, edits and deletes them', async ({ launch, write }) => {
  test.slow();
  const path = write('yard.dae', yard());
  let app = await launch(path);
  let ui = await collisionOf(app);
  const plain = await ui.coloured();

  await ui.row('[trace][phys]crate').click();
  await ui.button('New Node').click();
  await ui.pick('Type', 'k-DOP');
  await ui.pick('Preset', '6 planes');
  await expect(ui.figure('Volume')).toHaveText('6 m³, 100% of the mesh');
  await ui.panel.getByRole('slider', { name: 'Rotation Y' }).press('PageUp');
  await expect(ui.field('Rotation Y')).toHaveValue('36');
  await expect(ui.figure('Volume')).not.toContainText('100%');
  await ui.button('Best Rotation').click();
  await expect(ui.figure('Volume')).toContainText('100%');
  await ui.pick('Preset', '26 planes');
  await ui.type('Rotation Y', 20);
  await ui.pick('Show as', 'Directions');
  await ui.type('Name', 'cage', 'textbox');
  await ui.panel.getByText('Trace', { exact: true }).click();
  await ui.button('Add').click();
  await expect.poll(ui.rows).toEqual(['[phys]cage', 'crate', '[trace][phys]low', '[trace][phys]high']);
  await expect.poll(ui.coloured).toBeGreaterThan(plain + 2000);

  // The view spans x from 0 to 6 and y from 0 to 6, so the stack is to the right of the middle.
  const { x, y, width, height } = await ui.canvas.element.boundingBox();
  const at = (up) => [x + width / 2 + 0.27 * Math.min(width, height), y + height / 2 - up * Math.min(width, height)];
  await ui.button('New Node').click();
  await app.page.mouse.click(...at(-0.22));
  await app.page.keyboard.down('Control');
  await app.page.mouse.click(...at(0.22));
  await app.page.keyboard.up('Control');
  await expect(ui.panel.getByRole('treeitem', { checked: true })).toHaveText([/low/, /high/]);
  await ui.built();
  const shrink = await ui.field('Shrink').boundingBox();
  await ui.type('Shrink', 3);
  await expect(ui.panel.getByRole('alert')).toContainText('Lower Shrink');
  expect(await ui.field('Shrink').boundingBox()).toEqual(shrink);
  await expect(ui.button('Add')).toBeDisabled();
  await ui.pick('Type', 'V-HACD');
  await ui.type('Resolution', 1_000_000);
  await ui.button('Cancel').click();
  await expect(ui.button('Build Preview')).toBeVisible();
  await ui.type('Resolution', 10_000);
  await ui.type('Hulls', 1);
  await ui.built();
  // Its WebAssembly has run in a worker, under the page's content policy.
  await expect(ui.figure('Hulls')).toHaveText('1');
  await ui.pick('Type', 'Convex fit');
  await ui.type('Hulls', 2);
  await ui.built();
  await expect(ui.figure('Hulls')).toHaveText('2');
  await ui.type('Name', 'cage', 'textbox');
  await expect(ui.panel.getByRole('alert')).toContainText('is taken');
  await ui.type('Name', 'parts', 'textbox');
  await ui.button('Add').click();
  const both = ['[phys]cage', 'crate', '[trace][phys]parts', 'low', 'high'];
  await expect.poll(ui.rows).toEqual(both);
  await ui.save();
  expect(await app.dialogs()).toEqual([]);
  await app.exit();

  app = await launch(path);
  ui = await collisionOf(app);
  await expect.poll(ui.rows).toEqual(both);
  await expect.poll(ui.coloured).toBeGreaterThan(plain + 4000);
  await ui.row('[phys]cage').dblclick();
  await expect(ui.field('Rotation Y')).toHaveValue('20');
  await ui.pick('Preset', 'Fixed Y axis');
  await ui.type('Segments', 5);
  await expect(ui.figure('Vertices')).toHaveText('10');
  await ui.button('Apply').click();
  await expect.poll(ui.rows).toEqual(both);
  await ui.row('[trace][phys]parts').click();
  await ui.button('Edit').click();
  await ui.type('Hulls', 1);
  await expect(ui.figure('Hulls')).toHaveText('1');
  await ui.button('Apply').click();
  await expect(ui.panel.getByRole('region', { name: 'parts' })).toContainText('1 shape');
  await ui.save();
  expect(readFileSync(path, 'utf8').match(/<convex_mesh>/g)).toHaveLength(2);
  expect(readFileSync(path, 'utf8')).toContain('preset="y" segments="5"');

  await ui.button('Delete').click();
  await expect(ui.row('[trace][phys]parts')).toBeHidden();
  await ui.row('[phys]cage').click();
  await app.page.keyboard.press('Delete');
  await expect.poll(ui.rows).toEqual(['[trace][phys]crate', '[trace][phys]low', '[trace][phys]high']);
  await expect.poll(ui.coloured).toBeLessThan(plain + 500);
  await ui.save();
  expect([readFileSync(path, 'utf8'), await app.dialogs()]).toEqual([yard(), []]);
});

test('a box keeps its dragged size through a rebuild, shows alone and is exported', async ({ launch, write }) => {
  const scene = node('crate', '<translate sid="move">0 0 0</translate>', instance('#block'));
  const app = await launch(write('crate.dae', dae({ geometries: block(), scene })));
  const ui = await collisionOf(app);
  await app.menu('add-collision');
  await ui.pick('Type', 'Box');
  await expect(ui.field('Size X')).toHaveValue('1');
  await expect.poll(async () => (await ui.canvas.find(HANDLE, 6)).width).toBeGreaterThan(40);
  const handles = await ui.canvas.find(HANDLE, 6);
  const metre = handles.width - 9;
  await ui.canvas.drag({ x: handles.x + metre / 2, y: handles.y }, { x: metre, y: 0 });
  await expect.poll(async () => Number(await ui.field('Size X').inputValue())).toBeCloseTo(2, 0);
  await ui.type('Size X', 2.5);
  await expect(ui.figure('Volume')).toContainText('15 m³');
  await ui.button('Add').click();

  await ui.row('crate').click();
  await app.menu('panel-properties');
  const move = app.panel('properties').getByRole('spinbutton').first();
  await move.focus();
  await move.fill('0.3');
  await move.press('Enter');
  await app.menu('panel-collision');
  await expect(ui.row('[trace][phys]model_box')).toContainText('stale');
  await ui.button('Rebuild 1 Stale').click();
  await expect(ui.row('[trace][phys]model_box')).not.toContainText('stale');

  await ui.button('Show Collision Only').click();
  await expect(app.panel('viewport').getByRole('region', { name: 'Legend' })).toHaveText('Collision only');
  const out = write('out.dae', '');
  await app.answer(out);
  await app.menu('export-collision-unreal');
  await expect(ui.panel.getByRole('status')).toContainText('Wrote out.dae, with 1 named shape');
  expect(readFileSync(out, 'utf8')).toContain('name="UBX_crate_00"');
  await ui.row('[trace][phys]model_box').dblclick();
  await expect(ui.field('Size X')).toHaveValue('2.5');

  await test.step('closing asks about changes that are not applied, and Delete spares their sources', async () => {
    await ui.type('Size X', 3);
    await app.menu('delete');
    await app.menu('close-tab');
    await expect
      .poll(async () => (await app.dialogs()).at(-1).message)
      .toBe('Discard the changes to the collision node?');
    await ui.button('Discard').click();
    await expect.poll(ui.rows).toEqual(['[trace][phys]model_box', 'crate']);
  });

  await test.step('a click chooses the node, the next its mesh, and Delete takes the node alone', async () => {
    await ui.button('Show Collision Only').click();
    await ui.row('crate').click();
    const chosen = ui.panel.getByRole('treeitem', { selected: true });
    for (const name of [/model_box/, /crate/, /model_box/]) {
      await ui.canvas.element.click();
      await expect(chosen).toHaveText([name]);
    }
    await app.page.keyboard.press('Delete');
    await expect.poll(ui.rows).toEqual(['[trace][phys]crate']);
  });

  await ui.button('New Node').click();
  await ui.built();
  await app.answer('Discard', 'Don');
  await app.menu('close-tab');
  await expect(app.tabs).toHaveCount(0);
  expect((await app.dialogs()).at(-2).message).toBe('Discard the new collision node?');
});
