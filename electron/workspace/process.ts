import { setImmediate } from 'node:timers/promises';
import * as v from 'valibot';
import { messageOf, refuse } from '../../shared/errors';
import { Peer } from '../../shared/ipc/peer';
import { JOININGS } from '../../shared/ipc/references';
import { CONNECT, type HostChannels, type HostedChannels } from '../../shared/ipc/workspace';
import { setSearchPaths } from '../files/locate';
import { Joiner } from '../references/joining';
import { openFile } from './loader';
import { prepareWorkers } from './workers';
import { Server } from './server';

// The entry of a workspace's utility process.

type MessagePortMain = Electron.MessagePortMain;

const { parentPort } = process;
const ports = new Set<MessagePortMain>();
let server: Server | undefined;

function serve(port: MessagePortMain, current: Server): void {
  const wire = {
    post: (message: unknown) => port.postMessage(message),
    listen: (receive: (message: unknown) => void) => port.on('message', ({ data }) => receive(data)).start(),
  };
  current
    .connect(wire, (listener) => port.once('close', listener))
    .catch((error) => host.tell('failed', messageOf(error)));
}

async function open({ path, searchPaths }: { path: string; searchPaths: string[] }): Promise<void> {
  if (server) {
    for (const port of ports) port.close();
    ports.clear();
    server = undefined;
  }
  prepareWorkers(path);
  setSearchPaths(searchPaths);
  const opened = await openFile(path);
  server = new Server(opened, host);
  for (const port of ports) serve(port, server);
  // A scene that is past the limits is reported before this answers. The meshes need not be waited for.
  await setImmediate();
}

const running = () => server ?? refuse('The file is not open yet.');

const host = new Peer<HostedChannels, HostChannels>(
  {
    post: (message) => parentPort.postMessage(message),
    listen: (receive) => parentPort.on('message', ({ data }) => receive(data)),
  },
  {
    open,
    save: (options) => running().save(options),
    dropped: ({ paths, joining }) => Joiner.of(running()).add(paths, joining),
  },
  {
    open: v.object({ path: v.string(), searchPaths: v.array(v.string()) }),
    save: v.object({ path: v.optional(v.string()), overwrite: v.optional(v.boolean()) }),
    dropped: v.object({ paths: v.array(v.string()), joining: v.picklist(JOININGS) }),
  },
);

parentPort.on('message', ({ data, ports: [port] }) => {
  if (data !== CONNECT || !port) return;
  ports.add(port);
  if (server) serve(port, server);
});
