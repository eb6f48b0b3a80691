import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { Preferences } from '../../../../electron/app/preferences.ts';

let folder, file, report;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'daedal-'));
  file = join(folder, 'preferences.json');
  report = vi.fn();
  return () => rmSync(folder, { recursive: true });
});

test('what is set is there at the next start', () => {
  new Preferences(file, report).set({ view: { navigation: 'maya' } });
  expect(new Preferences(file, report).values.view.navigation).toBe('maya');
  expect(readdirSync(folder)).toEqual(['preferences.json']);
  expect(report).not.toHaveBeenCalled();
});

test('a file from before the frame rate cap and the layouts loads, with its layout as the first', () => {
  writeFileSync(
    file,
    JSON.stringify({ version: 1, recent: ['a'], view: { navigation: 'maya', layout: '{}' }, zoom: 1 }),
  );
  const { view } = new Preferences(file, report).values;
  expect(view).toMatchObject({ navigation: 'maya', layouts: { active: 'inspect', arrangements: { inspect: '{}' } } });
  expect(view.frameCap).toBeUndefined();
  expect(report).not.toHaveBeenCalled();
});

test('recent files are the last twelve, newest first, each once', () => {
  const preferences = new Preferences(file, report);
  for (const path of 'abcdefghijklmnc') preferences.addRecent(path);
  expect(preferences.values.recent.join('')).toBe('cnmlkjihgfed');
});

test.each([
  ['cut short', '{"version": 1, "rec'],
  ['of the wrong shape', '{"version": 1, "recent": 5}'],
  ['of an unknown version', '{"version": 99}'],
])('a file that is %s is set aside', (_, content) => {
  writeFileSync(file, content);
  expect(new Preferences(file, report).values).toMatchObject({ recent: [], view: { navigation: 'viewer' } });
  expect(readFileSync(`${file}.unreadable`, 'utf8')).toBe(content);
  expect(report).toHaveBeenCalledOnce();
});

test('a place that cannot be written is reported once, and the values still apply', () => {
  writeFileSync(file, '');
  const preferences = new Preferences(join(file, 'below-a-file.json'), report);
  preferences.addRecent('a');
  preferences.addRecent('b');
  expect(preferences.values.recent).toEqual(['b', 'a']);
  expect(report).toHaveBeenCalledOnce();
});

test('every value of a released file is kept, and the newer preferences take their defaults', () => {
  const released = {
    version: 1,
    recent: ['a.dae', 'b.dae'],
    searchPaths: ['textures'],
    imageEditor: 'gimp',
    view: { navigation: 'trackpad', frameCap: 48 },
    bounds: { x: 1, y: 2, width: 900, height: 700 },
    maximized: true,
    zoom: 0.5,
  };
  writeFileSync(file, JSON.stringify(released));
  new Preferences(file, report).set({});
  const { values, settings } = new Preferences(file, report);
  expect(values).toMatchObject({ ...released, view: { ...released.view, theme: 'dark' } });
  expect(settings).toEqual({ scale: 110, searchPaths: ['textures'], imageEditor: 'gimp', toolPrograms: {} });
  expect(report).not.toHaveBeenCalled();
});
