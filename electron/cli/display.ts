import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { UserError } from '../../shared/errors';

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Starts Xvfb, which ends with this process, and gives the value for `DISPLAY`. */
export function startVirtualDisplay(): Promise<string> {
  // Xvfb picks a free number itself, so that several can start at once.
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.once('exit', () => server.kill());
  return new Promise((resolve, reject) => {
    const fail = () => reject(new UserError('There is no display, and Xvfb did not start. Install the xvfb package.'));
    server.once('error', fail).once('exit', fail);
    server.stdout.once('data', (number) => {
      server.unref();
      (server.stdout as Socket).unref();
      resolve(`:${String(number).trim()}`);
    });
  });
}
