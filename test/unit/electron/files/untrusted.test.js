import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { gitVersion } from '../../../../electron/files/git.ts';
import { dae, studio } from '../../support/collada.js';
import { filesNaming } from '../../support/remote.js';
import { daedal, folderOf } from '../../support/workspace.js';

const BIN = resolve(import.meta.dirname, '../../../../bin/daedal.cjs');

/** A listener of our own. `calls` counts those who connect. */
async function listen() {
  const server = createServer((socket) => {
    listener.calls++;
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const listener = { calls: 0, url: `http://127.0.0.1:${server.address().port}` };
  return listener;
}

test('no command calls on a server that a file names', async () => {
  const listener = await listen();
  const at = folderOf(filesNaming(listener.url));
  // Not waited for in a blocking way, so that the listener can answer.
  const run = (...words) =>
    new Promise((done) => execFile(process.execPath, [BIN, ...words, '--json'], (_, stdout) => done(stdout)));
  const models = ['remote.dae', 'remote.gltf', 'remote.obj', 'remote.kmz', 'remote.collision.blk'].map((name) =>
    at(name),
  );
  const [facts] = (await run('info', ...models)).trim().split('\n').map(JSON.parse);
  expect(facts.missing).toEqual(expect.arrayContaining([`${listener.url}/skin.png`, `${listener.url}/part.dae`]));
  expect(await run('validate', models[0])).toContain('skin.png');
  expect(JSON.parse(await run('pack', models[0], '-o', at('packed.zae'))).missing).toEqual(facts.missing);
  expect(JSON.parse(await run('convert', models[0], '-o', at('out.glb'))).files).toEqual([at('out.glb')]);
  expect(listener.calls).toBe(0);
  await once(connect(new URL(listener.url).port, '127.0.0.1').resume(), 'close');
  expect(listener.calls).toBe(1);
});

test('a repository cannot have git fetch a version that it lacks', async () => {
  const listener = await listen();
  const at = folderOf({ 'model.dae': studio() });
  const git = (...words) =>
    execFileSync('git', ['-C', at(), '-c', 'user.name=A', '-c', 'user.email=a@example.com', ...words]);
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Add');
  expect(String(await gitVersion(at('model.dae'), 'committed'))).toBe(studio());
  const blob = String(git('rev-parse', 'HEAD:model.dae')).trim();
  rmSync(at(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  git('config', 'remote.origin.url', `${listener.url}/repository`);
  git('config', 'remote.origin.promisor', 'true');
  expect([await gitVersion(at('model.dae'), 'committed'), listener.calls]).toEqual([undefined, 0]);
});

describe('what lies outside the folder', () => {
  const naming = (path) => dae({ images: `<image id="i"><init_from>${path}</init_from></image>` });
  const project = (files) =>
    folderOf({ 'skin.png': 'paint', 'diary.txt': 'private, and long enough for three points', ...files });

  test('is shown, and taken if it is art', () => {
    const at = project({ 'work/a.dae': naming('../skin.png') });
    const { status, stderr, rows } = daedal('pack', at('work/a.dae'), '-o', at('out'), '--json');
    expect([status, stderr, rows[0].outside]).toEqual([0, expect.stringContaining(at('skin.png')), [at('skin.png')]]);
    expect(readFileSync(at('out/textures/skin.png'), 'utf8')).toBe('paint');
  });

  const gltf = JSON.stringify({
    asset: { version: '2.0' },
    buffers: [{ uri: '../diary.txt', byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
  });

  test.each([
    ['pack', 'a.dae', naming('../diary.txt')],
    ['pack', 'b.dae', naming('link.png')],
    ['pack', 'c.gltf', gltf],
    ['convert', 'd.dae', naming('../diary.txt')],
  ])('needs --yes if it is not: %s %s', (command, name, content) => {
    const at = project({ [`work/${name}`]: content });
    symlinkSync(at('diary.txt'), at('work/link.png'));
    const run = (...flags) => daedal(command, at(`work/${name}`), '-o', at('out.zae'), ...flags);
    expect(run()).toMatchObject({ status: 3, stderr: expect.stringContaining(at('diary.txt')) });
    if (name === 'a.dae')
      expect(run('--dry-run')).toMatchObject({ status: 0, stdout: expect.stringContaining('diary') });
    expect(existsSync(at('out.zae'))).toBe(false);
    expect([run('--yes').status, existsSync(at('out.zae'))]).toEqual([0, true]);
  });
});
