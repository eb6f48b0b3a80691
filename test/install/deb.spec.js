import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { smallScene } from '../e2e/small-scene.js';
import { expect, test } from './installed.js';
import { run } from './installers.js';

const rootOf = (launcher) => join(launcher, '../../..');

function desktopEntry(root) {
  const lines = readFileSync(join(root, 'usr/share/applications/daedal.desktop'), 'utf8').split('\n');
  return Object.fromEntries(lines.map((line) => line.split('=')));
}

test('the desktop knows the three types and the icon', ({ launcher, folder }) => {
  const root = rootOf(launcher);
  const { MimeType, Icon } = desktopEntry(root);
  cpSync(join(root, 'usr/share/mime'), join(folder, 'mime'), { recursive: true });
  run('update-mime-database', [join(folder, 'mime')]);
  const globs = readFileSync(join(folder, 'mime/globs'), 'utf8');
  const patterns = MimeType.match(/[^;]+/g).map((type) => globs.split(`${type}:`)[1].split('\n')[0]);
  expect(patterns).toEqual(['*.dae', '*.zae', '*.kmz']);
  const icon = readFileSync(join(root, `usr/share/icons/hicolor/512x512/apps/${Icon}.png`));
  expect(PNG.sync.read(icon)).toMatchObject({ width: 512, height: 512 });
  expect(statSync(join(root, 'opt/Daedal/chrome-sandbox')).mode & 0o7777).toBe(0o4755);
});

test("a file manager's double click opens a tab, by path or by URL", async ({ daedal, launcher, write }) => {
  const root = rootOf(launcher);
  const [program, placeholder] = desktopEntry(root).Exec.split(' ');
  expect([existsSync(join(root, program)), placeholder]).toEqual([true, '%U']);
  const [first, second, third] = ['a.dae', 'b b.dae', 'c #é 城.dae'].map((name) => write(name, smallScene()));
  const app = await daedal.open(first);
  const clicked = daedal.start([second, pathToFileURL(third).href], join(root, program));
  await expect.poll(() => clicked.exitCode).toBe(0);
  await expect(app.tabs).toHaveText(['a.dae', 'b b.dae', 'c #é 城.dae']);
});
