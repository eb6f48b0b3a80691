import { readFileSync } from 'node:fs';
import { expect, test } from './app.js';
import { Canvas } from './canvas.js';
import { card, cardScene, GREEN, instance, node, RED } from './cards.js';
import { row } from './small-scene.js';

/** From the gizmo's centre, in pixels: a point on an arrow, and the radius of a ring. */
const [ARROW, RING] = [60, 89];

const LEFT = node(
  'Left',
  '-1 0 0',
  `<rotate sid="z">0 0 1 0</rotate><scale sid="size">1 1 1</scale>${instance('card', { front: 'red' })}`,
);
const TEXT = cardScene([LEFT, card('Right', '1 0 0', 'green')]);

async function start({ launch, write }, key, text = TEXT) {
  const path = write('a.dae', text);
  const app = await launch(path);
  const canvas = await Canvas.facing(app);
  const left = await canvas.find(RED);
  await app.page.mouse.click(left.x, left.y);
  await app.page.keyboard.press(key);
  await canvas.find(RED);
  const saved = async () => {
    await expect.poll(() => app.menuItem('undo')).toMatchObject({ enabled: true });
    await app.menu('save');
    await expect.poll(() => readFileSync(path, 'utf8')).not.toBe(text);
    return readFileSync(path, 'utf8');
  };
  return { app, canvas, left, saved };
}

test('a snapped move of two nodes changes their two numbers, in one undo step', async ({ launch, write }) => {
  const { app, canvas, left, saved } = await start({ launch, write }, 'w');
  await row(app, 'Right').click();
  await row(app, 'Left').click({ modifiers: ['Control'] });
  await canvas.find(RED);
  await canvas.drag({ x: left.x + ARROW, y: left.y }, { x: 0.52 * left.width, y: 25 }, { keys: ['Control'] });
  expect(await saved()).toBe(TEXT.replace('>-1 0 0<', '>-0.5 0 0<').replace('>1 0 0<', '>1.5 0 0<'));
  await app.menu('undo');
  await expect.poll(async () => (await canvas.find(RED)).x).toBe(left.x);
  expect(await app.menuItem('undo')).toMatchObject({ enabled: false });
});

test('a drag previews, and Escape takes it back', async ({ launch, write }) => {
  const { app, canvas, left } = await start({ launch, write }, 'w');
  await canvas.drag({ x: left.x, y: left.y - ARROW }, { x: 0, y: -40 }, { release: false });
  await expect.poll(async () => (await canvas.find(RED)).y).toBeCloseTo(left.y - 40, -0.7);
  await app.page.keyboard.press('Escape');
  await app.page.mouse.up();
  await expect.poll(async () => (await canvas.find(RED)).y).toBe(left.y);
  expect(await app.menuItem('undo')).toMatchObject({ enabled: false });
});

test('a snapped turn changes the angle alone', async ({ launch, write }) => {
  const { app, canvas, left, saved } = await start({ launch, write }, 'e');
  await app.menu('toggle-snap');
  await app.menu('toggle-orthographic');
  await canvas.find(RED);
  const onRing = RING * Math.SQRT1_2;
  await canvas.drag({ x: left.x + onRing, y: left.y - onRing }, { x: -2 * onRing, y: 0 });
  expect(await saved()).toBe(TEXT.replace('>0 0 1 0<', '>0 0 1 90<'));
});

test('a snapped stretch changes the scale alone', async ({ launch, write }) => {
  const { canvas, left, saved } = await start({ launch, write }, 'r');
  await canvas.drag({ x: left.x + ARROW, y: left.y }, { x: ARROW / 2, y: 0 }, { keys: ['Control'] });
  expect(await saved()).toBe(TEXT.replace('"size">1 1 1<', '"size">1.5 1 1<'));
});

test('a node of another file is moved by the node that places it', async ({ launch, write }) => {
  write('prop.dae', cardScene([card('Prop', '0 0 0', 'red')]));
  const text = cardScene([
    node('Holder', '-1 0 0', '<instance_node url="prop.dae#Prop"/>'),
    card('Right', '1 0 0', 'green'),
  ]);
  const { app, canvas, left, saved } = await start({ launch, write }, 'w', text);
  await expect(app.panel('viewport')).toContainText('“Prop” lives in prop.dae. The gizmo acts on “Holder”');
  const right = await canvas.find(GREEN);
  await canvas.drag({ x: left.x + ARROW, y: left.y }, { x: 0.3 * left.width, y: 0 }, { keys: ['Control'] });
  expect(await saved()).toBe(text.replace('>-1 0 0<', '>-0.7 0 0<'));
  expect(await canvas.find(GREEN)).toEqual(right);
});
