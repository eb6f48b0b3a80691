import { expect } from './app.js';
import { room, test } from './panels.js';

/** Presses on the middle of a control and moves right, without letting go. */
async function hold(page, control, pixels) {
  const { x, y, width, height } = await control.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + pixels, y + height / 2, { steps: 4 });
}

const axes = (properties) =>
  ['X', 'Y', 'Z'].map((axis) => properties.getByRole('spinbutton', { name: new RegExp(`${axis}$`) }));

test('a typed sum changes one number, and passing through a field changes nothing', async ({ open }) => {
  const { app, page, text, properties, row, save } = await open();
  await row('Top').click();
  const [x, y, z] = axes(properties);
  await expect(y).toHaveValue('0.123');
  await x.click();
  await page.keyboard.type('2 * (');
  await page.keyboard.press('Enter');
  await expect(x).toHaveAttribute('aria-invalid', 'true');
  await page.keyboard.type('1 + 0,5)');
  await page.keyboard.press('Tab');
  await expect(properties.getByRole('region', { name: 'XML text' })).toContainText('>3 0.123456789012');
  await expect(y).toBeFocused();
  await expect(y).toHaveValue('0.123456789012');
  await page.keyboard.press('Tab');
  await page.keyboard.type('7');
  await page.keyboard.press('Escape');
  await expect(z).toHaveValue('0');
  expect(await save()).toBe(text.replace('>1.50 ', '>3 '));
  await app.menu('undo');
  await expect(x).toHaveValue('1.5');
  expect(await save()).toBe(text);
});

test('one drag is one edit, and Escape cancels a drag', async ({ open }) => {
  const { app, page, text, properties, row, save } = await open();
  await row('Top').click();
  const [x] = axes(properties);
  await hold(page, x, 40);
  await expect(x).not.toHaveValue('1.5');
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect(x).toHaveValue('1.5');

  await hold(page, x, 40);
  await page.mouse.up();
  const saved = await save();
  expect(Number(await x.inputValue())).toBeGreaterThan(1.5);
  expect(saved).toBe(text.replace('>1.50 ', `>${await x.inputValue()} `));
  await app.menu('undo');
  expect(await save()).toBe(text);
});

test('a cancelled prompt leaves the real value, and a referenced node is read-only', async ({ open }) => {
  const { app, page, properties, row } = await open(room({ tool: 'Blender 2.79' }));
  await row('Top').click();
  await expect(properties.getByTitle('Owned by Blender').first()).toBeVisible();
  await expect(properties).toContainText('2 users');
  const [x] = axes(properties);
  await x.fill('9');
  await page.keyboard.press('Enter');
  await expect.poll(() => app.dialogs()).toHaveLength(1);
  await expect(x).toHaveValue('1.5');

  await row('Visitor').click();
  await expect(properties).toContainText('Read-only: this is in the referenced file other.dae');
  await expect(x).not.toBeEditable();
});

test('a slot is rebound from its list and by a dropped swatch', async ({ open }) => {
  const { page, text, properties, row, swatch, save } = await open();
  await row('Top').click();
  const slot = properties.getByRole('button', { name: /^Material of skin/ });
  await slot.click();
  await page.getByRole('searchbox', { name: 'Find a material' }).fill('gra');
  await page.keyboard.press('Enter');
  await expect(slot).toHaveText('Grass');
  expect(await save()).toContain('target="#Grass"');

  await swatch('Blue').dragTo(slot);
  await expect(slot).toHaveText('Blue');
  await expect(swatch('Blue').getByRole('img', { name: 'Used by the selection' })).toBeVisible();
  expect(await save()).toMatch(/id="Top"[^]*target="#Blue"[^]*id="Leg"/);
  await page.keyboard.press('ControlOrMeta+z');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(slot).toHaveText('Red');
  expect(await save()).toBe(text);
});

test('a matrix is edited as position, rotation and scale, and several nodes at once', async ({ open }) => {
  const matrix = '1.0 0 0 5.00 0 1.0 0 0 0 0 1.0 0 0 0 0 1';
  const nodes = `<node id="A" name="A"><matrix>${matrix}</matrix></node>
      <node id="B" name="B"><translate>7 0 0</translate></node>`;
  const { app, page, properties, row, text, save } = await open(room({ nodes }));
  const field = (name) => properties.getByRole('spinbutton', { name, exact: true });
  async function type(name, value) {
    await field(name).focus();
    await page.keyboard.type(`${value}\n`);
  }
  await row('A').click();
  await type('Position Y', 2);
  await expect(field('Matrix row 2 column 4')).toHaveValue('2');
  expect(await save()).toBe(text.replace(matrix, matrix.replace('0 1.0 0 0', '0 1.0 0 2')));
  await type('Rotation Y', 120);
  await expect(field('Matrix row 1 column 1')).toHaveValue('-0.5');
  await expect(field('Rotation Y')).toHaveValue('120');

  await row('B').click({ modifiers: ['ControlOrMeta'] });
  await expect(field('Position X')).toHaveValue('Mixed');
  await expect(field('Position Z')).toHaveValue('0');
  await type('Position X', 7);
  await expect(field('Position X')).toHaveValue('7');
  await app.menu('undo');
  await expect(field('Position X')).toHaveValue('Mixed');
});
