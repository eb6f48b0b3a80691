import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { built, resource } from '../../electron/app/paths.ts';
import { expect, test } from './installed.js';

const resourcesOf = (launcher) => join(realpathSync(launcher), '../..');
const executableOf = (launcher) =>
  ['MacOS/Daedal', 'Daedal.exe', 'daedal'].map((name) => join(resourcesOf(launcher), '..', name)).find(existsSync);

test('the fuses are set, and the executable is no Node', async ({ daedal, launcher }) => {
  const wire = await getCurrentFuseWire(executableOf(launcher));
  const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
  const off = ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'];
  expect([...off, 'GrantFileProtocolExtraPrivileges', 'OnlyLoadAppFromAsar'].filter(isOn)).toEqual([
    'OnlyLoadAppFromAsar',
  ]);
  const { stdout } = daedal.runProgram(launcher, ['--help'], { ELECTRON_RUN_AS_NODE: '1' });
  expect(stdout).toContain('Usage: daedal');
});

test('every resource lies where other programs can read it', ({ launcher }) => {
  const names = readdirSync(resource(''), { recursive: true }).filter((name) => !name.includes('__pycache__'));
  expect(names).toContain('icon.png');
  expect(names.filter((name) => !existsSync(join(resourcesOf(launcher), name)))).toEqual([]);
});

// In a checkout such a package is found in node_modules, so no other test would miss it.
test('the bundles need no package', () => {
  const needs = readdirSync(built('main'))
    .filter((name) => name.endsWith('.cjs'))
    .map((name) => readFileSync(built(`main/${name}`), 'utf8').replace(/^\s*(\*|\/[/*]).*/gm, ''))
    .flatMap((code) => [...code.matchAll(/(?:\brequire|\bimport|(?:\brequire|href\))\.resolve)\("([@\w][^"]*)"\)/g)])
    .map(([, name]) => name);
  expect([...new Set(needs)].filter((name) => !isBuiltin(name))).toEqual(['electron']);
});
