import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { UserError } from '../../shared/errors';
import { launchElectron } from './launch';

/** Opens the window, or adds tabs to the one that is open, and takes on its exit status. */
export async function openWindow(files: string[]): Promise<void> {
  const [first] = files;
  if (first && !extname(first) && !existsSync(first)) {
    throw new UserError(`"${first}" is neither a command nor a file. See daedal --help.`);
  }
  const paths = files.map((file) => resolve(file));
  const [status] = await once(await launchElectron(paths, { display: 'user' }), 'exit');
  process.exitCode = status ?? 1;
}
