import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { studio } from '../unit/support/collada.js';
import { expect, test } from './app.js';
import { Canvas } from './canvas.js';
import { movingScene, RED } from './moving-scene.js';
import { rename, row, smallScene } from './small-scene.js';

/** Kills those of the app's own processes that have that type or name. */
async function kill(app, kind) {
  const metrics = await app.electron.evaluate(({ app }) => app.getAppMetrics());
  const pids = metrics.filter(({ type, name }) => type === kind || name === kind).map(({ pid }) => pid);
  expect(pids).not.toEqual([]);
  for (const pid of pids) {
    expect(pid).toBeGreaterThan(1);
    process.kill(pid, 'SIGKILL');
  }
}

function journalsOf({ folder }) {
  const journals = join(folder, 'user-data', 'journals-v1');
  return readdirSync(journals).map((name) => readFileSync(join(journals, name), 'latin1'));
}

test('unsaved work is back after a crash, and stays away once it is given up', async ({ launch, write }) => {
  const path = write('model.dae', studio());
  const app = await launch(path);
  await app.opened();
  await app.panel('outliner').getByText('shelf').click();
  await app.answer('Take');
  await app.panel('properties').getByLabel('Name', { exact: true }).fill('Rack');
  await app.page.keyboard.press('Enter');
  await expect(app.tabs).toHaveAccessibleName('model.dae, unsaved');
  await app.crash();

  const again = await launch();
  await expect(again.tabs).toHaveAccessibleName('model.dae, unsaved');
  await expect(again.panel('outliner').getByText('Rack')).toBeVisible();
  await expect(again.page.locator('.notices')).toContainText('that were not saved are back');
  expect(readFileSync(path, 'utf8')).toBe(studio());

  await again.answer('Don');
  await again.menu('close-tab');
  await expect(again.tabs).toHaveCount(0);
  await again.answer([path]);
  await again.menu('open');
  await expect(again.panel('outliner').getByText('shelf')).toBeVisible();
});

test('an edit, a viewpoint and a collision draft outlast a kill of each process', async ({ launch, write }) => {
  const app = await launch(write('model.dae', studio({ tool: undefined })));
  await rename(app, 'shelf', 'Rack');
  await app.menu('save-viewpoint');
  await app.menu('add-collision');
  const name = (each) => each.panel('collision').getByRole('textbox', { name: 'Name', exact: true });
  await name(app).fill('half-done');
  await app.page.keyboard.press('Enter');
  await expect.poll(() => journalsOf(app).join().replaceAll('\0', '')).toContain('half-done');
  async function expectAllBack(each) {
    await expect(each.page.locator('.note')).toContainText(/changes .* are back[^]*tours .* back[^]*collision node/);
    await expect(each.tabs).toHaveAccessibleName('model.dae, unsaved');
    await expect(name(each)).toHaveValue('half-done');
  }

  await kill(app, 'Daedal workspace');
  await expect(app.notices).toContainText('It was opened again.');
  await expectAllBack(app);

  await Promise.all([once(app.process, 'exit'), kill(app, 'Browser')]);
  const again = await launch();
  await expectAllBack(again);
  await again.menu('panel-outliner');
  await expect(row(again, 'Rack')).toBeVisible();

  await kill(again, 'Tab');
  // Playwright gives up on a page that has crashed, so the main process reads this one.
  const typed = () =>
    again.electron.evaluate(({ BrowserWindow }) => {
      const contents = BrowserWindow.getAllWindows()[0].webContents;
      const script =
        '[document.body.innerText, ...[...document.querySelectorAll("input")].map((it) => it.value)].join()';
      const late = new Promise((resolve) => setTimeout(resolve, 2000, ''));
      return contents.isCrashed() || contents.isLoading()
        ? ''
        : Promise.race([contents.executeJavaScript(script), late]);
    });
  await expect.poll(typed).toMatch(/loaded again[^]*half-done/);

  await again.answer('Discard', 'Don', 'Don');
  await again.menu('close-tab');
  await expect.poll(() => journalsOf(again)).toEqual([]);
});

test('damaged preferences and a damaged journal are set aside, with a message', async ({ launch, write }) => {
  write('user-data/preferences.json', '{"version": 1, "rec');
  write('user-data/journals-v1/0.journal', 'rubbish');
  const app = await launch();
  await expect(app.notices).toHaveCount(2);
  const kept = (await app.notices.allTextContents()).map((text) => /kept as (.*)\.$/.exec(text)[1]);
  expect(kept.map((path) => readFileSync(path, 'utf8')).sort()).toEqual(['rubbish', '{"version": 1, "rec']);
});

test('every view is drawn again after the WebGL context is lost, time after time', async ({ launch, write }) => {
  const app = await launch(write('pyramid.dae', movingScene({ seconds: 1, metres: 1 })));
  await Canvas.facing(app);
  await app.page.keyboard.press('Alt+4');
  // The grid's X axis is red too, but thin.
  const shown = () => Promise.all([0, 1, 2, 3].map(async (view) => (await new Canvas(app, view).area(RED, 60)) > 2000));
  await expect.poll(shown).not.toContain(false);
  await app.page.evaluate(() => {
    const { clear } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.clear = function (mask) {
      if (!globalThis.gl) this.canvas.addEventListener('webglcontextrestored', () => globalThis.restores++);
      globalThis.gl = this;
      clear.call(this, mask);
    };
    globalThis.restores = 0;
  });
  await app.menu('frame-all');
  await app.page.waitForFunction(() => globalThis.gl);
  const lose = () => app.page.evaluate(() => globalThis.gl.getExtension('WEBGL_lose_context').loseContext());
  const killGpu = () => kill(app, 'GPU');
  for (const [at, cause] of [lose, killGpu, killGpu, killGpu].entries()) {
    await cause();
    await expect.poll(() => app.page.evaluate(() => globalThis.restores)).toBe(at + 1);
  }
  await expect.poll(shown).not.toContain(false);
  // What shows is no picture from before.
  await row(app, 'Pyramid').click();
  await app.answer('Take');
  await app.menu('delete');
  await expect.poll(shown).not.toContain(true);
  await app.menu('undo');
  await expect.poll(shown).not.toContain(false);
});

test('a panel that fails leaves the window standing, and can be tried again', async ({ launch, write }) => {
  const path = write('boat.dae', smallScene());
  const app = await launch(path);
  await new Canvas(app).complete();
  await app.page.evaluate(() => {
    const { toLocaleString } = Number.prototype;
    globalThis.mend = () => (Number.prototype.toLocaleString = toLocaleString);
    Number.prototype.toLocaleString = () => {
      throw new Error('No digits today.');
    };
  });
  await app.menu('toggle-grid');
  await expect(app.panel('viewport')).toContainText('Viewport stopped workingNo digits today.');
  await app.page.evaluate(() => globalThis.mend());
  await rename(app, 'Sail', 'Jib');
  await app.menu('save');
  await expect.poll(() => readFileSync(path, 'utf8')).toBe(smallScene('Jib'));
  await app.panel('viewport').getByRole('button', { name: 'Try again' }).click();
  await expect(app.panel('viewport')).toContainText('1 triangle');
});
