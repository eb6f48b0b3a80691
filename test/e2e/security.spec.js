import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from './app.js';
import { row, smallScene } from './small-scene.js';

test('the page has no Node, runs no foreign script, and reaches no server', async ({ launch }) => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const { page, electron } = await launch();

  expect(
    await electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    ),
  ).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false, webSecurity: true });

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
