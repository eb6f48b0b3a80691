import { expect, test } from './app.js';
import { Canvas } from './canvas.js';
import { card, cardScene, GREEN, instance, node, RED } from './cards.js';
import { row } from './small-scene.js';

const SCENE = cardScene([
  node('Wall', '0 0 0', instance('wall', { front: 'red', back: 'green', edge: 'red' })),
  card('Left', '-2 0 0', 'blue'),
  card('Right', '2 0 0', 'blue'),
  node('Eye', '0 0 5', '<instance_camera url="#lens"/>'),
]);

const drag =
  (button, ...keys) =>
  (canvas, from) =>
    canvas.drag(from, { x: 90, y: 0 }, { button, keys });
const wheel =
  (x, y, key) =>
  async ({ app: { page } }, from) => {
    await page.mouse.move(from.x, from.y);
    if (key) await page.keyboard.down(key);
    await page.mouse.wheel(x, y);
    if (key) await page.keyboard.up(key);
  };

const PRESETS = {
  viewer: { orbit: drag('left'), pan: drag('right'), zoom: wheel(0, -300), nothing: drag('left', 'Alt') },
  maya: { orbit: drag('left', 'Alt'), pan: drag('middle', 'Alt'), zoom: drag('right', 'Alt'), nothing: drag('left') },
  blender: {
    orbit: drag('middle'),
    pan: drag('middle', 'Shift'),
    zoom: drag('middle', 'Control'),
    nothing: drag('right'),
  },
  trackpad: {
    orbit: wheel(-90, 0),
    pan: wheel(-90, 0, 'Shift'),
    zoom: wheel(0, -40, 'Control'),
    nothing: drag('left'),
  },
};

/** Names the motion from what it did to the square in the middle. */
function motionBetween(before, after) {
  if (after.height > 1.3 * before.height) return 'zoom';
  if (after.width < 0.9 * before.width) return 'orbit';
  if (Math.abs(after.x - before.x - 90) < 3) return 'pan';
  return after.x === before.x ? 'nothing' : 'something else';
}

test('each preset orbits, pans and zooms with its own gestures', async ({ launch, write }) => {
  test.slow();
  const app = await launch(write('a.dae', SCENE));
  const canvas = await Canvas.facing(app);
  const before = await canvas.find(RED);
  for (const [preset, gestures] of Object.entries(PRESETS)) {
    await app.menu(`navigation-${preset}`);
    for (const [motion, perform] of Object.entries(gestures)) {
      for (const id of ['view-front', 'frame-all']) await app.menu(id);
      await expect.poll(async () => (await canvas.find(RED)).width).toBe(before.width);
      await perform(canvas, before);
      await expect.poll(async () => motionBetween(before, await canvas.find(RED)), preset).toBe(motion);
    }
  }
});

test('the wheel zooms to the cursor', async ({ launch, write }) => {
  const canvas = await Canvas.facing(await launch(write('a.dae', SCENE)));
  const before = await canvas.find(RED);
  const edge = before.x + before.width / 2;
  await wheel(0, -300)(canvas, { x: edge - 1, y: before.y });
  await expect.poll(async () => (await canvas.find(RED)).width).toBeGreaterThan(1.4 * before.width);
  const after = await canvas.find(RED);
  expect(Math.abs(after.x + after.width / 2 - edge)).toBeLessThan(3);
});

test('framing, the view cube and the file’s camera each set the view', async ({ launch, write }) => {
  const app = await launch(write('a.dae', SCENE));
  const canvas = await Canvas.facing(app);
  const { height } = await canvas.element.boundingBox();
  const share = async (color) => (await canvas.find(color)).height / height;
  await row(app, 'Wall').click();
  await app.menu('frame-selection');
  await expect.poll(() => share(RED)).toBeGreaterThan(0.7);

  await app.menu('next-camera');
  await expect.poll(() => share(RED)).toBeCloseTo(0.5, 1.7);
  await expect(app.panel('viewport').getByRole('button', { name: 'Camera' }).first()).toContainText('Eye');

  await canvas.drag(await canvas.find(RED), { x: 330, y: 0 });
  await expect(app.panel('viewport')).toContainText('Free view');
  await app.panel('viewport').getByRole('button', { name: 'back' }).click();
  await app.menu('frame-selection');
  await expect.poll(async () => (await canvas.find(GREEN)).width / height).toBeGreaterThan(0.7);
});
