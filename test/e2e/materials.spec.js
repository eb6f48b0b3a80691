import { unzipSync, zipSync } from 'fflate';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { canValidate, schemaErrors } from '../corpus/schemas.js';
import { dae, effect, material } from '../unit/support/collada.js';
import { CHAIRS, palette, png } from '../unit/support/materials.js';
import { expect, named } from './app.js';
import { test } from './panels.js';

/** Which of red, green and blue is strongest in the middle of a swatch. */
const hueOf = (swatch) => async () => {
  // A screenshot would move the pointer, and with it a drag under way.
  const color = await swatch.locator('canvas').evaluate((canvas) => [
    ...canvas
      .getContext('2d')
      .getImageData(canvas.width / 2, canvas.height / 2, 1, 1)
      .data.subarray(0, 3),
  ]);
  return ['red', 'green', 'blue'][color.indexOf(Math.max(...color))];
};

test('swatches show colours and textures, and say what is guessed or missing', async ({ open }) => {
  const { app, page, properties, swatch } = await open();
  await expect.poll(hueOf(swatch('Blue'))).toBe('blue');
  await expect.poll(hueOf(swatch('Grass'))).toBe('green');
  await expect(swatch('Lost').getByRole('img', { name: 'A texture is missing' })).toBeVisible();

  await swatch('Grass').click();
  await expect(properties.getByRole('group', { name: 'Diffuse' })).toContainText(
    'grass.pngC:/art/grass.png4 × 2Guessed',
  );
  await page.keyboard.press('ArrowRight');
  await expect(properties.getByRole('group', { name: 'Diffuse' })).toContainText('lost.pngMissing');

  await app.panel('materials').getByRole('searchbox').fill('re');
  await expect(app.panel('materials').getByRole('option')).toHaveText(['Red']);
});

test('a colour changes by hex, and by the picker with a preview', async ({ open }) => {
  const { app, page, text, properties, swatch, save } = await open();
  await swatch('Red').click();
  await properties.getByRole('textbox', { name: 'Diffuse hex' }).fill('#CC1AFF');
  await page.keyboard.press('Enter');
  const edited = text.replace('0.1000001 0.10 1.0', '0.1000001 1 1.0');
  expect(await save()).toBe(edited);

  await properties.getByRole('button', { name: 'Diffuse picker' }).click();
  const hue = page.locator('.ui-color-hue');
  const { x, y, width } = await hue.boundingBox();
  await hue.hover({ position: { x: 5, y: 5 } });
  await page.mouse.down();
  await page.mouse.move(x + width / 3, y + 5, { steps: 3 });
  await expect.poll(hueOf(swatch('Red'))).toBe('green');
  await page.mouse.up();
  expect(await save()).toMatch(/<color>0\.1\d* 1 0\.1\d* 1\.0<\/color>/);
  await app.menu('undo');
  expect(await save()).toBe(edited);
});

const MAPS = {
  'maps/old oak.png': png([250, 40, 0, 64], 8, 4),
  'lib.dae': dae({ effects: effect('gold'), materials: material('gold') }),
};

/** Drops a file from the desktop, as the system would. */
async function dropFile(page, target, path) {
  const { x, y, width } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    await session.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + 10, data });
  }
}

const expectValid = (text) => canValidate && expect(schemaErrors('1.4', [text])[0]).toEqual([]);

async function choose(page, trigger, name) {
  await trigger.click();
  await page.locator('.ui-options').getByText(name, { exact: true }).click();
  await expect(page.locator('.ui-options')).toHaveCount(0);
}

const button = (scope, name) => scope.getByRole('button', { name });

test('a material is overridden, made unique, textured and inspected', async ({ open, write, folder }) => {
  for (const [name, content] of Object.entries(MAPS)) write(name, content);
  const { app, page, properties, swatch, save } = await open(palette());
  const image = join(folder, 'maps/old oak.png');
  await swatch('rose').click();
  await expect(properties).toContainText('2 materials share this effect');

  await test.step('an override, with a colour from the eyedropper', async () => {
    await choose(page, button(properties, 'Edits change'), 'This one, by override');
    await expect.poll(hueOf(swatch('blue'))).toBe('blue');
    const { x, y, width, height } = await swatch('blue').locator('canvas').boundingBox();
    await button(properties, 'Diffuse picker').click();
    await button(page, 'Eyedropper').click();
    await page.getByRole('dialog', { name: 'Eyedropper' }).waitFor();
    await app.answer('Continue');
    await page.mouse.click(x + width / 2, y + height / 2);
    await expect.poll(hueOf(swatch('rose'))).toBe('blue');
    expect(await hueOf(swatch('red'))()).toBe('red');
    expect((await app.dialogs()).at(-1).detail).toContain('Blender and assimp ignore overrides');
    await button(properties, 'Make Unique').click();
    await expect(button(properties, 'Make Unique')).toHaveCount(0);
    expect(await save()).not.toContain('param ref');
  });

  await test.step('channels and settings', async () => {
    await choose(page, button(properties, 'Shading'), 'Lambert');
    await expect(properties.getByRole('group', { name: 'Shininess' })).toHaveCount(0);
    await choose(page, button(properties, 'Sides'), 'Both');
    await dropFile(page, properties.getByRole('group', { name: 'Diffuse' }), image);
    await expect.poll(hueOf(swatch('rose'))).toBe('red');
    await app.answer([image]);
    await choose(page, button(properties, 'Bump content'), 'Image File…');
    await expect(properties.getByRole('group', { name: 'Bump' })).toContainText('8 × 4');
    await choose(page, button(properties, 'Bump content'), 'None');
    await button(properties, 'Placement and sampling of the diffuse').click();
    await properties.getByRole('spinbutton', { name: 'Rotation' }).fill('90');
    await page.keyboard.press('Enter');
    await choose(page, button(properties, 'Wrap U'), 'Clamp');
    const text = await save();
    for (const part of ['>maps/old%20oak.png<', '<rotateUV>1.570796', '<wrap_s>CLAMP', '<double_sided>1'])
      expect(text).toContain(part);
    expect(text).not.toContain('bump');
    expectValid(text);
  });

  await test.step('the texture inspector', async () => {
    await button(properties, 'Inspect the diffuse image').click();
    for (const fact of ['8 × 4', 'PNG', 'RGB with alpha', 'rosediffuse']) await expect(properties).toContainText(fact);
    const pixels = (name) =>
      properties.getByRole('img', { name }).evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return { first: data[0], isDrawn: data.some(Boolean) };
      });
    expect((await pixels('UV layout')).isDrawn).toBe(true);
    for (const [name, level] of Object.entries({ A: 64, G: 40, R: 250 })) {
      await properties.getByRole('button', { name, exact: true }).click();
      await expect.poll(async () => (await pixels(`The image's ${name}`)).first).toBe(level);
    }

    // The system's editor is stood in for. It gets images, and nothing that only has the name of one.
    await app.electron.evaluate(
      ({ shell }) => void (shell.openPath = async (path) => ((globalThis.opened ??= []).push(path), '')),
    );
    const opened = () => app.electron.evaluate(() => globalThis.opened);
    await button(properties, 'Open in the Image Editor').click();
    await expect.poll(opened).toEqual([image]);
    write('maps/old oak.png', '#!/bin/sh\necho This is a script, and no image at all.\n');
    await expect(properties).toContainText('It cannot be shown');
    await button(properties, 'Open in the Image Editor').click();
    await expect(app.notices).toContainText('old oak.png cannot be used');
    expect(await opened()).toHaveLength(1);
    write('maps/old oak.png', png([255, 0, 0, 255], 8, 4));
    await expect(properties).toContainText('RGB, opaque');

    if (process.platform === 'win32') return;
    const editor = write('paint.sh', `#!/bin/sh\ncp '${write('green.png', png([0, 200, 0, 255], 16, 16))}' "$1"\n`);
    chmodSync(editor, 0o755);
    await app.answer([editor]);
    await app.menu('preferences');
    await button(app.page, 'Choose a program for Images').click();
    await button(app.page, 'Done').click();
    await expect.poll(() => readFileSync(join(folder, 'user-data/preferences.json'), 'utf8')).toContain('paint.sh');
    await button(properties, 'Open in the Image Editor').click();
    await expect(properties).toContainText('16 × 16');
    await expect.poll(hueOf(swatch('rose'))).toBe('green');
  });
});

test('the panel tidies and adds a library, and slots are rebound here or everywhere', async ({
  open,
  write,
  folder,
}) => {
  for (const [name, content] of Object.entries(MAPS)) write(name, content);
  const { app, page, properties, row, swatch, save } = await open(palette(CHAIRS));
  const panel = app.panel('materials');
  const expectUsers = (name, count) =>
    expect(swatch(name).locator('.materials-users')).toHaveAttribute('data-count', `${count}`);
  const tidying = button(panel, 'Tidying and libraries');
  async function pick(slot, name) {
    await button(properties, `Material of ${slot}`).click();
    await page.getByRole('listbox', { name: 'Materials to choose from' }).getByText(name, { exact: true }).click();
  }
  await expectUsers('red', 4);

  await choose(page, tidying, 'Merge Duplicates');
  await expect(panel).toContainText('Merged 1 duplicate.');
  await app.answer([join(folder, 'lib.dae')]);
  await choose(page, tidying, 'Add a Library…');
  await expectUsers('gold', 0);

  await row('seat').first().click();
  await app.answer('Only This One');
  await pick('surface', 'gold');
  await expectUsers('gold', 1);
  await expectUsers('red', 3);
  await expect(button(properties, 'Material of surface')).toHaveText('gold');
  await app.menu('undo');
  await expectUsers('red', 4);
  await row('left').click();
  await app.answer('All');
  await pick('surface ×2', 'blue');
  await expectUsers('blue', 4);

  await dropFile(page, swatch('blue'), join(folder, 'maps/old oak.png'));
  await swatch('blue').dblclick();
  await button(properties, 'Back to the selection').click();
  await choose(page, button(properties, 'UV set for UVSET0 of surface ×4'), 'UV set 1');
  expect((await save()).match(/input_set="1"/g)).toHaveLength(2);

  await button(panel, 'New material').click();
  await expect(swatch('Material')).toHaveAttribute('aria-selected', 'true');
  await choose(page, button(panel, 'This material'), 'Rename');
  await panel.getByRole('textbox', { name: 'Material name' }).fill('Clay');
  await page.keyboard.press('Enter');
  await swatch('Clay').waitFor();
  await swatch('blue').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Replace Everywhere With…' }).click();
  await page.getByRole('listbox', { name: 'Materials to choose from' }).getByText('Clay').click();
  await expectUsers('Clay', 4);
  await app.menu('delete-unused-materials');
  await expect(panel.getByRole('option')).toHaveText([/^Clay/, /^gold/]);
  expectValid(await save());
});

test('an image is dropped into an archive, and painted there', async ({ launch, write }) => {
  const path = write('a.zae', zipSync({ 'a.dae': Buffer.from(palette()) }));
  const app = await launch(path);
  await app.opened();
  const swatch = app.panel('materials').getByRole('option', named('red'));
  await dropFile(app.page, swatch, write('sky.png', png([0, 0, 250, 255])));
  await expect.poll(hueOf(swatch)).toBe('blue');

  await app.electron.evaluate(({ shell }) => void (shell.openPath = async (path) => ((globalThis.opened = path), '')));
  const opened = () => app.electron.evaluate(() => globalThis.opened);
  await swatch.click();
  await button(app.panel('properties'), 'Open the diffuse in the image editor').click();
  await expect.poll(opened).toMatch(/sky\.png$/);
  const [copy, green] = [await opened(), png([0, 250, 0, 255])];
  // A program saves much later than a test does, which may be ahead of the watch.
  await expect(async () => {
    writeFileSync(copy, green);
    await expect.poll(hueOf(swatch), { timeout: 3000 }).toBe('green');
  }).toPass();
  await app.menu('undo');
  await expect.poll(hueOf(swatch)).toBe('blue');
  await app.menu('redo');
  await expect.poll(hueOf(swatch)).toBe('green');
  await app.menu('save');
  await expect.poll(() => Buffer.from(unzipSync(readFileSync(path))['textures/sky.png'] ?? [])).toEqual(green);
  await app.exit();
  rmSync(dirname(copy), { recursive: true });
});
