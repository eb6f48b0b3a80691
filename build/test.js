// Runs both suites, even when the first fails.
import { spawnSync } from 'node:child_process';

for (const suite of ['vitest run', 'playwright test']) {
  if (spawnSync(suite, { shell: true, stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
