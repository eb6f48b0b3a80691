import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, named } from '../e2e/app.js';
import { row } from '../e2e/small-scene.js';
import { test } from './picture.js';

const press = (within, name) => within.getByRole('button', { name }).first().click();

async function choose(app, within, label, name) {
  await press(within, label);
  await app.page.getByRole('option', { name }).first().click();
}

test('window', async ({ open }) => {
  const app = await open('inspect');
  await row(app, 'Table_top').click();
  await app.menu('tool-translate');
  await expect(app.panel('properties')).toContainText('Table_top');
});

test('preferences', async ({ open }) => {
  const app = await open('inspect', { theme: 'light' });
  await app.menu('preferences');
  await app.page.getByRole('dialog').waitFor();
});

test('materials', async ({ open }) => {
  const app = await open('materials');
  await app.panel('materials').getByRole('option', named('Oak')).click();
  await expect(app.panel('properties')).toContainText('oak.png');
});

test('references', async ({ open, sample }) => {
  const at = (path) => join(dirname(sample), path);
  mkdirSync(at('maps'));
  renameSync(at('textures/oak.png'), at('maps/oak.png'));
  rmSync(at('textures/print.png'));
  const app = await open('materials');
  await app.menu('panel-references');
  await row(app, 'teaSet').click();
  await expect(app.panel('references')).toContainText('Missing');
});

test('ownership', async ({ open }) => {
  const app = await open('inspect');
  await app.menu('panel-ownership');
  const panel = app.panel('ownership');
  await panel.getByRole('option').first().waitFor();
  await row(app, 'Table_top').click();
  await app.answer('Transfer');
  await press(panel, 'Take');
  await expect(panel).toContainText('Taken from SketchUp');
  await press(panel, 'Colour by owner');
});

test('collision', async ({ open }) => {
  const app = await open('collision');
  const panel = app.panel('collision');
  await panel.getByRole('treeitem', { name: 'in Chair1' }).click();
  await app.menu('isolate');
  await app.menu('frame-selection');
  await press(panel, 'New Node');
  await choose(app, panel, 'Type', 'Convex fit');
  await expect(panel.getByRole('button', { name: 'Add', exact: true })).toBeEnabled({ timeout: 120_000 });
});

test('animation', async ({ open }) => {
  const app = await open('animation');
  const timeline = app.panel('timeline');
  async function type(panel, name, value) {
    await panel.getByRole('spinbutton', { name, exact: true }).focus();
    await app.page.keyboard.type(`${value}\n`);
  }
  await row(app, 'Chair1').click();
  await app.answer('Take the whole');
  await app.menu('toggle-auto-key');
  for (const [frame, x] of [
    [20, 44],
    [45, 22],
    [70, 34],
  ]) {
    await type(timeline, 'Time', frame);
    await type(app.panel('properties'), 'Position X', x);
    await expect(timeline.getByRole('treeitem').first()).toBeVisible();
  }
  await press(timeline, 'Curve editor');
});

test('pipeline', async ({ open }) => {
  const app = await open('inspect');
  await app.menu('panel-pipeline');
  const panel = app.panel('pipeline');
  for (const step of ['Triangulate', 'Weld']) await choose(app, panel, 'Add a step', step);
  await press(panel, 'Preview');
  await panel.getByRole('region', { name: 'Before and after' }).waitFor();
});
