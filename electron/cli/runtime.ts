import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { UserError } from '../../shared/errors';
import { IS_PACKAGED, ROOT } from '../app/paths';

/** A download that brings nothing for this long is out of reach. */
const PATIENCE_MS = 15_000;

/** Not `process.execPath`, which on macOS is a helper in all but the main process. */
const PACKAGED: Record<string, string> = { darwin: 'MacOS/Daedal', win32: 'Daedal.exe' };

/**
 * The Electron executable: a package's own, the official download, or else a runtime assembled from other packages.
 * That one is kept in the user's cache, and while it is there the download is not tried again.
 */
export async function findElectron(): Promise<string> {
  if (IS_PACKAGED) return join(ROOT, '../..', PACKAGED[process.platform] ?? 'daedal');
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'daedal', 'electron-runtime');
  return (
    process.env.ELECTRON_EXEC_PATH ||
    official() ||
    ifPresent(join(cache, 'electron')) ||
    (await download()) ||
    assemble(cache)
  );
}

const ifPresent = (path: string) => (existsSync(path) ? path : undefined);
const inPackage = (...path: string[]) => join(dirname(createRequire(import.meta.url).resolve('electron')), ...path);

function official(): string | undefined {
  const note = ifPresent(inPackage('path.txt'));
  return note && ifPresent(inPackage('dist', readFileSync(note, 'utf8')));
}

async function download(): Promise<string | undefined> {
  console.error('Downloading Electron…');
  // The installer reports no progress, so it gets a temporary folder of its own, whose growth shows it.
  const folder = mkdtempSync(join(tmpdir(), 'daedal-download-'));
  const installer = spawn(process.execPath, [inPackage('install.js')], {
    env: { ...process.env, TMPDIR: folder, TEMP: folder },
    stdio: 'ignore',
  });
  let received = 0;
  const watch = setInterval(() => {
    const before = received;
    received = bytesIn(folder);
    if (received === before && !existsSync(inPackage('dist'))) installer.kill();
  }, PATIENCE_MS);
  await once(installer, 'exit');
  clearInterval(watch);
  rmSync(folder, { recursive: true, force: true });
  return official();
}

function bytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files.reduce((sum, file) => sum + (statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0), 0);
}

function assemble(folder: string): string {
  const advice = 'Run "npx install-electron" to see why, or set ELECTRON_EXEC_PATH to an Electron executable.';
  if (process.platform === 'linux' && process.arch === 'x64') {
    console.error(`The download is out of reach. Assembling a runtime in ${folder}…`);
    const script = join(ROOT, 'build', 'electron-runtime.sh');
    if (spawnSync('bash', [script, folder], { stdio: ['ignore', 'ignore', 'inherit'] }).status === 0) {
      return join(folder, 'electron');
    }
  }
  throw new UserError(`Electron could not be downloaded. ${advice}`);
}
