import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../../support/workspace.js';

const LOADER = JSON.stringify(resolve('bin/precompiled.cjs'));

/** What `info` prints, and for each chunk that had bytecode, whether V8 refused it. */
function infoWith(bytecode, ...flags) {
  const starter = `const scripts = require(${LOADER}).startCommandLine(${bytecode});
    process.on('exit', () => console.log(JSON.stringify([...scripts.values()].map((each) => each.cachedDataRejected))));`;
  const command = [folderOf({ 'start.cjs': starter })('start.cjs'), 'info', '--json', 'resources/sample/scene.dae'];
  const lines = execFileSync(process.execPath, [...flags, ...command], { encoding: 'utf8' });
  const [facts, refusals] = lines.trim().split('\n').map(JSON.parse);
  return { facts, refusals: [...new Set(refusals)] };
}

test('a command starts from the bytecode of the build, and gives the same where that is absent or refused', () => {
  const { facts } = infoWith('new Map()');
  expect(facts.triangles).toBeGreaterThan(0);
  expect(infoWith('')).toEqual({ facts, refusals: [false] });
  expect(infoWith('', '--no-opt')).toEqual({ facts, refusals: [true] });
});
