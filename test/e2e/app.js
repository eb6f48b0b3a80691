import { _electron, test as base, expect } from '@playwright/test';
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { resource } from '../../electron/app/paths.ts';
import { appArguments } from '../../electron/cli/launch.ts';

export { expect };

/** Finds a row by its own name. What its badges show follows that, after a comma. */
export const named = (name) => ({ name: new RegExp(`^${name.replace(/[^\w ]/g, '\\$&')}(,|$)`) });

/**
 * Fixtures for tests of the real window:
 *
 *     test('…', async ({ launch, sample }) => {
 *       const app = await launch(sample);
 *       await app.opened();
 *       await app.answer('Take');
 *       await app.menu('undo');
 *     });
 *
 * A test fails if its page throws.
 */
export const test = base.extend({
  /** An empty folder, removed afterwards. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'daedal-')));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  /** Writes a file into the folder and gives its path. */
  write: async ({ folder }, use) => {
    await use((name, content) => {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    });
  },

  /** The scene of a fresh copy of the bundled sample. */
  sample: async ({ folder }, use) => {
    cpSync(resource('sample'), join(folder, 'sample'), { recursive: true });
    await use(join(folder, 'sample', 'scene.dae'));
  },

  /** Starts the app on some files. The launches of one test share their preferences. */
  launch: async ({ folder }, use, testInfo) => {
    const apps = [];
    await use(async (...files) => {
      apps.push(await App.launch(folder, files));
      return apps.at(-1);
    });
    for (const app of apps) {
      if (testInfo.status !== testInfo.expectedStatus) {
        await app.page.screenshot({ path: testInfo.outputPath('failure.png'), timeout: 10_000 }).catch(() => {});
      }
      await app.exit();
    }
    expect(apps.flatMap((app) => app.pageErrors)).toEqual([]);
  },
});

export class App {
  pageErrors = [];

  /** Preferences go to `folder/user-data`, and the user's documents are `folder/documents`. */
  static async launch(folder, files, env = {}) {
    startInMaterials(join(folder, 'user-data', 'preferences.json'));
    const electron = await _electron.launch({
      executablePath: process.env.ELECTRON_EXEC_PATH,
      args: [...appArguments(), `--user-data-dir=${join(folder, 'user-data')}`, ...files],
      env: { ...process.env, ...env },
      timeout: 120_000,
    });
    const page = await electron.firstWindow({ timeout: 120_000 });
    const app = Object.assign(new App(electron, page), { folder });
    await electron.evaluate(standInForDialogs);
    await electron.evaluate(({ app }, path) => app.setPath('documents', path), join(folder, 'documents'));
    await page.locator('.app').waitFor({ timeout: 120_000 });
    return app;
  }

  constructor(electron, page) {
    this.electron = electron;
    this.page = page;
    this.process = electron.process();
    page.on('pageerror', (error) => this.pageErrors.push(error.stack));
    page.setDefaultTimeout(60_000);
  }

  /** Waits until the active tab's whole scene has arrived, and no save is under way. */
  async opened() {
    await expect(this.page.locator('.status-bar')).toHaveAttribute('aria-busy', 'false');
    await this.page.locator('.workbench').first().waitFor();
  }

  /** The active tab's copy of a panel, by its id. */
  panel(id) {
    return this.page.locator(`[data-panel=${id}]:not([inert])`);
  }

  get tabs() {
    return this.page.getByRole('tablist', { name: 'Open files' }).getByRole('tab');
  }

  /** The failures on show. */
  get notices() {
    return this.page.locator('.notice');
  }

  /** Asks the main process. When that is busy, the debugger now and then loses the answer, so this asks again. */
  read(question, argument) {
    return this.electron.evaluate(question, argument).catch(ifLost(() => this.read(question, argument)));
  }

  /** Does something in the main process. It has been done even if its answer is lost. */
  async act(action, argument) {
    await this.electron.evaluate(action, argument).catch(ifLost(() => {}));
  }

  title() {
    return this.read(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle());
  }

  menuItem(id) {
    return this.read(({ Menu }, id) => {
      const { label, enabled, checked, accelerator } = Menu.getApplicationMenu().getMenuItemById(id);
      return { label, enabled, checked, accelerator };
    }, id);
  }

  /** Clicks an item of the native menu, by its command's id, once it is enabled. */
  async menu(id) {
    await expect.poll(() => this.menuItem(id)).toMatchObject({ enabled: true });
    await this.act(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id);
  }

  /**
   * Queues answers for the next native dialogs: the start of a button's label for a message box, a path for Save As,
   * or a list of paths for Open. A dialog that finds no answer is cancelled.
   */
  answer(...answers) {
    return this.act((_, answers) => void globalThis.dialogs.answers.push(...answers), answers);
  }

  /** The options of every native dialog so far. */
  dialogs() {
    return this.read(() => globalThis.dialogs.shown);
  }

  /** A screenshot of a locator, or of the page. `at` gives [r, g, b] at a point in it. */
  async pixels(target = this.page) {
    const { width, height, data } = PNG.sync.read(await target.screenshot({ scale: 'css' }));
    const at = (x, y) => {
      const start = (Math.round(y) * width + Math.round(x)) * 4;
      return [...data.subarray(start, start + 3)];
    };
    return { width, height, data, at };
  }

  /** Ends the app without its prompts, and gives its unsaved changes up. */
  async exit() {
    await this.crash();
    rmSync(join(this.folder, 'user-data', 'journals-v1'), { recursive: true, force: true });
  }

  /** Ends the app with no chance to tidy up. */
  async crash() {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    const exited = new Promise((resolve) => this.process.once('exit', resolve));
    await this.electron.evaluate(({ app }) => void setImmediate(() => app.exit())).catch(() => {});
    await this.electron.close().catch(() => {});
    await exited;
  }
}

const ifLost = (then) => (error) => (error.message.includes('garbage collected') ? then() : Promise.reject(error));

/** That layout has the panels that most tests use. A test of the first screen writes preferences of its own. */
function startInMaterials(preferences) {
  if (existsSync(preferences)) return;
  mkdirSync(dirname(preferences), { recursive: true });
  writeFileSync(preferences, JSON.stringify({ version: 1, view: { layouts: { active: 'materials' } } }));
}

/** Runs in the main process. */
function standInForDialogs({ dialog }) {
  const { answers, shown } = (globalThis.dialogs = { answers: [], shown: [] });
  const next = (options) => {
    shown.push(options);
    return answers.shift();
  };
  dialog.showMessageBox = async (_window, options) => {
    const answer = next(options);
    const chosen = options.buttons.findIndex((label) => answer && label.toLowerCase().startsWith(answer.toLowerCase()));
    if (answer && chosen < 0) throw new Error(`No button "${answer}" among ${options.buttons.join(', ')}.`);
    return { response: answer ? chosen : (options.cancelId ?? 0) };
  };
  dialog.showSaveDialog = async (_window, options) => {
    const filePath = next(options) ?? '';
    return { canceled: !filePath, filePath };
  };
  dialog.showOpenDialog = async (_window, options) => {
    const filePaths = next(options) ?? [];
    return { canceled: !filePaths.length, filePaths };
  };
}
