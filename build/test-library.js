// The library needs a newer Node than the rest, so its tests run under Electron's. The arguments go to vitest.
import { spawnSync } from 'node:child_process';
import { runnerImport } from 'vite';

const { findElectron } = (await runnerImport('./electron/cli/runtime.ts')).module;
const args = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/library/vitest.config.js'];
const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
process.exitCode =
  spawnSync(await findElectron(), [...args, ...process.argv.slice(2)], { env, stdio: 'inherit' }).status ?? 1;
