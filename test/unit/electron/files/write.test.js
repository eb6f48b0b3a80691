import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../../electron/files/write.ts';
import { studio } from '../../support/collada.js';
import { folderOf, open, openAt } from '../../support/workspace.js';

const write = (entries) => writeFiles(new Map(entries.map(([path, text]) => [path, text && [Buffer.from(text)]])));
const contents = (at) => Object.fromEntries(readdirSync(at()).map((name) => [name, readFileSync(at(name), 'utf8')]));

test('a save goes through a link, keeps the mode and leaves nothing behind', async () => {
  const at = folderOf({ real: 'old' });
  symlinkSync(at('real'), at('link'));
  chmodSync(at('real'), 0o640);
  await write([[at('link'), 'new']]);
  expect([contents(at), lstatSync(at('link')).isSymbolicLink(), statSync(at('real')).mode & 0o777]).toEqual([
    { real: 'new', link: 'new' },
    true,
    0o640,
  ]);
});

test('several files are written together, or not at all', async () => {
  const at = folderOf({ a: 'old', b: 'old', c: 'old' });
  chmodSync(at('c'), 0o444);
  await expect(
    write([
      [at('a'), 'new'],
      [at('sub/d'), 'new'],
      [at('c'), 'new'],
    ]),
  ).rejects.toThrow(/c was not saved\. The file is read-only/);
  expect(contents(at)).toEqual({ a: 'old', b: 'old', c: 'old' });
  await write([
    [at('a'), 'new'],
    [at('b'), null],
    [at('d'), 'new'],
  ]);
  expect(contents(at)).toEqual({ a: 'new', c: 'old', d: 'new' });
});

test('opening finishes a save that was cut off after its commit record', async () => {
  const record = JSON.stringify({ version: 1, token: 't', files: ['done.txt', 'model.dae', 'gone.txt'] });
  const at = folderOf({
    '.daedal-commit.json': record,
    'done.txt': 'new',
    'model.dae': 'old',
    '.model.dae.t.new': studio(),
    'gone.txt': 'old',
    '.gone.txt.t.gone': '',
  });
  await openAt(at('model.dae'));
  expect(contents(at)).toEqual({ 'done.txt': 'new', 'model.dae': studio() });
});

test('a file that another program has changed is not overwritten unasked, though one that was only touched is', async () => {
  const { workspace, path, onDisk } = await open(studio());
  utimesSync(path, 1, 1);
  expect(await workspace.save()).toBe('saved');
  writeFileSync(path, studio().replace('shelf', 'table'));
  expect([await workspace.save(), onDisk()]).toEqual(['changed-on-disk', studio().replace('shelf', 'table')]);
  expect([await workspace.save({ overwrite: true }), onDisk()]).toEqual(['saved', studio()]);
});

test.skipIf(process.platform === 'win32')('a disk that takes no more loses nothing', () => {
  const at = folderOf({ 'model.dae': studio() });
  const bin = resolve(import.meta.dirname, '../../../../bin/daedal.cjs');
  const command = [process.execPath, bin, 'set', at('model.dae'), 'box/translate.X', '5', '--take'];
  const { status, stderr } = spawnSync('bash', ['-c', 'trap "" XFSZ; ulimit -f 1; exec "$@"', '-', ...command], {
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/model\.dae was not saved\. .* disk .*\n$/)]);
  expect(contents(at)).toEqual({ 'model.dae': studio() });
});

test('many small pieces and a large one are written in their order', async () => {
  const path = folderOf()('a.dae');
  const small = Array.from({ length: 3000 }, (_, at) => Buffer.from(`${at} `.repeat(200)));
  const pieces = [...small, Buffer.alloc(3 << 20, 'x'), Buffer.alloc(0), ...small];
  await writeFiles(new Map([[path, pieces]]));
  expect(readFileSync(path).equals(Buffer.concat(pieces))).toBe(true);
});

test('saves of several files that run at once in one folder all arrive', async () => {
  const at = folderOf();
  const names = Array.from({ length: 12 }, (_, save) => [`${save}.dae`, `${save}.png`]);
  await Promise.all(names.map((own) => write(own.map((name) => [at(name), name]))));
  expect(contents(at)).toEqual(Object.fromEntries(names.flat().map((name) => [name, name])));
});
