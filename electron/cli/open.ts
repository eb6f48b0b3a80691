import { once } from 'node:events';
import { resolve } from 'node:path';
import { launchElectron } from './launch';

/** Opens the window, or adds tabs to the one that is open, and takes on its exit status. */
export async function openWindow(files: string[]): Promise<void> {
  const paths = files.map((file) => resolve(file));
  const [status] = await once(await launchElectron(paths, { display: 'user' }), 'exit');
  process.exitCode = status ?? 1;
}
