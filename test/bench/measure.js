import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const RUNS = 5;
export const here = (path) => join(import.meta.dirname, path);
export const folder = mkdtempSync(join(tmpdir(), 'daedal-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
export const daedal = [process.execPath, here('../../bin/daedal.cjs')];

const scenes = new Map();

export function scene(name) {
  if (!scenes.has(name)) {
    const path = join(folder, `${name.replace(' ', '-')}.dae`);
    const counts = JSON.parse(execFileSync(process.execPath, [here('make-scene.js'), ...name.split(' '), path]));
    scenes.set(name, { path, ...counts });
  }
  return scenes.get(name);
}

/** The whole process: wall time in seconds, and peak memory in megabytes. */
export function measure(command, cwd) {
  // Node reads and parses these certificates before it runs any program. No command here needs them.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, DAEDAL_DATA: folder };
  const start = performance.now();
  const run = spawnSync('/usr/bin/time', ['-f', '%M', ...command], { encoding: 'utf8', env, cwd, maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`${command.join(' ')} failed: ${run.error ?? run.stderr}`);
  return { seconds, megabytes: (Number(run.stderr.trim().split('\n').at(-1)) * 1024) / 1e6, output: run.stdout };
}

/** Runs the commands in turns, so that a slow moment of the machine hits them alike. Gives each one's median run. */
export function race(commands, { between = () => {}, cwd } = {}) {
  const runs = commands.map(() => []);
  for (let round = 0; round < RUNS; round++) {
    commands.forEach((command, at) => {
      runs[at].push(measure(command, cwd));
      between();
    });
  }
  return runs.map((all) => all.sort((a, b) => a.seconds - b.seconds)[RUNS >> 1]);
}

export const round = (value) => Number(value.toPrecision(3));

export function show(title, rows) {
  console.log(`\n${title}`);
  console.table(rows);
}
