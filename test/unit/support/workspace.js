import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { factsOf } from '../../../electron/cli/facts.ts';
import { openFile } from '../../../electron/workspace/loader.ts';
import { SceneView } from '../../../electron/workspace/view.ts';
import { Workspace } from '../../../electron/workspace/workspace.ts';
import { Scene } from '../../../shared/scene/scene.ts';
import { canValidate, schemaErrors } from '../../corpus/schemas.js';

/** A folder of the given files, by relative path, which goes when the test ends. Returns `at(relative)`. */
export function folderOf(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'daedal-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}

/** Agrees to everything, taking only the assets. */
export const AGREE = { proceed: async () => true, take: async () => 'assets' };

/** Opens `content` as model.dae, with other files beside it. */
export const open = (content, others = {}) => openAt(folderOf({ 'model.dae': content, ...others })('model.dae'));

/** A workspace with the scene that a window would have, kept up to date. */
export async function openAt(path) {
  const opened = await openFile(path);
  const scene = new Scene();
  const updates = [];
  const receive = (update) => updates.push({ ...update, change: scene.apply(update) });
  const view = new SceneView(opened, { update: receive, mesh: (mesh) => receive({ items: [mesh] }) });
  const workspace = new Workspace(opened, (changes) => view.update(changes));
  await view.show();
  const byId = (id) => opened.assets.documents.flatMap((document) => document.withId(id))[0];
  return {
    path,
    workspace,
    scene,
    view,
    updates,
    byId,
    item: (kind, id) => scene.get(kind, byId(id).key),
    codes: () => view.diagnostics().map(({ code }) => code),
    edit: (...edits) => workspace.edit(edits, AGREE),
    text: () => Buffer.concat(opened.assets.main.pieces()).toString(),
    onDisk: () => readFileSync(workspace.path, 'utf8'),
  };
}

/** What `daedal info --json` prints of `content`, from this process. */
export const info = (content, others = {}) => factsOf(folderOf({ 'model.dae': content, ...others })('model.dae'));

/** Runs the built command line. `rows` are its JSON lines. */
export function daedal(...args) {
  const bin = resolve(import.meta.dirname, '../../../bin/daedal.cjs');
  const run = spawnSync(process.execPath, [bin, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const rows = args.includes('--json') ? run.stdout.split('\n').filter(Boolean).map(JSON.parse) : [];
  return { status: run.status, stdout: run.stdout, stderr: run.stderr, rows };
}

export function expectBounds({ bounds }, min, max) {
  const near = (values) => values.map((value) => expect.closeTo(value, 5));
  expect(bounds).toEqual({ min: near(min), max: near(max) });
}

/** Holds the text against the official schema, where that and xmllint are at hand. */
export function expectValid(text) {
  if (canValidate) expect(schemaErrors(/version="1\.5/.test(text) ? '1.5' : '1.4', [text])[0]).toEqual([]);
}
