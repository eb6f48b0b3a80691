import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { effect, instance, material, node, studio } from '../unit/support/collada.js';
import { expect, test } from './app.js';

const read = (path) => readFileSync(path, 'utf8');
const remodelled = (text) => text.replace('0 0 0 1 0 3 0 2 0', '0 0 0 5 0 3 0 2 0');

async function start(launch, path) {
  const app = await launch(path);
  await app.opened();
  await app.menu('panel-ownership');
  return { app, panel: app.panel('ownership') };
}

const asset = (panel, name, kind = 'Node') => panel.getByRole('option', { name: `${kind} ${name}`, exact: true });

async function take({ app, panel }, name) {
  await asset(panel, name).click();
  await app.answer('Transfer');
  await panel.getByRole('button', { name: 'Take' }).click();
  await expect(panel.getByRole('list', { name: 'History' })).toContainText('Taken from Maya');
}

async function save(app) {
  await expect(app.tabs).toHaveAccessibleName(/unsaved/);
  await app.menu('save');
  await expect(app.tabs).toHaveAccessibleName('model.dae');
}

test('assets are handed over with a warning, coloured by owner, extracted and given back', async ({
  launch,
  write,
  folder,
}) => {
  const { app, panel } = await start(launch, write('model.dae', studio()));
  const handOver = async (answer) => {
    await app.answer(answer);
    await panel.getByRole('combobox', { name: 'New owner' }).fill('ZBrush');
    await app.page.keyboard.press('Enter');
  };
  await asset(panel, 'box', 'Geometry').click();
  await asset(panel, 'lid').click({ modifiers: ['ControlOrMeta'] });

  await handOver('Cancel');
  await expect
    .poll(() => app.dialogs())
    .toMatchObject([
      {
        message: 'Transfer 2 assets to ZBrush?',
        detail: expect.stringContaining("Maya's exports of model.dae will no longer update"),
      },
    ]);
  await expect(app.tabs).toHaveAccessibleName('model.dae');
  await handOver('Transfer');
  await expect(panel.getByRole('option', { name: /ZBrush 2$/ })).toBeVisible();

  await panel.getByRole('button', { name: 'Colour by owner' }).click();
  await expect(app.page.getByRole('region', { name: 'Legend' }).getByRole('listitem')).toHaveText(['ZBrush', 'Maya']);

  await app.answer(join(folder, 'sculpt.dae'));
  await panel.getByRole('button', { name: 'Extract…' }).click();
  await expect.poll(() => existsSync(join(folder, 'sculpt.dae'))).toBe(true);
  expect(read(join(folder, 'sculpt.dae'))).toContain('<geometry id="triangle"');

  await app.answer('Transfer');
  await panel.getByRole('button', { name: 'Give Back to Maya' }).click();
  await expect(app.page.getByRole('region', { name: 'Legend' }).getByRole('listitem')).toHaveText(['Maya']);
});

test('an update is previewed, asks about a loss, accepts one change, and is one undo step', async ({
  launch,
  write,
}) => {
  const path = write('model.dae', studio().replace(node('shelf'), node('shelf', instance('#triangle', '#blue'))));
  const next = studio({ effects: effect('red'), materials: material('red') }).replace(
    node('shelf'),
    node('shelf') + node('cart', '<scale>2 2 2</scale>'),
  );
  const exported = write('export.dae', remodelled(next).replace('1.0 2.50', '7 7'));
  const window = await start(launch, path);
  const { app } = window;
  await take(window, 'box');
  await take(window, 'shelf');
  await save(app);
  const before = read(path);

  await app.answer([exported]);
  await app.menu('update');
  const dialog = app.page.getByRole('dialog', { name: 'Update from export.dae' });
  await expect(dialog.getByRole('listitem')).toContainText([
    /^Ignored/,
    /box.*transform/,
    /shelf/,
    /^Updated/,
    /Geometry.*shelf.*mesh/,
    /^Added/,
    /cart/,
  ]);
  await expect(dialog.getByRole('button', { name: 'Update', exact: true })).toBeDisabled();
  await dialog.getByRole('button', { name: /no longer has the material "blue"/ }).click();
  await app.page.getByRole('option', { name: /^Keep it/ }).click();
  await dialog.getByRole('checkbox', { name: 'Accept box' }).check();
  await dialog.getByRole('button', { name: 'Update', exact: true }).click();
  await save(app);
  for (const part of ['0 0 0 5 0 3', '7 7 3e0', 'target="#blue"', '<material id="blue"', 'id="cart"'])
    expect(read(path)).toContain(part);

  expect(await app.menuItem('undo')).toMatchObject({ label: 'Undo Update from export.dae' });
  await app.menu('undo');
  await save(app);
  expect(read(path)).toBe(before);
});

test('an overwrite is noticed while the file is open, and at the next open', async ({ launch, write }) => {
  const path = write('model.dae', studio());
  const window = await start(launch, path);
  await take(window, 'box');
  await save(window.app);
  const tweaked = read(path);
  async function bringBack(app) {
    await app.page
      .getByRole('alert', { name: 'Overwritten' })
      .getByRole('button', { name: 'Bring Them Back…' })
      .click();
    await app.page.getByRole('dialog').getByRole('button', { name: 'Bring Back' }).click();
    await save(app);
    await expect(app.page.getByRole('alert', { name: 'Overwritten' })).toBeHidden();
  }

  writeFileSync(path, remodelled(studio()));
  await bringBack(window.app);
  expect(read(path)).toBe(remodelled(tweaked));
  await window.app.exit();

  writeFileSync(path, studio());
  const app = await launch(path);
  await app.opened();
  await bringBack(app);
  expect(read(path)).toBe(tweaked);
});
