import { expect } from './app.js';
import { room, test } from './panels.js';

test('a problem leads to its node and its line', async ({ open }) => {
  const { app, text, properties, row } = await open();
  await app.menu('panel-problems');
  const problems = app.panel('problems');
  await expect(problems.getByRole('option', { name: /lost\.png/ })).toBeVisible();
  await problems.getByRole('searchbox').fill('nowhere');
  const line = text.split('\n').findIndex((each) => each.includes('#nowhere')) + 1;
  await expect(problems.getByRole('option')).toContainText(`room.dae:${line}`);

  await problems.getByRole('option').click();
  await expect(row('<b>Ghost')).toHaveAttribute('aria-selected', 'true');
  await expect(properties.locator(`[data-line="${line}"]`)).toHaveText('<instance_geometry url="#nowhere"/>');

  for (const filter of await problems.getByRole('button', { pressed: true }).elementHandles()) await filter.click();
  await expect(problems).toContainText('No problem matches');
});

test('the contents list what is not drawn, and count users', async ({ open }) => {
  const { app, properties } = await open();
  await app.menu('panel-contents');
  const contents = app.panel('contents');
  await expect(contents.getByRole('treeitem', { name: 'Triangle' })).toContainText('2 users');
  await contents.getByRole('searchbox').fill('rubber');
  await contents.getByRole('treeitem', { name: 'Rubber' }).click();
  await expect(properties.getByRole('region', { name: 'XML text' })).toContainText('<physics_material id="rubber"');
});

test('problems are fixed, come back with undo, and follow the destination', async ({ open }) => {
  const sound = room({ nodes: '<node id="Top" name="Top"><translate>1.5 0 0</translate></node>' });
  const { app, page, save } = await open(sound.replace('count="9"', 'count="12"').replace('1.5 0 0', '1,5 0 0'));
  await app.menu('panel-problems');
  const problems = app.panel('problems');
  const problem = (name) => problems.getByRole('option', { name });
  // The scene does not use this mesh, so only validation reads it.
  await problem(/says that it has 12 values/)
    .getByText('Fix', { exact: true })
    .click();
  await expect(problem(/12 values/)).toHaveCount(0);
  await expect(problem(/decimal comma/)).toHaveCount(1);
  await app.menu('undo');
  await expect(problem(/12 values/)).toBeVisible();

  await problems.getByRole('button', { name: /Destination/ }).click();
  await page.getByRole('option', { name: 'Gazebo' }).click();
  await expect(problem(/Gazebo takes Z as up/)).toBeVisible();

  await problems.getByRole('button', { name: 'Fix all' }).click();
  await expect(problems.getByRole('button', { name: 'Fix all' })).toBeDisabled();
  expect(await save()).toBe(sound);
});
