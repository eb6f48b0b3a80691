import { expect, test } from '../e2e/app.js';
import { row } from '../e2e/small-scene.js';

test('makes the picture for the README', async ({ launch, sample }) => {
  const app = await launch(sample);
  await app.opened();
  await row(app, 'Table_top').click();
  await app.page.keyboard.press('w');
  await expect(app.panel('properties')).toContainText('Table_top');
  await app.page.getByText(sample).evaluate((path) => (path.style.visibility = 'hidden'));
  await app.page.mouse.move(800, 10);

  // Textures and swatches arrive last, so wait for the picture to hold still.
  let picture;
  const isStill = async () => {
    const previous = picture;
    picture = await app.page.screenshot({ path: 'docs/images/window.png' });
    return previous?.equals(picture);
  };
  await expect.poll(isStill, { intervals: [2000] }).toBe(true);
});
