import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { UserError } from '../../shared/errors';
import { IS_PACKAGED, ROOT } from '../app/paths';
import { storedTheme } from '../files/stored-preferences';
import { hasDisplay, startVirtualDisplay } from './display';
import { findElectron } from './runtime';

const GTK_THEMES: Record<string, string | undefined> = { dark: 'Adwaita:dark', light: 'Adwaita' };

export interface LaunchOptions {
  /** `user` needs a screen that somebody sees; `any` makes a virtual one where there is none. */
  display: 'user' | 'any';
  stdio?: StdioOptions;
}

/** What to give Electron before the app's own arguments. Chromium's sandbox refuses to start as root. */
export const appArguments = (): string[] => [
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ...(IS_PACKAGED ? [] : [ROOT]),
];

/** Starts the app under Electron. It ends when this process is told to. */
export async function launchElectron(args: string[], { display, stdio }: LaunchOptions): Promise<ChildProcess> {
  if (display === 'user' && !hasDisplay()) throw new UserError('There is no display to open the window on.');
  const executable = await findElectron();
  // Terminals inside other Electron apps set this, and it would make ours a plain Node.
  const env: NodeJS.ProcessEnv = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  // On Linux the menus and dialogs follow GTK's theme, not the app's.
  env.GTK_THEME ??= GTK_THEMES[storedTheme()];
  if (!hasDisplay()) env.DISPLAY = await startVirtualDisplay();
  // A virtual display has no GPU, even on a machine that has one.
  const graphics = hasDisplay() ? [] : ['--use-angle=swiftshader'];
  const switches = [...appArguments(), ...graphics, ...(env.DAEDAL_SWITCHES?.match(/\S+/g) ?? [])];
  const child = spawn(executable, [...switches, ...args], { env, stdio: stdio ?? 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => child.kill(signal));
  return child;
}
