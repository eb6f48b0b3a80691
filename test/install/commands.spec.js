import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { newDatabase, PASSWORD, startPostgres, urlOf } from '../library/support/postgres.js';
import { yard } from '../unit/support/yard.js';
import { expect, test } from './installed.js';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));

test('commands read, edit and save, and give their status', ({ daedal, sample }) => {
  expect(daedal.run('--version')).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
  daedal.json('bind', sample, 'table-top', 'surface', 'blue-paint', '--take');
  expect(readFileSync(sample, 'utf8')).toMatch(/<node id="table-top"(?:(?!<\/node>).)*target="#blue-paint"/s);
  const missing = daedal.run('info', 'no such file.dae');
  expect(missing).toMatchObject({ status: 2, stderr: expect.stringContaining('no such file.dae') });
});

test('a batch runs in threads, and redraws textures with WebAssembly', ({ daedal, sample, folder }) => {
  cpSync(sample, join(folder, 'sample', 'twin.dae'));
  daedal.json('condition', 'sample', '--steps', 'textures:size=16', '-o', 'small', '--take');
  for (const name of ['scene', 'twin']) {
    const [, link] = /<init_from>([^<]*oak[^<]*\.png)/.exec(readFileSync(join(folder, 'small', `${name}.dae`), 'utf8'));
    expect(PNG.sync.read(readFileSync(join(folder, 'small', link))).width).toBe(16);
  }
});

test('V-HACD, libxml2 and the destinations have come along', ({ daedal, write, sample }) => {
  const path = write('yard.dae', yard());
  daedal.json('collide', path, '--type', 'vhacd', '--name', 'cage', '--resolution', '10000');
  expect(readFileSync(path, 'utf8')).toContain('name="cage"');

  const xsd = write('other.xsd', '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="other"/></schema>');
  const { diagnostics } = daedal.json('validate', sample, '--schema', xsd, '--for', 'budget', '--fail-on', 'nothing');
  expect(diagnostics.map(({ code }) => code)).toContain('schema/xsd');
});

test('a picture is drawn without a display', ({ daedal, sample, folder }) => {
  daedal.json('render', sample, '-o', 'scene.png', '--size', '64x64');
  const { data } = PNG.sync.read(readFileSync(join(folder, 'scene.png')));
  const covered = data.filter((value, at) => at % 4 === 3 && value === 255).length;
  expect(covered).toBeGreaterThan(300);
  expect(covered).toBeLessThan(64 * 64);
});

test('a library is made in SQLite', ({ daedal, folder }) => {
  const made = daedal.json('library', 'init');
  expect(made).toMatchObject({ folder, created: true, user: 'ann' });
  expect(readFileSync(made.database, 'latin1')).toMatch(/^SQLite format 3/);
});

test('a library in PostgreSQL shares its jobs through the queue', async ({ daedal, write }) => {
  const server = await startPostgres({ fsync: 'off' });
  try {
    daedal.env.PGPASSWORD = PASSWORD;
    daedal.json('library', 'init', '--db', urlOf(server.port, 'ada', await newDatabase(server.port)));
    daedal.json('library', 'add', write('yard.dae', yard()), '-m', 'The yard', '--no-process');
    daedal.json('library', 'reprocess', '--no-wait');
    expect(daedal.run('library', 'worker', '--until-idle').status).toBe(0);
    expect(daedal.json('library', 'search', '--min-triangles', '1')).toMatchObject({ path: 'yard.dae' });
  } finally {
    await server.stop();
  }
});

test("a check-in runs its pipelines in the package's own process, with the encoder that it carries", ({
  daedal,
  sample,
}) => {
  daedal.json('library', 'init');
  const texture = join(sample, '../props/porcelain.png');
  const { files, notes } = daedal.json('library', 'add', texture, '-m', 'A texture');
  expect(notes).toEqual([]);
  expect([files.length, daedal.json('library', 'reprocess')]).toEqual([1, { assets: 0, isQueued: false, broken: [] }]);
});
