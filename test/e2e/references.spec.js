import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { dae, effect, instance, material, node, triangle } from '../unit/support/collada.js';
import { expect, named, test } from './app.js';

function png([red, green, blue]) {
  const image = new PNG({ width: 1, height: 1 });
  image.data.set([red, green, blue, 255]);
  return PNG.sync.write(image);
}

/** Every part has the same ids, as SketchUp's files do. */
const part = (name, parts = {}) =>
  dae({
    tool: 'SketchUp 14',
    meter: 0.0254,
    up: 'Z_UP',
    geometries: triangle('ID1'),
    effects: effect('paint'),
    materials: material('paint'),
    scene: `<node id="ID2" name="${name}">${instance('#ID1', '#paint')}</node>`,
    ...parts,
  });

const assembly = (urls, parts = {}) =>
  dae({ scene: urls.map((url, at) => node(`place${at}`, `<instance_node url="${url}"/>`)), ...parts });

const reference = (app, name) => app.panel('references').getByRole('treeitem', { name });
const row = (app, name) => app.panel('outliner').getByRole('treeitem', named(name));
const viewport = (app) => app.panel('viewport');

async function open(launch, path) {
  const app = await launch(path);
  await app.opened();
  await app.menu('panel-references');
  return app;
}

async function choose(app, name, action) {
  await reference(app, name).getByRole('button', { name: 'Actions' }).click();
  await app.page.getByRole('menuitem', { name: action }).click();
}

async function save(app) {
  await app.menu('save');
  await expect.poll(() => app.title()).not.toContain('●');
}

test('locating one file relinks all that moved with it, and a guess is written only on request', async ({
  launch,
  write,
}) => {
  const chair = write('moved/props/chair.dae', part('Chair'));
  write('moved/lamps/lamp.dae', part('Lamp'));
  write('shot/textures/Wood.PNG', png([200, 120, 40]));
  const images = '<image id="wood"><init_from>C:/art/wood.tga</init_from></image>';
  const path = write(
    'shot/scene.dae',
    assembly(['old/props/chair.dae#ID2', 'old/lamps/lamp.dae#ID2'], { images, tool: 'Maya 8' }),
  );
  const before = readFileSync(path, 'utf8');
  const app = await open(launch, path);
  await expect(reference(app, 'lamp.dae')).toContainText('Missing');
  await expect(reference(app, 'wood.tga')).toContainText('Guessed');

  await app.answer([chair]);
  await reference(app, 'chair.dae').getByRole('button', { name: 'Locate' }).click();
  await expect(reference(app, 'lamp.dae')).toContainText('Loaded');
  await expect(viewport(app)).toContainText('2 triangles');
  await save(app);
  const relinked = before.replaceAll('old/', '../moved/');
  expect(readFileSync(path, 'utf8')).toBe(relinked);

  await reference(app, 'wood.tga').getByRole('button', { name: 'Keep' }).click();
  await expect(reference(app, 'Wood.PNG')).toContainText('Loaded');
  await save(app);
  expect(readFileSync(path, 'utf8')).toBe(relinked.replace('C:/art/wood.tga', 'textures/Wood.PNG'));
  // Nobody was asked to hand over an asset.
  expect(await app.dialogs()).toHaveLength(1);
});

test('a search path finds missing files, and is remembered', async ({ launch, write, folder }) => {
  write('library/deep/chair.dae', part('Chair'));
  const path = write('shot/scene.dae', assembly(['chair.dae#ID2']));
  const app = await open(launch, path);
  await app.answer([join(folder, 'library')]);
  await app.panel('references').getByRole('button', { name: 'Search paths' }).click();
  await app.page.getByRole('menuitem', { name: 'Add a Search Path' }).click();
  await expect(reference(app, 'chair.dae')).toContainText('Guessed');
  await app.exit();
  await expect(reference(await open(launch, path), 'chair.dae')).toContainText('Guessed');
});

test('embedding shows the clashes first, and is one undo step', async ({ launch, write }) => {
  write('chair.dae', part('Chair'));
  write('lamp.dae', part('Lamp', { geometries: triangle('ID1').replace('0 2 0', '0 5 0') }));
  const path = write('scene.dae', assembly(['chair.dae', 'lamp.dae#ID2']));
  const app = await open(launch, path);
  await app.panel('references').getByRole('button', { name: 'Embed all' }).click();
  const dialog = app.page.getByRole('dialog');
  await expect(dialog).toContainText('ID1 → ID1-2');
  await expect(dialog).toContainText('Z up to Y up');
  await expect(dialog).toContainText('2 identical assets');
  await dialog.getByRole('button', { name: 'Embed' }).click();
  await expect(app.panel('references')).toContainText('This file stands alone');
  await expect(viewport(app)).toContainText('2 triangles');
  await expect(app.page.locator('.status-bar')).toContainText('No problems');
  await save(app);
  expect(readFileSync(path, 'utf8')).not.toContain('instance_node');

  await app.menu('undo');
  await expect(reference(app, 'lamp.dae')).toContainText('Loaded');
  await expect(viewport(app)).toContainText('2 triangles');
  await save(app);
  expect(readFileSync(path, 'utf8')).toBe(assembly(['chair.dae', 'lamp.dae#ID2']));
});

test('a file dropped into the viewport joins the scene, by reference or with Shift as a copy', async ({
  launch,
  write,
}) => {
  const app = await open(launch, write('scene.dae', dae({ scene: node('ground') })));
  const input = await app.page.context().newCDPSession(app.page);
  const { x, y } = await app.panel('viewport').boundingBox();
  async function drop(file, modifiers, words) {
    const event = { x: x + 100, y: y + 100, modifiers, data: { items: [], files: [file], dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver']) await input.send('Input.dispatchDragEvent', { type, ...event });
    await expect(app.page.locator('.drop-zone')).toContainText(words);
    await input.send('Input.dispatchDragEvent', { type: 'drop', ...event });
  }
  await drop(write('chair.dae', part('Chair')), 0, 'as a reference');
  await expect(reference(app, 'chair.dae')).toContainText('Loaded');
  await drop(write('lamp.dae', part('Lamp')), 8, 'import a copy');
  await app.page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await expect(row(app, 'lamp')).toBeVisible();
  await expect(viewport(app)).toContainText('2 triangles');
  await expect(app.panel('references').getByRole('treeitem')).toHaveCount(1);
  await expect(app.tabs).toHaveCount(1);
});

test('changed files reload by themselves, and a reference can be muted and opened', async ({ launch, write }) => {
  const chair = write('chair.dae', part('Chair'));
  const app = await open(launch, write('scene.dae', assembly(['chair.dae', 'late.dae'])));
  await expect(viewport(app)).toContainText('1 triangle');
  const twice = part('', { scene: [node('a', instance('#ID1')), node('b', instance('#ID1'))] });
  write('chair.dae', twice.slice(0, 400));
  await expect(reference(app, 'chair.dae')).toContainText('Changed on disk');
  await expect(viewport(app)).toContainText('1 triangle');
  renameSync(write('chair.tmp', twice), chair);
  await expect(viewport(app)).toContainText('2 triangles');
  write('late.dae', part('Late'));
  await expect(viewport(app)).toContainText('3 triangles');
  expect(await app.title()).not.toContain('●');

  await choose(app, 'chair.dae', 'Mute');
  await expect(viewport(app)).toContainText('1 triangle');
  await expect(row(app, 'place0')).toContainText('Muted');
  await choose(app, 'chair.dae', 'Unmute');
  await expect(viewport(app)).toContainText('3 triangles');
  await choose(app, 'chair.dae', 'Open in a Tab');
  await expect(app.tabs).toHaveText(['scene.dae', 'chair.dae']);
});

test('a changed texture shows by itself', async ({ launch, write }) => {
  write('skin.png', png([255, 0, 0]));
  const effects = effect('paint', '<lambert><diffuse><texture texture="skin" texcoord="uv"/></diffuse></lambert>');
  const app = await launch(
    write('scene.dae', part('Chair', { effects, images: '<image id="skin"><init_from>skin.png</init_from></image>' })),
  );
  await app.opened();
  async function pixelsOf(channel) {
    const { data } = await app.pixels(app.panel('materials'));
    return data.filter((value, at) => at % 4 === channel && value > 100 && value > 2 * data[at + 2 - 2 * channel])
      .length;
  }
  await expect.poll(() => pixelsOf(0)).toBeGreaterThan(200);
  expect(await pixelsOf(2)).toBeLessThan(200);
  write('skin.png', png([0, 0, 255]));
  await expect.poll(() => pixelsOf(2)).toBeGreaterThan(200);
});

test('an edit to another file’s node offers a local copy; extract and pack write their files', async ({
  launch,
  write,
  folder,
}) => {
  write('chair.dae', part('Chair'));
  const app = await open(launch, write('scene.dae', assembly(['chair.dae#ID2'])));
  await app.answer('ZAE', join(folder, 'packed'));
  await app.menu('pack');
  await expect.poll(() => existsSync(join(folder, 'packed.zae'))).toBe(true);

  await app.panel('outliner').getByRole('searchbox').fill('Chair');
  await row(app, 'Chair').click();
  await app.answer('Make a Local Copy');
  await app.panel('properties').getByRole('button', { name: 'Edit…' }).click();
  await expect(app.panel('references')).toContainText('This file stands alone');
  expect((await app.dialogs()).at(-1)).toMatchObject({
    message: 'The node "Chair" is in chair.dae.',
    buttons: ['Open chair.dae', 'Make a Local Copy', 'Cancel'],
  });

  await row(app, 'Chair').click();
  await app.answer('Move', join(folder, 'seat.dae'));
  await app.menu('extract');
  await expect(reference(app, 'seat.dae')).toContainText('Loaded');
  await expect(viewport(app)).toContainText('1 triangle');
});
