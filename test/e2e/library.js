import { execFile } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { PASSWORD } from '../library/support/postgres.js';
import { App, test as base, expect } from './app.js';

export function png(color, side = 16) {
  const image = new PNG({ width: side, height: side });
  image.data.fill(Buffer.from([...color, 255]));
  return PNG.sync.write(image);
}

/** Someone with a machine of their own: a data folder, a working folder, a command line and a window. */
class Person {
  apps = [];

  constructor(folder, name) {
    this.name = name;
    this.home = join(folder, name);
    mkdirSync(this.at(), { recursive: true });
    const view = { theme: 'system', layouts: { active: 'inspect' } };
    this.write('../user-data/preferences.json', JSON.stringify({ version: 1, view }));
  }

  at = (path = '') => join(this.home, 'art', path);
  read = (path) => readFileSync(this.at(path), 'utf8');
  isWritable = (path) => (statSync(this.at(path)).mode & 0o200) !== 0;

  write(path, content) {
    mkdirSync(dirname(this.at(path)), { recursive: true });
    if (statSync(this.at(path), { throwIfNoEntry: false })) chmodSync(this.at(path), 0o644);
    writeFileSync(this.at(path), content);
    return this.at(path);
  }

  /** Runs `daedal library ...`, and gives what it prints. */
  async run(...words) {
    const env = { ...process.env, DAEDAL_USER: this.name, DAEDAL_DATA: join(this.home, 'user-data') };
    const command = [resolve('bin/daedal.cjs'), 'library', ...words];
    const options = { cwd: this.at(), env: { ...env, PGPASSWORD: PASSWORD } };
    return (await promisify(execFile)(process.execPath, command, options)).stdout;
  }

  /** Its own password is the one that is typed into it. */
  async launch(...files) {
    const app = await App.launch(this.home, files, { DAEDAL_USER: this.name, PGPASSWORD: '' });
    this.apps.push(app);
    return new LibraryWindow(app);
  }
}

class LibraryWindow {
  constructor(app) {
    const { page } = app;
    const panel = page.locator('.library');
    Object.assign(this, { app, page, panel });
    this.grid = panel.getByRole('listbox', { name: 'Assets' });
    this.tiles = this.grid.getByRole('option');
    this.details = panel.getByRole('group', { name: 'Details' });
    this.bar = page.getByRole('region', { name: 'Library status' });
    this.dialog = page.locator('.ui-dialog');
    this.note = page.locator('.notices .note');
  }

  tile = (name) => this.grid.getByRole('option', { name: new RegExp(`^${name}(,|$)`) });
  folder = (name) => this.panel.getByRole('treeitem', { name: new RegExp(`^${name}(,|$)`) });
  press = (name, within = this.dialog) => within.getByRole('button', { name }).click();
  showPage = (name) => this.details.getByRole('tab', { name }).click();

  /** Through the tile's context menu. */
  async act(name, label) {
    await this.tile(name).click({ button: 'right' });
    await this.page.getByRole('menuitem', { name: label, exact: true }).click();
  }

  /** Fills in the comment of the dialog that is open, and presses its main button. */
  async comment(text) {
    await this.dialog.getByRole('textbox', { name: 'Comment' }).fill(text);
    await this.dialog.locator('.primary').click();
  }
}

export const test = base.extend({
  person: async ({ folder }, use, testInfo) => {
    const people = [];
    await use((name) => people[people.push(new Person(folder, name)) - 1]);
    const apps = people.flatMap(({ apps }) => apps);
    for (const [at, app] of apps.entries()) {
      if (testInfo.status !== testInfo.expectedStatus) {
        await app.page.screenshot({ path: testInfo.outputPath(`failure-${at}.png`), timeout: 10_000 }).catch(() => {});
      }
      await app.exit();
    }
    expect(apps.flatMap((app) => app.pageErrors)).toEqual([]);
  },
});
