import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { dae } from '../unit/support/collada.js';
import { filesNaming } from '../unit/support/remote.js';
import { expect, test } from './app.js';
import { row, smallScene } from './small-scene.js';

test('the page has no Node, runs no foreign script, and reaches no server, whatever a file names', async ({
  launch,
  write,
}) => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const files = filesNaming(url.slice(0, -1));
  const app = await launch(...['remote.obj', 'remote.kmz', 'remote.dae'].map((name) => write(name, files[name])));
  const { page, electron } = app;
  await expect(app.tabs).toHaveCount(3);
  await app.opened();

  expect(
    await electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    ),
  ).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    nodeIntegrationInSubFrames: false,
    webSecurity: true,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    enableBlinkFeatures: '',
    webviewTag: false,
  });
  expect(page.url()).toBe('daedal://app/index.html');

  const seen = await page.evaluate(async (url) => {
    const status = (address) =>
      fetch(address).then(
        ({ status }) => status,
        () => 'refused',
      );
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    return {
      node: [typeof require, typeof process],
      bridge: Object.keys(window.daedal),
      inlineScript: window.ran ?? false,
      server: await status(url),
      disk: await status('file:///'),
      policy: (await fetch('/index.html')).headers.get('content-security-policy'),
      ownPage: await status('/index.html'),
      outsideThePages: await status('/..%2f..%2fplaywright.config.js'),
      popup: window.open(url),
      permission: await Notification.requestPermission(),
    };
  }, url);
  expect(seen).toEqual({
    node: ['undefined', 'undefined'],
    bridge: ['post', 'listen', 'openDropped'],
    inlineScript: false,
    server: 'refused',
    disk: 'refused',
    policy: expect.stringMatching(/^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/),
    ownPage: 200,
    outsideThePages: 404,
    popup: null,
    permission: 'denied',
  });

  const navigation = await electron.evaluate(({ BrowserWindow }, url) => {
    const contents = BrowserWindow.getAllWindows()[0].webContents;
    void contents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return new Promise((resolve) => contents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)));
  }, url);
  expect(navigation).toBe(true);
  // The session refuses too, should a page ever get past its policy.
  const fetched = await electron.evaluate(({ net }, url) => net.fetch(url).catch(({ message }) => message), url);
  expect(fetched).toContain('ERR_BLOCKED_BY_CLIENT');
  expect(requests).toEqual([]);
  server.close();
});

test('the main process refuses messages that break the protocol', async ({ launch, write }) => {
  const app = await launch();
  const call = (channel, argument) =>
    app.page.evaluate(
      (message) =>
        new Promise((resolve) => {
          window.daedal.listen(({ reply, error }) => reply === message.call && resolve(error));
          window.daedal.post(message);
        }),
      { call: -1, channel, argument },
    );
  await app.page.evaluate(() => [null, 'text', { call: 'x' }].forEach(window.daedal.post));
  expect(await call('constructor', null)).toMatch(/no channel/);
  expect(await call('run', 'toString')).toMatch(/Invalid/);
  expect(await call('close', '1')).toMatch(/Invalid/);
  expect(await call('preferences', { navigation: 'none' })).toMatch(/Invalid/);
  expect(await call('openRecent', write('never-opened.dae', smallScene()))).toBe('That is not a recent file.');
  expect(await call('preferences', { navigation: 'maya' })).toBeUndefined();
  await expect(app.tabs).toHaveCount(0);
});

test('names from files stay text, and the app itself keeps to its content policy', async ({ launch, write }) => {
  const app = await launch();
  const violations = [];
  app.page.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && violations.push(message.text()),
  );
  await app.answer([write('&lt;b&gt;.dae', smallScene('&lt;marquee>bold&lt;/marquee>'))]);
  await app.menu('open');
  await row(app, '<marquee>bold</marquee>').click();
  await expect(app.tabs).toHaveText(['&lt;b&gt;.dae']);
  await app.menu('palette');
  await expect(app.page.getByRole('dialog')).toBeVisible();
  await expect(app.page.locator('marquee')).toHaveCount(0);
  expect(violations).toEqual([]);
});

test('Pack shows what it would take from outside the project, and takes it only with consent', async ({
  launch,
  write,
  folder,
}) => {
  const outside = [write('diary.txt', 'private'), write('skin.png', 'paint')];
  const images = ['diary.txt', 'skin.png'].map((name) => `<image><init_from>../${name}</init_from></image>`);
  const app = await launch(write('work/scene.dae', dae({ images, scene: '' })));
  await app.opened();
  await app.answer('ZAE', 'Cancel');
  await app.menu('pack');
  await expect.poll(() => app.dialogs()).toHaveLength(2);
  expect((await app.dialogs())[1]).toMatchObject({
    message: 'Take 2 files from outside the project’s folder?',
    detail: `No image, model or shader, so perhaps private:\n• ${outside[0]}\n\n• ${outside[1]}`,
  });
  await app.answer('ZAE', 'Take', join(folder, 'packed.zae'));
  await app.menu('pack');
  await expect.poll(() => existsSync(join(folder, 'packed.zae'))).toBe(true);
  expect(await app.dialogs()).toHaveLength(5);
});
