import { app } from 'electron';

/** All that a large scene allocates as it arrives stays alive, so a full collection meanwhile would only cost time. */
export function startWithRoomyHeaps(): void {
  app.commandLine.appendSwitch('js-flags', '--initial-old-space-size=256');
}
