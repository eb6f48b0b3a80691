import { _electron } from '@playwright/test';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, runnerImport } from 'vite';

// The test harness imports TypeScript, which Node 20 cannot run by itself.
const load = async (path) => (await runnerImport(join(import.meta.dirname, path), { configFile: false })).module;
const { appArguments } = await load('../../electron/cli/launch.ts');
const { App } = await load('../e2e/app.js');
const { default: prepareElectron } = await load('../e2e/setup.js');

const PATIENCE = 600_000;
const GESTURES = 5;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Measures the built app's window on scenes from make-scene.js: `mesh` and `nodes` are opened beside three's
 * ColladaLoader, and `nodes` and the optional `fewerNodes` are selected in and edited. Times are medians, in
 * milliseconds, and each ends when the frame's last WebGL call has been made.
 */
export async function benchWindow({ mesh, nodes, fewerNodes, runs = 3 }) {
  await prepareElectron();
  const folder = mkdtempSync(join(tmpdir(), 'daedal-bench-'));
  try {
    const page = await buildThreePage(folder);
    const [opening, editing] = [[], []];
    for (const path of [mesh, nodes]) {
      const [ours, theirs] = [[], []];
      for (let run = 0; run < runs; run++) {
        ours.push(await inDaedal(folder, path, (_app, opened) => opened));
        theirs.push(await inThree(page, path, ours[run]));
      }
      const [daedal, three] = [ours, theirs].map((all) => Math.round(median(all.map(({ time }) => time))));
      const speed = Number((three / daedal).toFixed(1));
      opening.push({
        scene: basename(path),
        daedal,
        three,
        speed,
        drawCalls: ours[0].calls,
        threeDrawCalls: theirs[0].calls,
      });
    }
    for (const path of [fewerNodes, nodes].filter(Boolean)) {
      editing.push({ scene: basename(path), ...(await inDaedal(folder, path, selectAndEdit)) });
    }
    return { opening, editing };
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Runs in the page: resolves at the viewport's next frame that has the whole scene. */
function watchForFrame() {
  globalThis.nextFrame = new Promise((resolve) => {
    const observer = new PerformanceObserver((entries) => {
      const frame = entries.getEntriesByName('viewport frame').find(({ detail }) => detail.isComplete);
      if (!frame) return;
      observer.disconnect();
      resolve({ end: frame.startTime + frame.duration, origin: performance.timeOrigin, calls: frame.detail.calls });
    });
    observer.observe({ type: 'measure' });
  });
}

/** Opens the file from the start screen of a new window. The clock starts when the dialog gives the path. */
async function inDaedal(folder, path, then) {
  const app = await App.launch(mkdtempSync(join(folder, 'app-')), []);
  try {
    app.page.setDefaultTimeout(PATIENCE);
    await app.page.waitForTimeout(2000);
    await app.page.evaluate(watchForFrame);
    await app.answer([resolve(path)]);
    const start = await app.electron.evaluate(({ Menu }) => {
      const now = Date.now();
      Menu.getApplicationMenu().getMenuItemById('open').click();
      return now;
    });
    const { origin, end, calls } = await app.page.evaluate(() => globalThis.nextFrame);
    const { width, height } = await app.panel('viewport').locator('canvas').boundingBox();
    const angle = await app.electron.evaluate(({ app }) => app.commandLine.getSwitchValue('use-angle'));
    return await then(app, { time: origin + end - start, calls, width, height, angle });
  } finally {
    await app.exit();
  }
}

/** From the input event to the frame: a click on a surface, and a redo of a move. */
async function selectAndEdit(app) {
  const { page } = app;
  const canvas = app.panel('viewport').locator('canvas');
  // A frame is begun only once the last is shown, and that wait is the graphics device's, not the gesture's.
  const settle = async () => {
    await canvas.screenshot();
    await page.waitForFunction(() => performance.getEntriesByName('viewport frame shown').length > 0);
  };
  const timed = async (act) => {
    await settle();
    await page.evaluate(watchForFrame);
    await act();
    return page.evaluate(async () => (await globalThis.nextFrame).end - globalThis.lastInput);
  };
  await page.evaluate(() => {
    for (const type of ['pointerup', 'keydown'])
      addEventListener(type, (event) => (globalThis.lastInput = event.timeStamp), true);
  });

  const search = app.panel('outliner').getByRole('searchbox');
  await search.fill('instance_5');
  await app.panel('outliner').getByRole('treeitem', { name: 'instance_5', exact: true }).click();
  await search.fill('');
  await app.menu('frame-selection');
  await settle();
  await app.answer('Take');
  const field = app.panel('properties').getByRole('spinbutton').nth(3);
  await field.click();
  await page.keyboard.type(`${await field.inputValue()}+1\n`);

  const [selects, edits] = [[], []];
  for (let gesture = 0; gesture < GESTURES; gesture++) {
    await timed(() => app.menu('select-none'));
    selects.push(await timed(() => canvas.click()));
    await timed(() => page.keyboard.press('ControlOrMeta+z'));
    edits.push(await timed(() => page.keyboard.press('ControlOrMeta+y')));
  }
  return { select: Math.round(median(selects)), edit: Math.round(median(edits)) };
}

async function buildThreePage(folder) {
  const lib = {
    entry: join(import.meta.dirname, 'three-page.js'),
    formats: ['iife'],
    name: 'page',
    fileName: () => 'page.js',
  };
  await build({ configFile: false, logLevel: 'error', build: { lib, outDir: folder, emptyOutDir: false } });
  writeFileSync(join(folder, 'page.html'), '<!doctype html><script src="page.js"></script>');
  return join(folder, 'page.html');
}

/** With the picture's size and the graphics back end that Daedal had. */
async function inThree(page, path, { width, height, angle }) {
  const graphics = [
    '--enable-unsafe-swiftshader',
    ...(angle ? [`--use-angle=${angle}`, '--disable-gpu-compositing'] : []),
  ];
  const switches = [...appArguments().slice(0, -1), ...graphics, `--user-data-dir=${page}-data`];
  const electron = await _electron.launch({
    executablePath: process.env.ELECTRON_EXEC_PATH,
    args: [...switches, join(import.meta.dirname, 'three-main.cjs'), page],
    timeout: PATIENCE,
  });
  try {
    const window = await electron.firstWindow();
    await window.waitForTimeout(2000);
    const url = pathToFileURL(path).href;
    return await window.evaluate(([url, size]) => globalThis.openWithThree(url, size), [url, { width, height }]);
  } finally {
    await electron.close();
  }
}

if (process.argv[1] === import.meta.filename) {
  const [mesh, nodes, fewerNodes] = process.argv.slice(2);
  if (!nodes) throw new Error('Usage: window.js MESH.dae NODES.dae [FEWER-NODES.dae]');
  for (const table of Object.values(await benchWindow({ mesh, nodes, fewerNodes }))) console.table(table);
}
