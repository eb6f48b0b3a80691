import { BrowserWindow, type BrowserWindowConstructorOptions, type WebContents } from 'electron';
import { WIRE } from '../../shared/ipc/bridge';
import type { Wire } from '../../shared/ipc/peer';
import { built } from './paths';
import { isOwn, ORIGIN } from './scheme';

/** A sandboxed window that shows one built page, such as `index.html`, and can go nowhere else. */
export function openSecureWindow(page: string, options: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    ...options,
    webPreferences: {
      ...options.webPreferences,
      preload: built('preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  });
  void window.loadURL(`${ORIGIN}/${page}`);
  return window;
}

/** Hears a channel from this window's own page, and from no other sender. */
export function listenTo(contents: WebContents, channel: string, receive: (message: unknown) => void): void {
  contents.ipc.on(channel, ({ senderFrame }, message) => {
    if (senderFrame === contents.mainFrame && isOwn(senderFrame.url)) receive(message);
  });
}

/** The other end of the page's `window.daedal`, for a `Peer`. */
export function wireTo(contents: WebContents): Wire {
  return {
    post(message) {
      if (!contents.isDestroyed() && !contents.isCrashed()) contents.send(WIRE, message);
    },
    listen: (receive) => listenTo(contents, WIRE, receive),
  };
}
