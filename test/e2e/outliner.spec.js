import { expect } from './app.js';
import { room, test } from './panels.js';

const namesOf = (rows) => () => rows.evaluateAll((all) => all.map((row) => row.ariaLabel.split(',')[0]));
const selectedIn = (outliner) => namesOf(outliner.getByRole('treeitem', { selected: true }));

test('the outliner selects by pointer and keys, searches, hides and changes scene', async ({ open }) => {
  const { app, page, outliner, properties, row } = await open();
  const selected = selectedIn(outliner);
  await expect(row('<b>Ghost')).toContainText('<b>Ghost #nowhere');
  await expect(row('Visitor').getByRole('img', { name: /Referenced from .*other\.dae/ })).toBeVisible();

  await row('Top').click();
  await row('Shelf').click({ modifiers: ['Shift'] });
  await row('Leg').click({ modifiers: ['ControlOrMeta'] });
  await expect.poll(selected).toEqual(['Top', 'Shelf']);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowLeft');
  await expect.poll(selected).toEqual(['Table']);
  await expect(properties.getByRole('textbox', { name: 'Name' })).toHaveValue('Table');
  await page.keyboard.press('ArrowLeft');
  await expect(row('Top')).toBeHidden();

  const search = outliner.getByRole('searchbox');
  await search.fill('LEG');
  await expect.poll(namesOf(outliner.getByRole('treeitem'))).toEqual(['Room', 'Table', 'Leg']);
  await row('Leg').click();
  await search.press('Escape');
  await expect(row('Top')).toBeVisible();

  const undrawn = namesOf(outliner.locator('[data-undrawn]'));
  await outliner.getByRole('button', { name: 'Hide Table' }).click();
  await outliner.getByRole('button', { name: 'Layers' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'props' }).click();
  await page.keyboard.press('Escape');
  await expect.poll(undrawn).toEqual(['Table', 'Top', 'Leg', 'Shelf']);
  await outliner.getByRole('button', { name: 'Show all' }).click();
  await row('Table').click({ button: 'right' });
  expect((await page.getByRole('menu').boundingBox()).width).toBeLessThan(400);
  await page.getByRole('menuitem', { name: 'Isolate' }).click();
  await expect.poll(undrawn).toEqual(['Shelf', 'Left', 'Chair', '<b>Ghost', 'Guest', 'Visitor']);

  await outliner.getByRole('button', { name: 'Scene' }).click();
  await page.getByRole('option', { name: 'Yard' }).click();
  await expect.poll(namesOf(outliner.getByRole('treeitem'))).toEqual(['Yard', 'Tree']);
  await expect.poll(undrawn).toEqual([]);
  expect(await app.menuItem('undo')).toMatchObject({ enabled: false });
});

test('renaming and deleting save those bytes alone', async ({ open }) => {
  const { app, page, text, outliner, row, save } = await open();
  await row('Shelf').dblclick();
  await page.keyboard.type('dropped');
  await page.keyboard.press('Escape');
  await page.keyboard.press('F2');
  await page.keyboard.type('Rack');
  await page.keyboard.press('Enter');
  await expect(outliner.getByRole('tree')).toBeFocused();
  const renamed = text.replace('name="Shelf"', 'name="Rack"');
  expect(await save()).toBe(renamed);

  await row('Table').click();
  await row('Leg').click({ modifiers: ['ControlOrMeta'] });
  await row('Chair').click({ modifiers: ['ControlOrMeta'] });
  await page.keyboard.press('Delete');
  expect(await save()).toBe(
    renamed.replace(/<node id="Table"[^]*?(?=<node id="Shelf")/, '').replace('<instance_node url="#Chair"/>', ''),
  );
  await app.menu('undo');
  expect(await save()).toBe(renamed);
});

test('nodes move by drag or by cut and paste, and copies are selected', async ({ open }) => {
  const { page, outliner, row, save } = await open();
  const selected = selectedIn(outliner);
  await row('Leg').dragTo(row('Shelf'));
  await expect(row('Shelf')).toHaveAttribute('aria-expanded', 'true');
  await expect.poll(selected).toEqual(['Leg']);
  expect(await save()).toMatch(/<node id="Shelf"[^>/]*>\s*<node id="Leg"/);

  await row('Top').click();
  await page.keyboard.press('ControlOrMeta+x');
  await page.keyboard.press('Home');
  await page.keyboard.press('ControlOrMeta+v');
  await expect(row('Top')).toHaveAttribute('aria-level', '2');
  await expect.poll(selected).toEqual(['Top']);

  await row('Chair').click();
  await page.keyboard.press('ControlOrMeta+d');
  await expect(row('Chair')).toHaveCount(2);
  await expect(row('Chair').last()).toHaveAttribute('aria-selected', 'true');
  expect((await save()).match(/<instance_node url="#Chair"/g)).toHaveLength(2);
});

test('a large scene mounts few rows, and scrolls to the selection', async ({ open }) => {
  const nodes = Array.from({ length: 20_000 }, (_, at) => `<node name="Item ${at}"/>`).join('');
  const { app, page, outliner, row } = await open(room({ nodes }));
  await app.menu('select-all');
  await expect(row('Item 19999')).toBeInViewport();
  expect(await outliner.getByRole('treeitem').count()).toBeLessThan(80);

  await app.menu('panel-contents');
  await app.menu('panel-outliner');
  await row('Item 19998').click();
  await page.keyboard.press('Home');
  await expect(row('Item 0')).toBeInViewport();
});
