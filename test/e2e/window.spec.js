import { expect, test } from './app.js';
import { rename, row, smallScene } from './small-scene.js';

const dockTab = (app, title) => app.page.locator('.dv-tab').filter({ hasText: title });
const widthOf = async (app, panel) => Math.round((await app.panel(panel).boundingBox()).width);

test('the layout and the navigation preset are remembered, and the layout can be reset', async ({ launch, write }) => {
  const file = write('boat.dae', smallScene());
  const before = await launch(file);
  await before.opened();
  const usual = await widthOf(before, 'outliner');
  await before.page.mouse.move(usual, 400);
  await before.page.mouse.down();
  await before.page.mouse.move(usual + 100, 400, { steps: 2 });
  await before.page.mouse.up();
  await dockTab(before, 'References').hover();
  await before.page.getByTitle('Close References').click();
  await before.menu('navigation-maya');
  const wider = await widthOf(before, 'outliner');
  expect(wider).toBeGreaterThan(usual + 50);
  await before.menu('close-tab');
  await expect(before.tabs).toHaveCount(0);
  await Promise.all([before.electron.waitForEvent('close'), before.menu('quit')]);

  const app = await launch(file);
  await app.opened();
  await expect.poll(() => widthOf(app, 'outliner')).toBe(wider);
  await expect(dockTab(app, 'References')).toHaveCount(0);
  expect(await app.menuItem('navigation-maya')).toMatchObject({ checked: true });
  await app.menu('panel-references');
  await expect(app.panel('references')).toBeVisible();
  await app.menu('reset-layout');
  await expect(app.panel('materials')).toBeVisible();
  await expect.poll(() => widthOf(app, 'outliner')).toBe(usual);
});

test('damaged preferences do not stop the window', async ({ launch, write }) => {
  write('user-data/preferences.json', '{"version": 1, "rec');
  const first = await launch();
  await expect(first.notices).toContainText('preferences could not be read');
  await first.exit();

  write('user-data/preferences.json', JSON.stringify({ version: 1, view: { layout: '{"grid": 7}' } }));
  const second = await launch(write('boat.dae', smallScene()));
  await expect(row(second, 'Sail')).toBeVisible();
});

test('the palette finds and runs commands, and typing never does', async ({ launch, write }) => {
  const app = await launch(write('boat.dae', smallScene()));
  const { keyboard } = app.page;
  await rename(app, 'Sail', 'Jib');

  await app.panel('outliner').getByRole('searchbox').click();
  for (const key of ['h', 'Home', 'Delete', 'ControlOrMeta+z', 'ControlOrMeta+z']) await keyboard.press(key);
  await app.panel('outliner').getByRole('searchbox').fill('');

  await keyboard.press('ControlOrMeta+k');
  const palette = app.page.getByRole('dialog', { name: 'Command palette' });
  await expect(palette.getByRole('menuitem', { name: 'Save As…' })).toContainText('+Shift+S');
  await keyboard.press('Escape');
  await expect(palette).toBeHidden();
  await expect(row(app, 'Jib').getByRole('button', { name: 'Hide Jib', includeHidden: true })).toBeAttached();

  await keyboard.press('ControlOrMeta+k');
  await palette.getByRole('searchbox').pressSequentially('undo');
  await expect(palette.getByRole('menuitem')).toHaveAttribute('data-focused');
  await keyboard.press('Enter');
  await expect(row(app, 'Sail')).toBeVisible();
  await expect(palette).toBeHidden();
});

test('a page that crashes comes back with the unsaved changes', async ({ launch, write }) => {
  const app = await launch(write('boat.dae', smallScene()));
  await rename(app, 'Sail', 'Jib');
  await app.electron.evaluate(({ BrowserWindow }) => {
    const contents = BrowserWindow.getAllWindows()[0].webContents;
    process.kill(contents.getOSProcessId(), 'SIGKILL');
    return new Promise((resolve) => contents.once('did-finish-load', () => resolve()));
  });
  // Playwright gives up on a page that has crashed, so the main process reads this one.
  const text = () =>
    app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.executeJavaScript('document.body.innerText'),
    );
  await expect.poll(text).toMatch(/Jib[^]*Your changes are still here/);
});
