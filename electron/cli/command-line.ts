import { join } from 'node:path';
import { IS_PACKAGED, ROOT } from '../app/paths';
import { findElectron } from './runtime';

/** What to give `spawn`. It needs no shell. */
export interface CommandLine {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** Whether this process has `node:sqlite` and zstd. Any that `commandLine` starts has. */
export const HAS_MODERN_NODE = parseInt(process.versions.node) >= 24;

/**
 * Makes a package's executable run a command, as its launchers do. A command shows no page, so it has no use for
 * Chromium's sandbox, which cannot start as root or in most containers. Chromium keeps its log to itself, and
 * reads nothing after the `--`.
 */
const COMMAND_SWITCHES = ['--no-sandbox', '--no-zygote', '--log-level=3', '--cli', '--'];

/**
 * How to run `daedal ...args` under a Node that has `node:sqlite` and zstd, from any process of any kind of install.
 * A package refuses to run a script, so `fork` and `process.execPath` will not do: make the work a command.
 */
export async function commandLine(args: string[]): Promise<CommandLine> {
  if (IS_PACKAGED) return { command: await findElectron(), args: [...COMMAND_SWITCHES, ...args], env: process.env };
  return {
    command: HAS_MODERN_NODE ? process.execPath : await findElectron(),
    args: [join(ROOT, 'bin', 'daedal.cjs'), ...args],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  };
}
