import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { EXIT } from '../command';
import { commandLine, HAS_MODERN_NODE } from '../command-line';

/** The library needs `node:sqlite` and zstd, so under an older Node its commands start again under Electron's. */
export async function library(words: string[]): Promise<void> {
  if (HAS_MODERN_NODE) return (await import('./main')).run(words);
  const { command, args, env } = await commandLine(['library', ...words]);
  const child = spawn(command, args, { env, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [status] = (await once(child, 'exit')) as [number | null];
  process.exitCode = status ?? EXIT.wrong;
}
