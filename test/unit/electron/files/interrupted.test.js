import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { statSync, symlinkSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { newToken } from '../../../../electron/files/commit.ts';
import { writeFiles } from '../../../../electron/files/write.ts';
import { openFile } from '../../../../electron/workspace/loader.ts';
import { smallScene } from '../../../e2e/small-scene.js';
import { folderOf } from '../../support/workspace.js';

const NOBODY = 65534;
const OLD = { 'model.dae': smallScene('Old'), 'a.txt': 'old', 'maps/b.txt': 'old', 'maps/gone.txt': 'old' };
const SAVES = {
  one: {},
  many: { 'a.txt': 'new', 'maps/b.txt': 'new', 'maps/gone.txt': null, 'made/deep/c.txt': 'new' },
};

const built = mkdtempSync(join(tmpdir(), 'daedal-saver-'));
afterAll(() => rmSync(built, { recursive: true }));
beforeAll(() =>
  build({
    configFile: false,
    logLevel: 'silent',
    ssr: { noExternal: true },
    build: {
      ssr: join(import.meta.dirname, 'saver.js'),
      outDir: built,
      rolldownOptions: { output: { format: 'cjs', entryFileNames: 'saver.cjs' } },
    },
  }),
);

const wordsFor = (job) => [join(built, 'saver.cjs'), JSON.stringify(job)];
const save = (job) => JSON.parse(spawnSync(process.execPath, wordsFor(job), { encoding: 'utf8' }).stdout);

/** Hidden files and empty folders too. */
function contents(at) {
  const names = readdirSync(at(), { recursive: true }).map((name) => name.replaceAll(sep, '/'));
  return Object.fromEntries(
    names.map((name) => [name, statSync(at(name)).isFile() ? readFileSync(at(name), 'utf8') : 'a folder']),
  );
}

/** The folder before and after a save that nothing disturbs, and the number of its steps. */
function rehearse(others) {
  const at = folderOf(OLD);
  const before = contents(at);
  const { result, steps } = save({ path: at('model.dae'), others });
  expect(result).toBe('saved');
  expect(contents(at)).toMatchObject({ 'model.dae': smallScene('New'), 'a.txt': others['a.txt'] ?? 'old' });
  return { before, after: contents(at), steps };
}

async function killDuringSave(job) {
  const child = spawn(process.execPath, wordsFor(job), { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  await Promise.race([once(child.stdout, 'data'), exited]);
  expect(child.pid).toBeGreaterThan(1);
  child.kill('SIGKILL');
  const [, signal] = await exited;
  if (job.waits) expect(signal).toBe('SIGKILL');
}

test.each(Object.keys(SAVES))(
  '100 saves of %s, killed at random, are all old or all new',
  async (kind) => {
    const others = SAVES[kind];
    const { before, after, steps } = rehearse(others);
    const seen = { old: 0, new: 0, unfinished: 0 };
    async function round(count) {
      const at = folderOf(OLD);
      // Each step has its turn first. After that the process runs on, and the kill lands wherever it has got to.
      const waits = count <= steps;
      const job = { path: at('model.dae'), others, waits, step: waits ? count : 1 + Math.floor(Math.random() * steps) };
      await killDuringSave(job);
      if (Object.keys(contents(at)).some((name) => name.startsWith('.'))) seen.unfinished++;
      const isNew = (await openFile(job.path)).assets.main.withId('node')[0].attribute('name') === 'New';
      expect(contents(at), JSON.stringify(job)).toEqual(isNew ? after : before);
      seen[isNew ? 'new' : 'old']++;
    }
    for (let count = 1; count <= 100; count += 2) await Promise.all([round(count), round(count + 1)]);
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
  },
  300_000,
);

test('a disk that fills up at any step leaves the old files and the edit, or else the new files', () => {
  const { before, after, steps } = rehearse(SAVES.many);
  const results = new Set();
  for (let fullAt = 1; fullAt <= steps; fullAt += 2) {
    const at = folderOf(OLD);
    const { result, isDirty } = save({ path: at('model.dae'), others: SAVES.many, fullAt });
    expect([contents(at), isDirty]).toEqual(result === 'saved' ? [after, false] : [before, true]);
    results.add(result.replace(/.* was not saved\. /, ''));
  }
  expect([...results]).toEqual(['The disk is full. Nothing on disk has changed.', 'saved']);
});

test.skipIf(process.platform === 'win32').each(['', 'maps'])('a read-only folder "%s" changes nothing', (folder) => {
  const at = folderOf(OLD);
  const before = contents(at);
  for (const name of ['', ...Object.keys(before)]) chmodSync(at(name), name === folder ? 0o555 : 0o777);
  const uid = process.getuid() === 0 ? NOBODY : undefined;
  const { result, isDirty } = save({ path: at('model.dae'), others: SAVES.many, uid });
  chmodSync(at(folder), 0o777);
  expect([result, isDirty, contents(at)]).toEqual([expect.stringContaining('not write in its folder'), true, before]);
});

test('a save is finished by an open through a link, and not undone by an open in another of its folders', async () => {
  const { after, steps } = rehearse(SAVES.many);
  for (let step = steps; ; step--) {
    const [at, elsewhere] = [folderOf(OLD), folderOf()];
    await killDuringSave({ path: at('model.dae'), others: SAVES.many, waits: true, step });
    if (readFileSync(at('model.dae'), 'utf8') !== OLD['model.dae']) continue;
    expect(existsSync(at('.daedal-commit.json'))).toBe(true);
    await openFile(at('maps/b.txt')).catch(() => {});
    symlinkSync(at('model.dae'), elsewhere('link.dae'));
    await openFile(elsewhere('link.dae'));
    return expect(contents(at)).toEqual(after);
  }
});

test('the temporary file of a save that may still be under way stays, but not for good', async () => {
  const [running, far, forgotten] = [newToken(true), 'one-000000-7-0000000a', 'one-000000-7-0000000b'].map(
    (token) => `.model.dae.${token}.new`,
  );
  const at = folderOf({ 'model.dae': smallScene(), [running]: '', [far]: '', [forgotten]: '' });
  utimesSync(at(forgotten), 1, 1);
  await openFile(at('model.dae'));
  expect(readdirSync(at()).sort()).toEqual([running, far, 'model.dae'].sort());
});

test('saves into one folder at the same time each go through', async () => {
  const at = folderOf();
  const names = Array.from({ length: 20 }, (_, index) => [`${index}.dae`, `${index}.png`]);
  await Promise.all(names.map((pair) => writeFiles(new Map(pair.map((name) => [at(name), [Buffer.from(name)]])))));
  expect(contents(at)).toEqual(Object.fromEntries(names.flat().map((name) => [name, name])));
});

test('a link to a file that is gone stays a link', async () => {
  const at = folderOf({ 'real/other': '' });
  symlinkSync(join('real', 'model.dae'), at('link'));
  await writeFiles(new Map([[at('link'), [Buffer.from('new')]]]));
  expect([lstatSync(at('link')).isSymbolicLink(), readFileSync(at('real/model.dae'), 'utf8')]).toEqual([true, 'new']);
});
