import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect } from 'vitest';
import { factsOf } from '../../../electron/cli/facts.ts';
import { prepareEmbedding } from '../../../electron/references/embed.ts';
import { extractTo } from '../../../electron/references/extract.ts';
import { packageOf, writePackage } from '../../../electron/references/pack.ts';
import { openFile } from '../../../electron/workspace/loader.ts';
import { Workspace } from '../../../electron/workspace/workspace.ts';
import { AGREE, openAt } from './workspace.js';

/** What a file shows, whatever its ids and wherever its parts are kept. */
export async function lookOf(path) {
  const { scene } = await openAt(path);
  const { triangles, bounds } = await factsOf(path);
  const materials = {};
  const things = [];
  for (const instance of scene.root.subtree().flatMap(({ node }) => node.instances)) {
    if (instance.kind !== 'mesh' && instance.kind !== 'node') things.push(instance.kind);
    for (const { symbol, indices } of scene.get('mesh', instance.target)?.parts ?? []) {
      const material = scene.get('material', instance.bindings.find((each) => each.symbol === symbol)?.material);
      const name = material ? describe(scene, material) : 'none';
      materials[name] = (materials[name] ?? 0) + indices.length;
    }
  }
  return { triangles, bounds, materials, things: things.sort() };
}

function describe(scene, { name, channels, transparency }) {
  const looks = Object.entries(channels).map(([channel, { color, texture }]) => {
    const path = scene.get('image', texture?.image)?.path;
    return [channel, color ?? (path ? basename(path).replace(/-\d+(?=\.)/, '') : 'missing')];
  });
  return JSON.stringify([name.replace(/^ID\d+.*/, ''), looks, transparency]);
}

export function expectSameBounds(actual, expected, message = undefined) {
  const size = Math.max(...(expected?.max.map((end, axis) => end - expected.min[axis]) ?? [1]));
  const digits = -Math.log10(2e-4 * size);
  const near = (values) => values.map((value) => expect.closeTo(value, digits));
  expect(actual, message).toEqual(expected && { min: near(expected.min), max: near(expected.max) });
}

export async function expectLook(path, { bounds, ...rest }) {
  const { bounds: actual, ...others } = await lookOf(path);
  expect(others, path).toEqual(rest);
  expectSameBounds(actual, bounds, path);
}

/** Each of these does what the command of its name does, in this process. */
export async function embed(path, output = path) {
  const workspace = new Workspace(await openFile(path));
  const { edit, preview } = await prepareEmbedding(workspace.opened);
  await workspace.edit([edit], AGREE);
  await workspace.save({ path: output });
  return { preview, text: readFileSync(output, 'utf8') };
}

/** `choose` is a list of ids, or a function from the document to elements. */
export async function extract(path, choose, output, moves = false) {
  const workspace = new Workspace(await openFile(path));
  const { main } = workspace.assets;
  const chosen = Array.isArray(choose) ? choose.map((id) => main.withId(id)[0]) : choose(main);
  const { edits } = await extractTo(workspace, chosen, output, moves);
  await workspace.edit(edits, AGREE);
  await workspace.save();
  return readFileSync(output, 'utf8');
}

export async function pack(path, target) {
  const packed = await packageOf(await openFile(path), target);
  await writePackage(packed);
  return packed.members;
}
