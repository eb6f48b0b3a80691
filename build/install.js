// Installs the packages if they are missing, or older than the lock file. It must need none of them itself.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (lock) => (existsSync(lock) ? JSON.parse(readFileSync(lock, 'utf8')).packages : {});

const installed = packagesIn('node_modules/.package-lock.json');
const isStale = Object.entries(packagesIn('package-lock.json')).some(
  ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
);

if (isStale) process.exitCode = spawnSync('npm ci --include=dev', { shell: true, stdio: 'inherit' }).status ?? 1;
