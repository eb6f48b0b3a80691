import { expect } from './app.js';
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
