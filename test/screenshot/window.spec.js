import { expect, test } from '../e2e/app.js';
import { row } from '../e2e/small-scene.js';
import { keepStill } from './still.js';

test('makes the picture for the README', async ({ launch, sample }) => {
  const app = await launch(sample);
  await app.opened();
  await row(app, 'Table_top').click();
  await app.page.keyboard.press('w');
  await expect(app.panel('properties')).toContainText('Table_top');
  await app.page.getByText(sample).evaluate((path) => (path.style.visibility = 'hidden'));
  await app.page.mouse.move(800, 10);
  await keepStill(app.page, 'docs/images/window.png');
});
