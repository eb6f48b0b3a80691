import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { EXIT } from '../command';
import { commandLine, HAS_MODERN_NODE } from '../command-line';

/** The library needs `node:sqlite` and zstd, so under an older Node its commands start again under Electron's. */
export async function library(words: string[]): Promise<void> {
  if (HAS_MODERN_NODE) return (await import('./main')).run(words);
  const isFullStatus = words.filter((word) => word !== '--json').join(' ') === 'status';
  const { command, args, env } = await commandLine(['library', ...words, ...(isFullStatus ? ['--surveyed'] : [])]);
  const child = spawn(command, args, { env, stdio: [isFullStatus ? 'pipe' : 'inherit', 'inherit', 'inherit'] });
  const ended = once(child, 'exit') as Promise<[number | null]>;
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  child.stdin?.on('error', () => {}).end(JSON.stringify(await surveyHere()));
  const [status] = await ended;
  process.exitCode = status ?? EXIT.wrong;
}

/** Looking over a large working folder takes as long as the second start does, so they run side by side. */
async function surveyHere() {
  const [{ rootOf }, { surveyOf }] = [await import('../../library/root'), await import('../../library/working/walk')];
  try {
    const root = rootOf(realpathSync.native('.'));
    return root ? surveyOf(root) : null;
  } catch {
    // The command looks for itself then, and tells what is wrong.
    return null;
  }
}
