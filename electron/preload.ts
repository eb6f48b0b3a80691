import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { DROPPED, PORT, WIRE, type Bridge, type PortMessage } from '../shared/ipc/bridge';

declare const window: { postMessage(message: PortMessage, origin: string, transfer: unknown[]): void };

const bridge: Bridge<File> = {
  post: (message) => ipcRenderer.send(WIRE, message),
  listen: (receive) => void ipcRenderer.on(WIRE, (_, message) => receive(message)),
  openDropped: (files, intent) =>
    ipcRenderer.send(DROPPED, { paths: files.map((file) => webUtils.getPathForFile(file)).filter(Boolean), intent }),
};

contextBridge.exposeInMainWorld('daedal', bridge);

// The port goes to the page's own world, because contextBridge would copy every mesh once more.
ipcRenderer.on(PORT, ({ ports }, tab: number) => window.postMessage({ type: PORT, tab }, '/', ports));
