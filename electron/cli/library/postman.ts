import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { isMailDue } from '../../library/workflow/outbox';
import type { Desk } from '../../library/working-folder';
import { commandLine } from '../command-line';

/** Sends what is due from a process of its own, so that no mail server can stall a command or make it fail. */
export async function dispatchMail({ library, folder }: Desk): Promise<void> {
  try {
    if (!(await isMailDue(library))) return;
    const { command, args, env } = await commandLine(['library', 'mail', '--send-due']);
    const postman = spawn(command, args, { env, cwd: folder.root, detached: true, stdio: 'ignore', windowsHide: true });
    postman.unref();
    await once(postman, 'spawn');
  } catch {
    // It stays in the outbox, for the next command.
  }
}
