import { app } from 'electron';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { resource } from './paths';

/** The scene of the user's own copy of the sample. What they have changed there stays. */
export async function ownSample(): Promise<string> {
  const folder = join(app.getPath('documents'), 'Daedal Sample');
  await copyMissing(resource('sample'), folder);
  return join(folder, 'scene.dae');
}

/** `fs.cp` would keep an installation's read-only modes, and cannot read a packed app. */
async function copyMissing(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await copyMissing(source, target);
    else if (!existsSync(target)) await writeFile(target, await readFile(source));
  }
}
