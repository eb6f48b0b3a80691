import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { appArguments } from '../../electron/cli/launch.ts';
import { expect, test } from './app.js';
import { endlessScene, rename, row, smallObj, smallScene } from './small-scene.js';

const workspaceProcesses = (app) =>
  app.electron.evaluate(({ app }) =>
    app.getAppMetrics().flatMap(({ name, pid }) => (name === 'Daedal workspace' ? pid : [])),
  );

test('arguments, the dialog, a drop and a second start each open tabs, and no file opens twice', async ({
  launch,
  write,
  folder,
}) => {
  const first = write('first.dae', smallScene('One'));
  const app = await launch(first, write('SECOND.DAE', smallScene('Two')));
  await expect(app.tabs).toHaveText(['first.dae', 'SECOND.DAE']);
  await expect(row(app, 'Two')).toBeVisible();
  await expect(app.page.locator('.status-bar')).toContainText(/centimeter \(0\.01 m\)\s*Z up/);

  symlinkSync(first, join(folder, 'link.dae'));
  await app.answer([write('third.OBJ', smallObj), join(folder, 'link.dae')]);
  await app.page.keyboard.press('ControlOrMeta+o');
  await expect(app.tabs).toHaveText(['first.dae', 'SECOND.DAE', 'third.OBJ']);
  await expect(row(app, 'One')).toBeVisible();
  expect(await app.title()).toBe('first.dae – Daedal');

  const input = await app.page.context().newCDPSession(app.page);
  const data = { items: [], files: [write('dropped.dae', smallScene('Four'))], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await input.send('Input.dispatchDragEvent', { type, x: 100, y: 300, data });
  }
  await expect(row(app, 'Four')).toBeVisible();

  write('again.dae', smallScene('Five'));
  const args = [...appArguments(), `--user-data-dir=${join(folder, 'user-data')}`, 'again.dae'];
  await once(spawn(process.env.ELECTRON_EXEC_PATH, args, { cwd: folder, stdio: 'ignore' }), 'exit');
  await expect(row(app, 'Five')).toBeVisible();

  await app.page.keyboard.press('Control+Tab');
  await expect(row(app, 'One')).toBeVisible();
  await app.tabs.nth(1).click();
  await expect(row(app, 'Two')).toBeVisible();
  await app.page.getByTitle('Close SECOND.DAE').click();
  await expect(app.tabs).toHaveText(['first.dae', 'third.OBJ', 'dropped.dae', 'again.dae']);
});

test('the sample opens as the user’s own copy, which is then a recent file', async ({ launch, folder }) => {
  const app = await launch();
  await app.page.getByRole('button', { name: 'Open the sample' }).click();
  await app.opened();
  await expect(app.page.locator('.status-bar')).toContainText('No problems');
  await app.answer('Take', 'Save');
  await rename(app, 'Table', 'Bistro');
  await app.menu('close-tab');
  await expect(app.tabs).toHaveCount(0);
  expect(readFileSync(join(folder, 'documents/Daedal Sample/scene.dae'), 'utf8')).toContain('Bistro');

  await app.menu('open-sample');
  await expect(row(app, 'Bistro')).toBeVisible();
  await app.exit();
  const next = await launch();
  await next.page.getByRole('region', { name: 'Recent files' }).getByRole('button', { name: 'scene.dae' }).click();
  await expect(row(next, 'Bistro')).toBeVisible();
});

test('each bad file gets one message with its name and line, and the good one opens', async ({
  launch,
  write,
  folder,
}) => {
  const app = await launch(
    write('good.dae', smallScene()),
    write('prose.dae', 'Dear reader,\n'),
    write('cut.dae', smallScene().split('\n').slice(0, 13).join('\n')),
    write('drawing.dae', '<?xml version="1.0"?>\n<svg/>'),
    join(folder, 'absent.dae'),
  );
  const alerts = app.notices;
  await expect(alerts).toHaveCount(4);
  await expect(alerts.filter({ hasText: 'prose.dae' })).toContainText(/line 1: .*XML/);
  await expect(alerts.filter({ hasText: 'cut.dae' })).toContainText('line 13');
  await expect(alerts.filter({ hasText: 'drawing.dae' })).toContainText(/line 2: .*COLLADA/);
  await expect(alerts.filter({ hasText: 'absent.dae' })).toHaveCount(1);
  await expect(app.tabs).toHaveText(['good.dae']);
  await expect(row(app, 'Sail')).toBeVisible();
  await alerts.first().getByRole('button', { name: 'Dismiss' }).click();
  await expect(alerts).toHaveCount(3);
});

test('an open that takes long shows progress, leaves the window alive, and can be cancelled', async ({
  launch,
  write,
}) => {
  test.skip(process.platform === 'win32', 'Windows cannot pause a process.');
  const app = await launch();
  await expect.poll(() => workspaceProcesses(app)).toHaveLength(1);
  // Pausing the spare process makes the next open last for as long as the test needs.
  const [spare] = await workspaceProcesses(app);
  process.kill(spare, 'SIGSTOP');
  try {
    await app.answer([write('slow.dae', smallScene())]);
    await app.menu('open');
    await expect(app.page.getByRole('progressbar', { name: 'Opening' })).toBeVisible();
    await app.page.getByRole('button', { name: 'Cancel' }).click();
    await expect(app.page.getByRole('button', { name: 'Open the sample' })).toBeVisible();
  } finally {
    try {
      process.kill(spare, 'SIGCONT');
    } catch {
      // Chromium has lost patience with it, and ended it by force.
    }
  }
  await expect.poll(() => workspaceProcesses(app)).not.toContain(spare);
  await expect(app.notices).toHaveCount(0);
});

test('a workspace that dies is reported, and the other tabs go on', async ({ launch, write }) => {
  const app = await launch();
  await expect.poll(() => workspaceProcesses(app)).toHaveLength(1);
  const [first] = await workspaceProcesses(app);
  await app.answer([write('doomed.dae', smallScene()), write('other.dae', smallScene('Other'))]);
  await app.menu('open');
  await app.opened();
  process.kill(first, 'SIGKILL');
  await expect(app.notices).toHaveText(/doomed\.dae: .*stopped unexpectedly/);
  await expect(app.tabs).toHaveText(['other.dae']);
  await rename(app, 'Other', 'Alive');
});

test('a scene past a limit gets an error, whether it is opened before the page is ready or after', async ({
  launch,
  write,
}) => {
  const app = await launch(write('early.dae', endlessScene()));
  await expect(app.notices).toContainText([/early\.dae.*more than 2,000,000 nodes/]);
  await app.answer([write('late.dae', endlessScene())]);
  await app.menu('open');
  await expect(app.notices).toContainText(['early.dae', /late\.dae.*more than 2,000,000 nodes/]);
  await expect(app.tabs).toHaveCount(0);

  await app.answer([write('good.dae', smallScene())]);
  await app.menu('open');
  await expect(row(app, 'Sail')).toBeVisible();
});

test('a dropped folder opens its models, unless it has none or too many', async ({ launch, write, folder }) => {
  write('kit/a.dae', smallScene());
  write('kit/parts/b.obj', smallObj);
  write('kit/.old/c.dae', smallScene());
  write('notes/read-me.txt', '');
  for (let at = 0; at < 31; at++) write(`crowd/${at}.obj`, smallObj);
  const app = await launch();
  const input = await app.page.context().newCDPSession(app.page);
  for (const name of ['notes', 'crowd', 'kit']) {
    const data = { items: [], files: [join(folder, name)], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await input.send('Input.dispatchDragEvent', { type, x: 100, y: 300, data });
  }
  await expect(app.tabs).toHaveText(['a.dae', 'b.obj']);
  await expect(app.notices).toContainText(['no model in the folder notes', 'crowd holds 31 models']);
});
