import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { newDatabase, PASSWORD, plainSql, startPostgres, urlOf } from '../library/support/postgres.js';
import { bundle } from './load-source.js';
import { daedal, folder, here, measure, race, round, scene, show } from './measure.js';

const ASSETS = 40_000;
const KINDS = ['crate', 'barrel', 'wall', 'tree', 'rock', 'tower', 'cart', 'bridge'];

const library = [...daedal, 'library'];

/** A working folder of a new library, and a way to read that library's size in bytes. */
async function newLibrary(server, name) {
  const cwd = join(folder, `${name}-${server ? 'postgres' : 'sqlite'}`);
  const database = server ? await newDatabase(server.port) : `${cwd}.sqlite`;
  const address = server ? urlOf(server.port, 'ada', database) : database;
  const sql = (text) => plainSql(server.port, 'ada', database, text);
  mkdirSync(cwd);
  measure([...library, 'init', '--db', address], cwd);
  const size = async () =>
    server
      ? Number((await sql('select pg_database_size(current_database()) as size')).rows[0].size)
      : statSync(address).size;
  return { cwd, address, size, run: (...args) => measure([...library, ...args], cwd) };
}

async function benchMany(server) {
  const { cwd, address, run } = await newLibrary(server, 'many');
  for (let at = 0; at < ASSETS; at++) {
    const place = join(cwd, `level${at % 20}`, `set${Math.floor(at / 20) % 20}`);
    mkdirSync(place, { recursive: true });
    writeFileSync(join(place, `${KINDS[at % 7]}_${at}.dae`), `<COLLADA version="1.4.1"><!-- ${at} --></COLLADA>`);
  }
  const added = run('add', '.', '-m', 'All', '--no-process');
  writeFileSync(join(cwd, '.gitignore'), '.daedal\n');
  const git = ['git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'All'],
  ])
    measure([...git, ...args], cwd);

  const { findElectron } = (await runnerImport(here('../../electron/cli/runtime.ts'))).module;
  const underElectron = ['env', 'ELECTRON_RUN_AS_NODE=1', await findElectron()];
  const queries = JSON.parse(
    measure([...underElectron, await bundle('test/bench/queries.js', folder), address]).output,
  );

  run('sync');
  run('checkout', 'level0/set0');
  writeFileSync(join(cwd, 'level0/set0/crate_0.dae'), 'changed');
  const [ours, theirs] = race(
    [
      [...library, 'status'],
      [...git, 'status'],
    ],
    { cwd },
  );
  for (const { output } of [ours, theirs])
    if (!/crate_0.dae/.test(output)) throw new Error(`A change was missed: ${output}`);
  rmSync(cwd, { recursive: true });
  const [seconds, peer] = [ours.seconds, theirs.seconds];
  return {
    queries,
    status: {
      'add s': round(added.seconds),
      'status s': round(seconds),
      'git status s': round(peer),
      times: round(seconds / peer),
    },
  };
}

async function benchLarge(server) {
  const { cwd, size, run } = await newLibrary(server, 'large');
  const [{ path, bytes }, file] = [scene('mesh 700'), join(cwd, 'large.dae')];
  execFileSync('cp', [path, file]);
  measure(['git', 'init', '-q'], cwd);
  const peer = measure(['git', 'hash-object', '-w', file], cwd);
  const added = run('add', file, '-m', 'Large', '--no-process');
  run('reprocess');
  const before = await size();
  run('checkout', file);
  measure([...daedal, 'set', file, 'n7/location.Y', '2', '--take', '-o', `${cwd}.dae`]);
  renameSync(`${cwd}.dae`, file);
  const edited = run('checkin', '-m', 'One value', '--no-process');
  const processed = run('reprocess');
  const after = await size();
  rmSync(cwd, { recursive: true });
  return {
    'add s': round(added.seconds),
    'git s': round(peer.seconds),
    'add MB': Math.round(added.megabytes),
    'checkin s': round(edited.seconds),
    'checkin MB': Math.round(edited.megabytes),
    'pipeline s': round(processed.seconds),
    'library / file': round(before / bytes),
    'growth %': round((100 * (after - before)) / before),
  };
}

/** `benchmark` gets a server of its own, which flushes as a real one does. */
async function onBoth(benchmark) {
  const server = await startPostgres();
  process.env.PGPASSWORD = PASSWORD;
  try {
    return { sqlite: await benchmark(), postgres: await benchmark(server) };
  } finally {
    await server.stop();
  }
}

export async function benchLibrary() {
  const { sqlite, postgres } = await onBoth(benchMany);
  show('The library, with 40,000 assets', { sqlite: sqlite.status, postgres: postgres.status });
  const rows = sqlite.queries.map(({ ms, ...query }, at) => ({
    ...query,
    'sqlite ms': round(ms),
    'postgres ms': round(postgres.queries[at].ms),
  }));
  show('Searches and listings', rows);
}

export const benchLargeFile = async () => show('The library, with mesh 700', await onBoth(benchLarge));
