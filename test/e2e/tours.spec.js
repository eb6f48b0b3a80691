import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { expect, test } from './app.js';
import { ACCENT, Canvas } from './canvas.js';
import { movingScene, RED } from './moving-scene.js';
import { row } from './small-scene.js';

/** It looks down -Z from ten metres away, and slides along X. */
const dolly = (seconds, from, to) =>
  JSON.stringify({ seconds, points: [from, to].map((x) => ({ position: [x, 0, 10], target: [x, 0, 0] })) });

/** How many pixels right of the middle that camera shows a thing that is `metres` to its right. */
const pixelsOf = (metres, height) => ((metres / 10) * (height / 2)) / Math.tan((17.5 * Math.PI) / 180);

async function choose(page, label, option) {
  await page
    .getByRole('button', { name: new RegExp(`${label}$`) })
    .and(page.locator('[aria-haspopup]'))
    .click();
  await page.getByRole('option', { name: option }).click();
}

/** The middle of the red pixels, from the middle of the picture. It also runs in the page. */
function redOffset({ width, data }) {
  let [sum, count] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] > 160 && data[at + 1] < 90 && data[at + 3] > 127) [sum, count] = [sum + ((at / 4) % width), count + 1];
  }
  return sum / count + 0.5 - width / 2;
}

/** The time, size and `redOffset` of each frame of a video. */
async function decode(page, path) {
  const input = new Input({ source: new BufferSource(readFileSync(path)), formats: ALL_FORMATS });
  const track = await input.getPrimaryVideoTrack();
  const { codec, description } = await track.getDecoderConfig();
  const chunks = [];
  for await (const { type, timestamp, data } of new EncodedPacketSink(track).packets()) {
    chunks.push({ type, timestamp: Math.round(timestamp * 1e6), data });
  }
  await page.evaluate(`void (globalThis.redOffset = ${redOffset})`);
  return page.evaluate(
    async ([config, chunks]) => {
      const frames = [];
      const output = (frame) => {
        const { displayWidth: width, displayHeight: height, timestamp } = frame;
        const context = new OffscreenCanvas(width, height).getContext('2d');
        context.drawImage(frame, 0, 0);
        frame.close();
        const offset = globalThis.redOffset(context.getImageData(0, 0, width, height));
        frames.push({ time: timestamp / 1e6, width, height, offset });
      };
      const decoder = new VideoDecoder({ output, error: reportError });
      decoder.configure(config);
      for (const chunk of chunks) decoder.decode(new EncodedVideoChunk(chunk));
      await decoder.flush();
      return frames;
    },
    [{ codec, description }, chunks],
  );
}

test('viewpoints make a tour, which is edited in the viewport, written, and saved on closing', async ({
  launch,
  write,
  folder,
}) => {
  const app = await launch(write('slide.dae', movingScene({ seconds: 1, metres: 1 })));
  const { page } = app;
  const panel = app.panel('tours');
  const canvas = await Canvas.facing(app);
  const box = await canvas.element.boundingBox();
  for (const x of [10, 200, 200]) {
    await canvas.drag({ x: box.x + 20, y: box.y + 100 }, { x, y: 0 });
    await page.keyboard.press('b');
  }
  await panel.getByRole('button', { name: 'Make a Tour' }).click();
  await expect(panel).toContainText('3 points');
  await choose(page, 'Look', 'scene');
  const spotOf = async (point) => {
    await choose(page, 'Point', `Point ${point}`);
    await expect.poll(() => canvas.area(ACCENT)).toBeGreaterThan(50);
    return canvas.find(ACCENT);
  };
  const away = async (from) => Math.round((await canvas.find(ACCENT)).x - from.x);

  const spot = await spotOf(2);
  await canvas.drag(spot, { x: 40, y: 0 });
  await expect.poll(() => away(spot)).toBeCloseTo(40, -0.5);
  await app.menu('undo');
  await expect.poll(() => away(spot)).toBe(0);
  await page.keyboard.press('Delete');
  await expect(panel).toContainText('2 points');
  const [from, to] = [await spotOf(1), await spotOf(2)];
  await canvas.drag({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, { x: 0, y: 30 });
  await expect(panel).toContainText('3 points');
  await expect.poll(() => app.menuItem('undo')).toMatchObject({ label: 'Undo Add Tour Point' });
  await expect(app.tabs).toHaveAccessibleName('slide.dae');

  await app.menu('write-tour');
  await app.menu('panel-outliner');
  await expect(row(app, 'Tour_1')).toHaveAttribute('aria-selected', 'true');
  expect(await app.dialogs()).toEqual([]);

  await app.answer('Save', 'Save');
  await app.menu('close-tab');
  await expect.poll(async () => (await app.dialogs()).length).toBe(3);
  expect((await app.dialogs())[1].message).toBe('Save the viewpoints and tours of “slide.dae”?');
  await app.answer('Save', join(folder, 'kept.json'));
  await app.menu('close-tab');
  await expect(app.tabs).toHaveCount(0);
  const { viewpoints, tours } = JSON.parse(readFileSync(join(folder, 'kept.json'), 'utf8'));
  expect([viewpoints.length, tours[0].points.length, tours[0].look]).toEqual([3, 3, 'scene']);
  expect(tours[0].points[2].position).toEqual(viewpoints[2].position);
});

test('a tour keeps its time under a cap and while drawing is paused', async ({ launch, write, folder }) => {
  const app = await launch(write('slide.dae', movingScene({ seconds: 1, metres: 0 })));
  const { page } = app;
  const canvas = await Canvas.facing(app);
  await app.answer([write('dolly.json', dolly(60, 2, -2))]);
  await app.menu('load-tours');
  const field = app.panel('tours').getByRole('spinbutton', { name: 'Tour time' });
  const time = async () => Number(await field.inputValue());
  await page.evaluate(() => {
    Object.assign(globalThis, { drawn: [], pressed: [] });
    const note = (list) =>
      list.getEntriesByName('viewport frame').forEach((each) => globalThis.drawn.push(each.startTime));
    new PerformanceObserver(note).observe({ type: 'measure' });
    addEventListener('keydown', ({ key }) => key === 'T' && globalThis.pressed.push(performance.now()), true);
  });
  /** Plays for two seconds or more, and gives the frames that were drawn. */
  async function play() {
    const before = await time();
    await page.keyboard.press('Shift+T');
    await expect.poll(time, { intervals: [100] }).toBeGreaterThan(before + 2);
    await page.keyboard.press('Shift+T');
    await app.panel('tours').getByRole('button', { name: 'Play the tour' }).waitFor();
    const { drawn, pressed } = await page.evaluate(() => ({ drawn: globalThis.drawn, pressed: globalThis.pressed }));
    const [start, end] = pressed.slice(-2);
    expect((await time()) - before).toBeCloseTo((end - start) / 1000, 0);
    return { frames: drawn.filter((at) => at > start && at < end).length, seconds: (end - start) / 1000 };
  }
  async function missedBy() {
    const { x, width, height } = await canvas.element.boundingBox();
    const right = (await time()) / 15 - 2;
    // The corners of its base are half a metre to each side, and nearer and further.
    const corners = [-0.5, 0.5].flatMap((side) => [0.95, 1.05].map((depth) => pixelsOf(right + side, height) / depth));
    const wanted = (Math.min(...corners) + Math.max(...corners)) / 2;
    return Math.abs((await canvas.find(RED)).x - x - width / 2 - wanted);
  }

  await app.menu('frame-cap-5');
  await expect.poll(() => app.menuItem('frame-cap-5')).toMatchObject({ checked: true });
  const { frames, seconds } = await play();
  expect(frames).toBeGreaterThan(0);
  expect(frames).toBeLessThanOrEqual(5 * seconds + 2);
  await expect.poll(missedBy).toBeLessThan(4);
  expect(JSON.parse(readFileSync(join(folder, 'user-data/preferences.json'), 'utf8')).view.frameCap).toBe(5);

  await page.keyboard.press('Shift+F5');
  expect((await play()).frames).toBe(0);
  expect(await missedBy()).toBeGreaterThan(5);
  await page.keyboard.press('F5');
  await expect.poll(missedBy).toBeLessThan(4);

  await app.menu('demo');
  await expect(page.getByRole('region', { name: 'Presentation' })).toBeVisible();
  await expect(page.getByText('Drawing is paused')).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(page.getByText('Drawing is paused')).toBeVisible();
  await page.keyboard.press('t');
  await expect(app.panel('tours').getByRole('button', { name: 'Turntable' })).toHaveAttribute('aria-pressed', 'true');
});

test('in a demo the animation and the tour keep in step, whatever is drawn', async ({ launch, write }) => {
  const app = await launch(write('slide.dae', movingScene({ seconds: 600, metres: 600 })));
  const { page } = app;
  await new Canvas(app).complete();
  // The camera stays a metre to the left, so a second's lag in either would double that or undo it.
  await app.answer([write('dolly.json', dolly(600, -1, 599))]);
  await app.menu('load-tours');
  await app.panel('tours').getByRole('button', { name: 'Play the tour' }).waitFor();
  await app.menu('frame-cap-1');
  await app.menu('demo');
  const scene = page.getByRole('region', { name: 'Presentation' }).getByRole('img', { name: 'Scene' });
  const lastFrame = () => page.evaluate(() => performance.getEntriesByName('viewport frame shown')[0]?.startTime ?? 0);
  const now = () => page.evaluate(() => performance.now());
  async function expectInStep(after) {
    await expect.poll(lastFrame).toBeGreaterThan(after);
    const picture = await app.pixels(scene);
    expect(redOffset(picture) / pixelsOf(1, picture.height)).toBeCloseTo(1, 0.5);
  }
  await scene.waitFor();
  await expectInStep((await now()) + 1500);
  await page.keyboard.press('Shift+F5');
  const later = (await now()) + 1500;
  await expect.poll(now).toBeGreaterThan(later);
  await page.keyboard.press('F5');
  await expectInStep(later);
});

test('each frame of a recording shows its own time, from the window and from a script', async ({
  launch,
  write,
  folder,
}) => {
  const scene = write('slide.dae', movingScene({ seconds: 1, metres: 2 }));
  const tour = write('dolly.json', dolly(1, 1, -1));
  // The pyramid goes two metres right while the camera goes two left.
  const expectSlide = (offsets, height) => {
    expect(offsets).toHaveLength(12);
    offsets.forEach((offset, frame) =>
      expect(Math.abs(offset - pixelsOf(frame / 3 - 1, height))).toBeLessThan(height / 60),
    );
  };
  const app = await launch(scene);
  const { page } = app;
  await new Canvas(app).complete();
  await app.answer([tour]);
  await app.menu('load-tours');
  await expect(app.panel('tours').getByRole('textbox', { name: 'Tour name' })).toHaveValue('dolly');
  await app.menu('record');
  const dialog = page.getByRole('dialog', { name: 'Record' });
  const start = async (name) => {
    await app.answer(join(folder, name));
    await dialog.getByRole('button', { name: 'Record…' }).click();
  };
  await choose(page, 'Size', '640');
  await choose(page, 'Frame rate', '12');
  for (const format of ['mp4', 'webm']) {
    await choose(page, 'Format', format);
    await start(`film.${format}`);
    await expect(dialog.getByRole('status')).toHaveText(`Wrote 12 frames to ${join(folder, `film.${format}`)}.`);
    const frames = await decode(page, join(folder, `film.${format}`));
    expect(frames).toMatchObject(
      frames.map((_, at) => ({ width: 640, height: 360, time: expect.closeTo(at / 12, 2) })),
    );
    expectSlide(
      frames.map(({ offset }) => offset),
      360,
    );
  }

  await choose(page, 'Subject', 'turntable');
  await choose(page, 'Size', '1920 × 1080');
  await choose(page, 'Frame rate', '60');
  await start('long.webm');
  await expect(dialog.getByRole('progressbar')).toHaveText(/Frame ([2-9]|\d\d+) of 720/);
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(dialog.getByRole('status')).toHaveText('Cancelled. Nothing was written.');
  expect(existsSync(join(folder, 'long.webm'))).toBe(false);

  const options = ['--from', tour, '--record', join(folder, 'frames'), '--fps', '12', '--size', '320x180', '--json'];
  const { stdout } = await promisify(execFile)(process.execPath, ['bin/daedal.cjs', 'tour', scene, ...options]);
  expect(JSON.parse(stdout)).toMatchObject({ frames: 12 });
  const names = readdirSync(join(folder, 'frames'));
  expect(names[0]).toBe('slide-0001.png');
  const pictures = names.map((name) => PNG.sync.read(readFileSync(join(folder, 'frames', name))));
  expectSlide(pictures.map(redOffset), 180);
  expect(pictures[0].data[3]).toBe(0);
});
