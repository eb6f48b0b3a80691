import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Archive } from '../../../../electron/files/archive.ts';
import { studio } from '../../support/collada.js';
import { daedal, expectValid, folderOf } from '../../support/workspace.js';

const BASE = studio({ images: '<image id="grain"><init_from>../textures/grain.png</init_from></image>' });
const MOVED = BASE.replace('2.50', '7');
const YELLOW = BASE.replace('1 0 0 1', '1 1 0 1');
const BOTH = YELLOW.replace('2.50', '7');
const RAISED = YELLOW.replace('2.50', '9');

const read = (path) => readFileSync(path, 'utf8');

describe('diff', () => {
  test('exits 0 for the same, 1 for different, and 2 for a wrong call', () => {
    const at = folderOf({ a: BASE, b: YELLOW, c: BASE.replace('2.50', '2.5'), bad: '<html/>' });
    expect(daedal('diff', at('a'), at('c'))).toMatchObject({ status: 0, stdout: '' });
    expect(daedal('diff', at('a'), at('b'))).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^material red: diffuse changed/),
    });
    expect(daedal('diff', at('a'), at('b'), '--tolerance', '1').status).toBe(0);
    const wrong = [[at('a')], [at('a'), at('bad')], [at('a'), at('none')], [at('a'), at('b'), '--tolerance', '-1']];
    expect(wrong.map((args) => daedal('diff', ...args).status)).toEqual([2, 2, 2, 2]);
  });

  test('prints JSON', () => {
    const at = folderOf({ a: BASE, b: YELLOW });
    const changes = [{ property: 'diffuse', before: '1 0 0 1', after: '1 1 0 1' }];
    const differences = [{ status: 'changed', kind: 'material', id: 'red', name: 'red', changes }];
    expect(daedal('diff', at('a'), at('b'), '--json').rows).toEqual([{ file: at('a'), other: at('b'), differences }]);
  });
});

describe('merge', () => {
  const merge = (at, ...more) => daedal('merge', at('base'), at('x/ours'), at('theirs'), '-o', ...more);

  test('writes links as they stand, wherever the result goes', () => {
    const at = folderOf({ base: BASE, 'x/ours': MOVED, theirs: YELLOW });
    expect(merge(at, at('out')).status).toBe(0);
    expect(read(at('out'))).toBe(BOTH);
  });

  test('a conflict exits 1, names both sides and leaves ours', () => {
    const at = folderOf({ base: BASE, 'x/ours': MOVED, theirs: RAISED });
    const { status, stderr, rows } = merge(at, at('out'), '--json');
    expect([status, read(at('out'))]).toEqual([1, BOTH]);
    expect(stderr).toContain('node box: translate: ours set it to 1.0 7 3e0, theirs set it to 1.0 9 3e0');
    expect(rows[0].conflicts).toMatchObject([{ kind: 'node', id: 'box', property: 'translate' }]);
    expect([merge(at, at('out'), '--prefer', 'theirs').status, read(at('out'))]).toEqual([0, RAISED]);
  });

  test('writes nothing when a version cannot be read', () => {
    const at = folderOf({ base: BASE, 'x/ours': MOVED, theirs: YELLOW.slice(0, 900) });
    expect(merge(at, at('x/ours'))).toMatchObject({ status: 2, stderr: expect.stringContaining('cut short') });
    expect(read(at('x/ours'))).toBe(MOVED);
  });

  test('takes an empty base for a file that both sides added', () => {
    const extra = (id) => BASE.replace('<node id="shelf"', `<node id="${id}"/>$&`);
    const at = folderOf({ base: '', 'x/ours': extra('a'), theirs: extra('b') });
    expect(merge(at, at('out')).status).toBe(0);
    expect(read(at('out'))).toMatch(/id="a"[^]*id="b"/);
    expectValid(read(at('out')));
  });

  test('archives differ and merge by member', async () => {
    const zip = (model, a, b) =>
      Archive.create(
        new Map(
          Object.entries({ 'm.dae': model, 'a.png': a, 'b.png': b }).map(([name, text]) => [name, Buffer.from(text)]),
        ),
      );
    const at = folderOf({
      base: await zip(BASE, '0', '0'),
      'x/ours': await zip(MOVED, '0', '1'),
      theirs: await zip(YELLOW, '2', '2'),
      plain: BASE,
    });
    expect(daedal('diff', at('base'), at('x/ours')).stdout).toMatch(
      /^node box: translate .*\nmember b.png: changed\n$/,
    );
    expect(merge(at, at('out'))).toMatchObject({ status: 1, stderr: expect.stringContaining('member b.png') });
    const merged = await Archive.open(readFileSync(at('out')));
    const members = await Promise.all(
      merged.names.map(async (name) => Buffer.from(await merged.read(name)).toString()),
    );
    expect(members).toEqual([BOTH, '2', '1']);
    expect(daedal('merge', at('base'), at('plain'), at('theirs'), '-o', at('out')).stderr).toContain(
      'cannot be merged',
    );
  });
});

test.skipIf(spawnSync('git', ['--version']).error)('git merges and diffs through Daedal (skipped without git)', () => {
  const at = folderOf({ '.gitattributes': '*.dae merge=daedal diff=daedal\n', 'art/scene.dae': BASE });
  const scene = at('art/scene.dae');
  const git = (...args) => spawnSync('git', args, { cwd: at(), encoding: 'utf8' });
  const program = `"${process.execPath}" "${resolve(import.meta.dirname, '../../../../bin/daedal.cjs')}"`;
  git('init', '-b', 'main');
  git('config', 'user.name', 'Test');
  git('config', 'user.email', 'test@example.com');
  git('config', 'merge.daedal.driver', `${program} merge %O %A %B -o %A`);
  git('config', 'diff.daedal.command', `${program} diff`);
  git('add', '.');
  expect(git('diff', '--cached').stdout).toContain(
    'diff --daedal a/art/scene.dae b/art/scene.dae\n  image grain: added',
  );
  git('commit', '-m', 'Base');
  function branch(name, ...edit) {
    git('switch', '-c', name, 'main');
    expect(daedal('set', scene, ...edit, '--take').status).toBe(0);
    git('commit', '-am', name);
  }
  branch('raised', 'box/translate', '0 9 0');
  branch('turned', 'box/rotateY.ANGLE', '45');
  branch('moved', 'box/translate', '4 5 6');

  expect(git('merge', '--no-edit', 'turned').status).toBe(0);
  expect(git('diff', 'main', 'HEAD')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/node box: translate changed .*4 5 6.*; rotateY changed .*45.*; owner changed/),
  });
  expectValid(read(scene));

  expect(git('merge', '--no-edit', 'raised')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('theirs set it to 0 9 0'),
  });
  expect(git('status', '--short').stdout).toBe('UU art/scene.dae\n');
  expect(git('diff', '--cached').status).toBe(0);
  expect(daedal('get', scene, 'box/translate').stdout).toBe('4 5 6\n');
  writeFileSync(scene, 'damaged');
  expect(git('diff', 'HEAD')).toMatchObject({ status: 0, stdout: expect.stringContaining('not an XML file') });
});
