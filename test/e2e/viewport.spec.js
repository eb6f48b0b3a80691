import { readFileSync } from 'node:fs';
import { expect, test } from './app.js';
import { ACCENT, Canvas } from './canvas.js';
import { BLUE, card, cardScene, GREEN, instance, node, RED } from './cards.js';
import { row } from './small-scene.js';

const PAIR = [card('Left', '-1 0 0', 'red'), card('Right', '1 0 0', 'green')];
const selected = (app) => app.panel('outliner').getByRole('treeitem', { selected: true });

test('clicks select, Ctrl-clicks toggle, and the selection is outlined', async ({ launch, write }) => {
  const app = await launch(write('a.dae', cardScene([...PAIR, node('Lamp', '0 0 0', '<instance_light url="#sun"/>')])));
  const canvas = await Canvas.facing(app);
  const { mouse, keyboard } = app.page;
  const [left, right] = [await canvas.find(RED), await canvas.find(GREEN)];
  await expect(app.panel('viewport')).toContainText('4 triangles');

  await mouse.click(left.x, left.y);
  await expect(selected(app)).toHaveText([/Left/]);
  expect(Math.abs((await canvas.find(ACCENT)).width - left.width)).toBeLessThan(8);
  await keyboard.down('Control');
  await mouse.click(right.x, right.y);
  await expect(selected(app)).toHaveText([/Left/, /Right/]);
  await mouse.click(left.x, left.y);
  await expect(selected(app)).toHaveText([/Right/]);
  await keyboard.up('Control');
  await mouse.click((left.x + right.x) / 2, left.y);
  await expect(selected(app)).toHaveText([/Lamp/]);
  await mouse.click(left.x, left.y + left.height / 2 + 30);
  await expect(selected(app)).toHaveCount(0);
  expect(await canvas.area(ACCENT, 10)).toBe(0);

  await row(app, 'Left').click();
  await app.menu('hide');
  await expect.poll(() => canvas.area(RED)).toBe(0);
  await expect(app.panel('viewport')).toContainText('2 triangles');
});

test('each mode and the file’s lights show the surface their own way', async ({ launch, write }) => {
  const lamp = node('Lamp', '0 9 0', '<instance_light url="#sun"/>');
  const app = await launch(write('a.dae', cardScene([card('Card', '0 0 0', 'red'), lamp])));
  const canvas = await Canvas.facing(app);
  const { x, y, width, area } = await canvas.find(RED);
  const colorAt = async (across, up) => (await app.pixels()).at(x + across * width, y - up * width);

  await app.menu('mode-lit');
  await expect.poll(async () => (await colorAt(0, 0))[0]).toBeLessThan(250);
  expect((await colorAt(0, 0))[0]).toBeGreaterThan(190);
  await app.menu('toggle-file-lights');
  await expect.poll(() => colorAt(0, 0)).toEqual([102, 0, 0]);
  await app.menu('mode-normals');
  await expect.poll(() => canvas.area([128, 128, 255], 2)).toBeGreaterThan(0.98 * area);
  await app.menu('mode-wireframe');
  await expect.poll(async () => Math.max(...(await colorAt(0.25, -0.25)))).toBeLessThan(90);
  expect(await canvas.area([191, 191, 191], 12)).toBeGreaterThan(width);
  await app.menu('mode-uv');
  await expect.poll(async () => (await colorAt(0.44, -0.44))[0] - (await colorAt(0.44, -0.44))[1]).toBeGreaterThan(40);
  expect((await colorAt(-0.44, 0.44))[1] - (await colorAt(-0.44, 0.44))[0]).toBeGreaterThan(40);
});

test('a dragged swatch shows on the face under it, and is bound where it is dropped', async ({ launch, write }) => {
  const text = cardScene([node('Wall', '0 0 0', instance('wall', { front: 'red', back: 'green', edge: 'green' }))]);
  const path = write('a.dae', text);
  const app = await launch(path);
  const canvas = await Canvas.facing(app);
  const { x, y, area } = await canvas.find(RED);
  const { mouse } = app.page;
  await app.panel('materials').getByText('blue', { exact: true }).hover();
  await mouse.down();
  await mouse.move(x + 60, y + 60, { steps: 4 });
  await expect.poll(() => canvas.area(BLUE)).toBeGreaterThan(0.9 * area);
  await mouse.move(x, 5, { steps: 2 });
  await expect.poll(() => canvas.area(RED)).toBeGreaterThan(0.9 * area);
  await mouse.move(x + 60, y + 60, { steps: 4 });
  await mouse.up();
  await expect.poll(() => app.menuItem('undo')).toMatchObject({ enabled: true });
  await app.menu('save');
  await expect
    .poll(() => readFileSync(path, 'utf8'))
    .toBe(text.replace('symbol="front" target="#red"', 'symbol="front" target="#blue"'));
});

test('it draws only when something has changed', async ({ launch, write }) => {
  const app = await launch(write('a.dae', cardScene(PAIR)));
  const canvas = await Canvas.facing(app);
  const { x, y } = await canvas.find(RED);
  const latestFrame = () => app.page.evaluate(() => performance.getEntriesByName('viewport frame')[0].startTime);
  const before = await latestFrame();
  await app.page.mouse.move(x, y, { steps: 30 });
  await app.page.waitForTimeout(1000);
  expect(await latestFrame()).toBe(before);
  await app.page.mouse.click(x, y);
  await expect.poll(latestFrame).toBeGreaterThan(before);
});

test('three thousand instances take a few draw calls', async ({ launch, write }) => {
  const cards = Array.from({ length: 3000 }, (_, at) =>
    card(`n${at}`, `${at % 60} ${Math.floor(at / 60)} 0`, at % 2 ? 'red' : 'blue'),
  );
  const app = await launch(write('a.dae', cardScene(cards)));
  await new Canvas(app).complete();
  await expect(app.panel('viewport')).toContainText('6,000 triangles');
  expect(await app.page.evaluate(() => performance.getEntriesByName('viewport frame')[0].detail.calls)).toBeLessThan(
    10,
  );
});

test('a file with nothing to draw says what it holds', async ({ launch, write }) => {
  const nodes = [
    '<node type="JOINT"><node type="JOINT"/></node>',
    node('Lamp', '0 1 0', '<instance_light url="#sun"/>'),
  ];
  const app = await launch(write('a.dae', cardScene(nodes)));
  await expect(app.panel('viewport')).toContainText('A skeleton with no mesh. This file holds 2 joints, 1 light');
});

test('a missing file leaves a placeholder that can be picked', async ({ launch, write }) => {
  const app = await launch(
    write('a.dae', cardScene([...PAIR, node('Gone', '0 0 0', '<instance_node url="gone.dae#a"/>')])),
  );
  const { x, y, area } = await (await Canvas.facing(app)).find([240, 115, 107]);
  expect(area).toBeGreaterThan(40);
  await app.page.mouse.click(x, y);
  await expect(selected(app)).toHaveText([/Gone/]);
});

test('twenty tabs all draw, and the first keeps its view', async ({ launch, write }) => {
  test.slow();
  const app = await launch(write('first.dae', cardScene(PAIR)));
  const first = await (await Canvas.facing(app)).find(RED);
  for (let tab = 2; tab <= 20; tab++) {
    await app.answer([write(`${tab}.dae`, cardScene([card('Card', '0 0 0', 'blue')]))]);
    await app.menu('open');
    await expect(app.tabs).toHaveCount(tab);
    await new Canvas(app).complete();
  }
  expect(await (await Canvas.facing(app)).area(BLUE)).toBeGreaterThan(10_000);
  await app.menu('next-tab');
  await expect.poll(() => new Canvas(app).find(RED)).toEqual(first);
});

test('the first file gets the canvas that waited behind the start screen, at the same size', async ({
  launch,
  sample,
}) => {
  const app = await launch();
  const canvas = await app.page.locator('.viewport canvas').elementHandle();
  await expect(app.page.getByRole('img', { name: 'Scene' })).toHaveCount(0);
  const size = () => canvas.evaluate(({ clientWidth, clientHeight }) => [clientWidth, clientHeight]);
  await expect.poll(async () => Math.min(...(await size()))).toBeGreaterThan(100);
  const before = await size();
  await app.answer([sample]);
  await app.menu('open');
  await expect.poll(() => canvas.getAttribute('aria-busy')).toBe('false');
  expect(await size()).toEqual(before);
});
