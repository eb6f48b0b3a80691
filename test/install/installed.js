import { chromium } from '@playwright/test';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commandOf } from '../../shared/commands.ts';
import { App, test as base, expect } from '../e2e/app.js';
import { INSTALLERS, NPM_KINDS, run, spawnable } from './installers.js';

export { expect };

const NOBODY = 65534;

export const test = base.extend({
  kind: ['', { scope: 'worker', option: true }],

  /** The path of the `daedal` command, installed outside the checkout. */
  launcher: [
    async ({ kind }, use) => {
      const folder = realpathSync(mkdtempSync(join(tmpdir(), 'daedal-install-')));
      chmodSync(folder, 0o755);
      try {
        await use(INSTALLERS[kind](folder));
      } finally {
        rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
      }
    },
    { scope: 'worker', timeout: 900_000 },
  ],

  daedal: async ({ kind, launcher, folder }, use) => {
    const daedal = new Installed(launcher, folder, !NPM_KINDS.includes(kind));
    await use(daedal);
    for (const app of daedal.apps) await app.exit();
    for (const child of daedal.started) child.kill();
    expect(daedal.apps.flatMap((app) => app.pageErrors)).toEqual([]);
  },
});

/** Runs Daedal in `folder`, which is also the user's home. A package gets no Node, and is never run by root. */
class Installed {
  apps = [];
  started = [];

  constructor(launcher, folder, isPackage) {
    Object.assign(this, { launcher, folder });
    this.user = isPackage && process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    this.env = { ...process.env, DAEDAL_DATA: join(folder, 'data'), DAEDAL_USER: 'ann' };
    this.switches = ['--remote-debugging-port=0'];
    // Elsewhere the home folder does not decide where the preferences are.
    if (process.platform !== 'linux') this.switches.push(`--user-data-dir=${join(folder, 'data')}`);
    else {
      Object.assign(this.env, { HOME: folder, XDG_CONFIG_HOME: undefined, XDG_CACHE_HOME: undefined });
      if (isPackage) Object.assign(this.env, { PATH: '/usr/bin:/bin', ELECTRON_EXEC_PATH: undefined });
    }
  }

  spawnArguments(program, words, env) {
    if (this.user.uid) run('chown', ['-R', `${NOBODY}:${NOBODY}`, this.folder]);
    const { command, args, shell } = spawnable(program, words);
    return [command, args, { cwd: this.folder, encoding: 'utf8', env: { ...this.env, ...env }, shell, ...this.user }];
  }

  /** With no display. */
  run(...words) {
    return this.runProgram(this.launcher, words);
  }

  runProgram(program, words, env) {
    const blind = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined, ...env };
    const { status, stdout, stderr } = spawnSync(...this.spawnArguments(program, words, blind));
    // On Windows, Electron starts with an empty line.
    return { status, stdout: stdout.replace(/^\r\n/, ''), stderr };
  }

  /** The answer of a command that must succeed. */
  json(...words) {
    const { status, stdout, stderr } = this.run(...words, '--json');
    expect(status, stdout + stderr).toBe(0);
    return JSON.parse(stdout.split('\n')[0]);
  }

  /** Starts the window, or hands the files to the one that is open. */
  start(files, program = this.launcher) {
    this.started.push(spawn(...this.spawnArguments(program, files, { DAEDAL_SWITCHES: this.switches.join(' ') })));
    return this.started.at(-1);
  }

  /** The fuses keep Playwright out of the main process, so it reaches the page through Chromium's debugging port. */
  async open(...files) {
    const app = new InstalledApp(this.start(files));
    this.apps.push(app);
    return app.connect();
  }
}

class InstalledApp {
  pageErrors = [];
  log = '';

  constructor(child) {
    this.process = child;
    this.ended = once(child, 'close');
    child.stdout.resume();
    child.stderr.on('data', (text) => (this.log += text));
  }

  async connect() {
    const address = /ws:\/\/\S+(?=\s)/;
    await expect.poll(() => this.log).toMatch(address);
    this.browser = await chromium.connectOverCDP(address.exec(this.log)[0]);
    const [context] = this.browser.contexts();
    this.page = context.pages()[0] ?? (await context.waitForEvent('page'));
    this.page.on('pageerror', (error) => this.pageErrors.push(error.stack));
    this.page.setDefaultTimeout(60_000);
    await this.opened();
    return this;
  }

  opened = App.prototype.opened;
  panel = App.prototype.panel;
  pixels = App.prototype.pixels;

  get tabs() {
    return this.page.getByRole('tablist', { name: 'Open files' }).getByRole('tab');
  }

  /** Runs a command by its id, through the palette. */
  async command(id) {
    await this.page.keyboard.press('ControlOrMeta+k');
    const palette = this.page.getByRole('dialog');
    await palette.locator('input').fill(commandOf(id).label);
    await palette.getByText(commandOf(id).label, { exact: true }).first().click();
    await palette.waitFor({ state: 'detached' });
  }

  /** A window that asks about unsaved work does not end when it is told to. */
  async exit() {
    if (this.process.exitCode !== null) return;
    const session = await this.browser?.newBrowserCDPSession();
    const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
    process.kill(processInfo.find(({ type }) => type === 'browser')?.id ?? this.process.pid, 'SIGKILL');
    await this.ended;
  }
}
