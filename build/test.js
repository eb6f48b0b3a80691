// Runs every suite, even when one fails.
import { spawnSync } from 'node:child_process';

for (const suite of ['vitest run', 'node build/test-library.js', 'playwright test']) {
  if (spawnSync(suite, { shell: true, stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
