import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { dae, effect, instance, material, node, studio, triangle } from '../unit/support/collada.js';
import { expect, named } from './app.js';
import { seriousFlaws } from './axe.js';
import { Canvas } from './canvas.js';
import { png, test } from './library.js';
import { smallScene } from './small-scene.js';

const image = '<image id="moss"><init_from>../textures/moss.png</init_from></image>';

test('assets are found, described, moved, deleted and brought back', async ({ person }) => {
  const ann = person('ann');
  ann.write(
    'ships/boat.dae',
    smallScene().replace('<library_geometries>', `<library_images>${image}</library_images>$&`),
  );
  ann.write('props/box.dae', studio());
  ann.write('textures/moss.png', png([0, 200, 0]));
  await ann.run('init');
  await ann.run('add', '.', '-m', 'First');
  for (let at = 0; at < 450; at++) ann.write(`words/line${String(at).padStart(3, '0')}.txt`, `${at}`);
  await ann.run('add', 'words', '-m', 'Lines', '--no-process');
  await ann.run('tools', '--expect', 'Daedal=99', '--post', ann.write('../daedal-99.zip', 'newer'));
  const window = await ann.launch();
  const { app, page, panel, tiles, details, dialog } = window;
  const choose = async (within, label, option) => {
    await within.getByRole('button', { name: label }).click();
    await page.getByRole('option', { name: option, exact: true }).click();
  };
  await page.keyboard.press('ControlOrMeta+L');

  await test.step('a newer Daedal is offered', async () => {
    const bar = page.getByRole('region', { name: 'Newer Daedal' });
    await expect(bar).toContainText('the studio expects 99');
    await app.answer([ann.at('../user-data')]);
    await window.press('Download daedal-99.zip…', bar);
    await expect(window.note).toContainText('checked its SHA-256');
    expect(ann.read('../user-data/daedal-99.zip')).toBe('newer');
    await window.press('Dismiss', bar);
    await window.press('Dismiss', window.note);
  });

  await test.step('only what is in view is mounted, and the keys reach all', async () => {
    await expect(panel).toContainText('453 assets');
    expect(await tiles.count()).toBeLessThan(200);
    await window.grid.press('End');
    await expect(details.getByRole('heading', { level: 2 })).toHaveText('line449.txt');
    await window.grid.press('ControlOrMeta+A');
    await expect(panel).toContainText('453 of 453 assets');
    await panel.getByRole('tree').press('ArrowDown');
    await expect(tiles).toHaveText(['box.dae']);
  });

  await test.step('metadata, states and notices', async () => {
    await window.folder('props').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Subscribe' }).click();
    await window.tile('box.dae').click();
    await expect(details).toContainText('2 triangles');
    for (const [label, text] of Object.entries({ 'Add a tag': 'Wooden', 'Add a group': 'Crate', Author: 'Ann' })) {
      await details.getByRole('textbox', { name: label }).fill(text);
      await page.keyboard.press('Enter');
    }
    await choose(details, 'State', 'Ready for game');
    await expect(window.tile('box.dae')).toHaveAccessibleName(/ready for game/);
    await window.act('box.dae', 'Branch');
    await expect(window.tile('box.dae')).toHaveAccessibleName(/branched: the game has revision 1/);
    expect(JSON.parse(await ann.run('meta', 'props/box.dae', '--json'))).toMatchObject({
      author: 'Ann',
      tags: ['wooden'],
      groups: [{ group: 'Crate' }],
    });
    await window.press('Filters', panel);
    expect(await seriousFlaws(page)).toEqual([]);
    await window.press('Notices, 1 new', panel);
    await page.getByRole('menuitem', { name: 'ann made props/box.dae ready for game.' }).click();
    await expect(panel.getByRole('button', { name: 'Notices', exact: true })).toBeVisible();
  });

  await test.step('search', async () => {
    await window.folder('All assets').click();
    const filters = panel.getByRole('group', { name: 'Filters' });
    const finds = async (narrow, names) => {
      await narrow();
      await expect(tiles.locator('> .ui-clip')).toHaveText(names);
      await window.press('Clear the filters', filters);
      await expect(panel).toContainText('453 assets');
    };
    await finds(() => choose(filters, 'Type', 'Mesh'), ['box.dae', 'boat.dae']);
    await finds(() => choose(filters, 'Tag', 'wooden'), ['box.dae']);
    await finds(() => choose(filters, 'State', 'Ready for game'), ['box.dae']);
    await finds(() => filters.getByRole('searchbox', { name: 'Material' }).fill('blu'), ['box.dae']);
    await finds(() => filters.getByRole('searchbox', { name: 'Node' }).fill('sail'), ['boat.dae']);
    await finds(() => filters.getByLabel('Min. triangles').fill('2'), ['box.dae']);
    await panel.getByRole('searchbox', { name: 'Search names' }).fill('moss');
    await expect(tiles).toHaveText(['boat.dae', 'moss.png']);
  });

  await test.step('the in-game texture is shown as it decodes', async () => {
    await window.tile('moss.png').click();
    await window.showPage('In game');
    await expect(details).toContainText(/moss\.ktx2.*ktx2 size=4096.*ktx2-encoder \d/);
    const green = (canvas) => canvas.getContext('2d').getImageData(8, 8, 1, 1).data[1];
    await expect.poll(() => details.locator('canvas').evaluate(green)).toBeCloseTo(200, -1.3);
    await window.tile('boat.dae').click();
    await window.press('Preview in the Viewport', details);
    await expect(app.tabs).toHaveAccessibleName('boat (in game).dae');
    await app.opened();
    await app.menu('close-tab');
    await window.tile('moss.png').click();
    await window.showPage('Links');
    await expect(details.getByRole('region', { name: 'Used by' })).toContainText('ships/boat.dae');
  });

  await test.step('a rename mends its users, and a deletion warns of them', async () => {
    await panel.getByRole('searchbox', { name: 'Search names' }).clear();
    await window.folder('textures').click();
    await window.tile('moss.png').click();
    await window.grid.press('F2');
    await page.keyboard.type('lichen');
    await page.keyboard.press('Enter');
    await expect(window.tile('lichen.png')).toHaveAttribute('aria-selected', 'true');
    expect(ann.read('ships/boat.dae')).toContain('../textures/lichen.png');
    await window.grid.press('Delete');
    await window.press('Delete');
    await expect(dialog.getByRole('alert')).toContainText('textures/lichen.png is used by ships/boat.dae');
    await window.press('Delete All the Same');
    await expect(dialog).toBeHidden();
    expect(existsSync(ann.at('textures/lichen.png'))).toBe(false);
    await window.folder('Deleted').click();
    await window.act('lichen.png', 'Undelete');
    await expect(panel).toContainText('Nothing is deleted');
    expect(readFileSync(ann.at('textures/lichen.png'))).toEqual(png([0, 200, 0]));
  });
});

test('a texture is fetched and put on a material, and a model opens in its tool', async ({ person }) => {
  const [ann, bob] = [person('ann'), person('bob')];
  const colors = { moss: [0, 200, 0], sky: [0, 0, 200], sand: [200, 200, 0] };
  for (const [name, color] of Object.entries(colors)) bob.write(`textures/${name}.png`, png(color));
  const model = dae({
    effects: [effect('red'), effect('spare')],
    materials: [material('red'), material('spare')],
    geometries: triangle(),
    scene: node('sail', instance('#triangle', '#red')),
  });
  bob.write('flag.dae', model);
  bob.write('box.dae', studio());
  await bob.run('init');
  await bob.run('add', '.', '-m', 'First', '--no-process');
  await ann.run('init', '--db', bob.at('.daedal/library.sqlite'));
  await ann.run('checkout', 'flag.dae');
  const maya = ann.write('../maya', '#!/bin/sh\nprintf %s "$1" > "$0.opened"\n');
  chmodSync(maya, 0o755);
  const preferences = JSON.parse(ann.read('../user-data/preferences.json'));
  ann.write('../user-data/preferences.json', JSON.stringify({ ...preferences, toolPrograms: { Maya: maya } }));
  const window = await ann.launch(ann.at('flag.dae'));
  const { app, page } = window;
  const saved = async (pattern) => {
    await expect(app.tabs).toHaveAccessibleName(/unsaved/);
    await app.menu('save');
    await expect(app.tabs).toHaveAccessibleName('flag.dae');
    expect(ann.read('flag.dae')).toMatch(pattern);
  };
  await app.opened();
  await app.menu('library');
  await window.folder('Textures').click();
  await expect(window.tiles).toHaveText(['moss.png', 'sand.png', 'sky.png']);

  const canvas = await Canvas.facing(app);
  const { x, y } = await canvas.find([255, 0, 0]);
  const corner = await canvas.element.boundingBox();
  const targetPosition = { x: x - corner.x - 10, y: y - corner.y };
  await window.tile('moss.png').dragTo(canvas.element, { targetPosition });
  await expect.poll(async () => (await canvas.find(colors.moss)).area).toBeGreaterThan(500);
  await saved(/<init_from>textures\/moss.png</);

  await window.tile('sky.png').dragTo(app.panel('materials').getByRole('option', named('spare')));
  await saved(/textures\/sky.png[^]*id="spare-fx"[^]*<texture/);

  await window.tile('sand.png').click();
  await page.keyboard.press('m');
  await window.dialog.getByRole('searchbox').fill('red');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await canvas.find(colors.sand)).area).toBeGreaterThan(500);

  await test.step('an open file is followed when it moves, and a dropped one is added', async () => {
    await window.folder('All assets').click();
    await window.tile('box.dae').dblclick();
    await expect(window.bar).toContainText('box.dae is not checked out');
    await window.tile('box.dae').dragTo(window.folder('textures'));
    await window.press('Move');
    await expect(page.locator('.status-bar')).toContainText(ann.at('textures/box.dae'));
    await expect(window.dialog).toBeHidden();

    const { x, y } = await window.grid.boundingBox();
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [ann.write('../notes.txt', 'Notes')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: x + 20, y: y + 20, data });
    await window.comment('Notes');
    await expect(window.dialog).toBeHidden();
    expect(ann.read('notes.txt')).toBe('Notes');
  });

  await test.step('the library’s process is started again', async () => {
    const metrics = await app.electron.evaluate(({ app }) => app.getAppMetrics());
    process.kill(metrics.find(({ name }) => name === 'Daedal library').pid, 'SIGKILL');
    await window.press('Start It Again', window.panel);
    await expect(window.tile('notes.txt')).toBeVisible();
  });

  if (process.platform === 'win32') return;
  await window.act('box.dae', 'Open in Its Tool');
  await expect.poll(() => existsSync(`${maya}.opened`) && ann.read('../maya.opened')).toBe(ann.at('textures/box.dae'));
});
