import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { resource } from '../../../../electron/app/paths.ts';
import { reload } from '../../../../electron/workspace/disk-answers.ts';
import { openFile } from '../../../../electron/workspace/loader.ts';
import { movingScene } from '../../../e2e/moving-scene.js';
import { dae, studio, triangle } from '../../support/collada.js';
import { open, openAt } from '../../support/workspace.js';

/** Reloads a studio from `content`. `reopen` hears if that is left to a new process. */
async function reloaded(content) {
  const opened = await open(studio());
  const reopen = vi.fn();
  writeFileSync(opened.path, content);
  await reload({ workspace: opened.workspace, host: { call: reopen } }, await openFile(opened.path));
  return { ...opened, reopen };
}

const drawn = ({ scene }) =>
  scene.root?.subtree().map(({ node, world }) => [node.name, [...world], node.instances.map(({ kind }) => kind)]);

test.each([
  ['another unit and axis', studio({ meter: 0.01, up: 'Z_UP' })],
  ['another version', studio({ version: '1.5.0' })],
  ['no scene', dae({ geometries: triangle() })],
  ['an animation', movingScene({ seconds: 1, metres: 1 })],
  [
    'the sample',
    readFileSync(resource('sample/scene.dae'), 'utf8').replace(
      /^[^]*?<COLLADA/,
      studio().split('<COLLADA')[0] + '<COLLADA',
    ),
  ],
])('a reload in place shows what an open would: %s', async (_, content) => {
  const after = await reloaded(content);
  const fresh = await openAt(after.path);
  expect(after.reopen).not.toHaveBeenCalled();
  expect([after.text(), after.workspace.history.isDirty]).toEqual([content, false]);
  expect([drawn(after), after.codes().sort()]).toEqual([drawn(fresh), fresh.codes().sort()]);
  await after.workspace.undo();
  expect([after.text(), after.workspace.history.isDirty]).toEqual([studio(), true]);
});

test.each([
  ['a comment before the root', studio().replace('<COLLADA', '<!-- new --><COLLADA')],
  ['another encoding', Buffer.from(`\ufeff${studio().replace('utf-8', 'utf-16')}`, 'utf16le')],
])('what no edit can bring about is opened again: %s', async (_, content) => {
  expect((await reloaded(content)).reopen).toHaveBeenCalledWith('reopen', null);
});
