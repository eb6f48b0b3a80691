import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test as base } from './app.js';
import { rename, row, smallObj, smallScene, typeName } from './small-scene.js';

const read = (path) => readFileSync(path, 'utf8');
const messages = async (app) => (await app.dialogs()).flatMap(({ message }) => message ?? []);

const test = base.extend({
  file: ({ write }, use) => use(write('work/boat.dae', smallScene('Sail'))),
  /** The window, with one unsaved change to the file. */
  app: async ({ launch, file }, use) => {
    const app = await launch(file);
    await rename(app, 'Sail', 'Jib');
    await expect.poll(() => app.title()).toBe('● boat.dae – Daedal');
    await use(app);
  },
});

test('the dirty mark follows undo, redo and save', async ({ app, file }) => {
  await expect(app.tabs).toHaveAccessibleName('boat.dae, unsaved');
  expect((await app.menuItem('undo')).label).toMatch(/^Undo .*rename/i);
  await app.page.keyboard.press('ControlOrMeta+z');
  await expect(app.tabs).toHaveAccessibleName('boat.dae');
  expect(await app.menuItem('undo')).toMatchObject({ label: 'Undo', enabled: false });
  await app.menu('redo');
  await expect(app.tabs).toHaveAccessibleName('boat.dae, unsaved');

  // What is still being typed is saved too.
  await typeName(app, 'Jib', 'Spinnaker');
  await app.page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => read(file)).toBe(smallScene('Spinnaker'));
  await expect.poll(() => app.title()).toBe('boat.dae – Daedal');
});

test('closing a changed tab or the window asks first', async ({ app, file, write }) => {
  await app.menu('close-tab');
  await expect.poll(() => messages(app)).toEqual(['Save the changes to “boat.dae”?']);
  expect((await app.dialogs())[0].buttons).toEqual(['Save', 'Don’t Save', 'Cancel']);
  await app.electron.evaluate(({ app }) => app.quit());
  await expect.poll(() => messages(app)).toHaveLength(2);
  await expect(row(app, 'Jib')).toBeVisible();

  const other = write('other.dae', smallScene('Mast'));
  await app.answer([other], 'Don’t');
  await app.menu('open');
  await rename(app, 'Mast', 'Boom');
  await expect(app.tabs.last()).toHaveAccessibleName('other.dae, unsaved');
  await app.menu('close-tab');
  await expect(app.tabs).toHaveText(['boat.dae']);
  expect(read(other)).toBe(smallScene('Mast'));

  await app.answer('Save');
  await Promise.all([app.electron.waitForEvent('close'), app.menu('quit')]);
  expect(read(file)).toBe(smallScene('Jib'));
});

test('Save As moves the tab to the new file, but never onto an open one', async ({ app, file, folder }) => {
  await app.answer(join(folder, 'copy'));
  await app.menu('save-as');
  await expect(app.tabs).toHaveAccessibleName('copy.dae');
  expect(read(join(folder, 'copy.dae'))).toBe(smallScene('Jib'));
  expect(read(file)).toBe(smallScene('Sail'));

  await app.answer([file], join(folder, 'copy.dae'));
  await app.menu('open');
  await expect(row(app, 'Sail')).toBeVisible();
  await app.menu('save-as');
  await expect.poll(() => messages(app)).toEqual(['“copy.dae” is open in another tab.']);
  expect(read(join(folder, 'copy.dae'))).toBe(smallScene('Jib'));
});

test('another program’s change is overwritten only with consent', async ({ app, file }) => {
  writeFileSync(file, smallScene('Theirs'));
  await app.menu('save');
  await expect.poll(() => messages(app)).toEqual([expect.stringContaining('Another program has changed “boat.dae”')]);
  expect(read(file)).toBe(smallScene('Theirs'));
  await app.answer('Overwrite');
  await app.menu('save');
  await expect(app.tabs).toHaveAccessibleName('boat.dae');
  expect(read(file)).toBe(smallScene('Jib'));
});

test('a save that fails says so, and the tab stays open with its changes', async ({ app, file }) => {
  // Unlike a read-only mode, a folder in the file's place stops root too.
  rmSync(file);
  mkdirSync(join(file, 'in-the-way'), { recursive: true });
  await app.answer('Save', 'Overwrite');
  await app.menu('close-tab');
  await expect.poll(() => messages(app)).toContain('“boat.dae” was not saved.');
  await expect(app.tabs).toHaveAccessibleName('boat.dae, unsaved');
  await expect(row(app, 'Jib')).toBeVisible();
});

test('saving an imported file asks where its .dae should go', async ({ launch, write, folder }) => {
  const source = write('shape.obj', smallObj);
  const app = await launch(source);
  await app.opened();
  await app.answer(join(folder, 'shape.dae'));
  await app.menu('save');
  await expect(app.tabs).toHaveAccessibleName('shape.dae');
  expect(await app.dialogs()).toMatchObject([{ defaultPath: join(folder, 'shape.dae') }]);
  expect(read(join(folder, 'shape.dae'))).toContain('<COLLADA');
  expect(read(source)).toBe(smallObj);
});
