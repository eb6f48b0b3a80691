import { expect } from './app.js';
import { test } from './panels.js';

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
