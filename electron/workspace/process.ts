import { setImmediate } from 'node:timers/promises';
import * as v from 'valibot';
import { channelFields } from '../../shared/edits/set-material';
import { messageOf, refuse } from '../../shared/errors';
import { Peer } from '../../shared/ipc/peer';
import { JOININGS } from '../../shared/ipc/references';
import { CONNECT, type FromWorkspace, type HostChannels, type HostedChannels } from '../../shared/ipc/workspace';
import { Journals } from '../files/journals';
import { setSearchPaths } from '../files/locate';
import { dataFolder } from '../files/saved-copies';
import { Joiner } from '../references/joining';
import { asker } from './asker';
import { offerVersion } from './comparing';
import { reload } from './disk-answers';
import { openFile } from './loader';
import { applyTexture } from './materials';
import { prepareWorkers } from './workers';
import { openForRecovery } from './recovery';
import { Server } from './server';
import { saveTours } from './touring';

// The entry of a workspace's utility process.

type MessagePortMain = Electron.MessagePortMain;

const { parentPort } = process;
/** Each with its place in the order in which they came. */
const ports = new Map<MessagePortMain, number>();
let connections = 0;
let server: Server | undefined;
let drawsOnly = false;

function serve(port: MessagePortMain, current: Server): void {
  const wire = {
    post: (message: unknown) => port.postMessage(message),
    listen: (receive: (message: unknown) => void) =>
      port.on('message', ({ data }) => asker.run(ports.get(port), receive, data)).start(),
  };
  current
    .connect(wire, (listener) => port.once('close', listener))
    .then(() => (drawsOnly ? undefined : current.buildCollision()))
    .catch((error) => host.tell('failed', messageOf(error)));
}

async function open({ path, searchPaths, forPicture = false }: Parameters<HostedChannels['open']>[0]): Promise<void> {
  drawsOnly = forPicture;
  if (server) {
    for (const port of ports.keys()) port.close();
    ports.clear();
    server = undefined;
  }
  prepareWorkers(path);
  setSearchPaths(searchPaths);
  const journals = new Journals(dataFolder());
  const opened = await (forPicture ? openFile(path) : openForRecovery(path, journals));
  const fresh = new Server(opened, host);
  if (!forPicture) await fresh.keepJournal(journals);
  server = fresh;
  for (const port of ports.keys()) serve(port, server);
  // A scene that is past the limits is reported before this answers. The meshes need not be waited for.
  await setImmediate();
}

const running = () => server ?? refuse('The file is not open yet.');

const host = new Peer<HostedChannels, HostChannels>(
  {
    post: (message) => parentPort.postMessage({ message, asker: asker.getStore() } satisfies FromWorkspace),
    listen: (receive) => parentPort.on('message', ({ data }) => receive(data)),
  },
  {
    open,
    save: (options) => running().save(options),
    saveTours: () => saveTours(running(), null),
    async searchIn(folders) {
      setSearchPaths(folders);
      await server?.change(() => running().workspace.reload([]));
    },
    reload: () => running().change(async () => reload(running(), await openFile(running().workspace.path))),
    offerVersion: ({ copy, name }) => offerVersion(running(), copy, name),
    dropped: ({ paths, joining }) => Joiner.of(running()).add(paths, joining),
    droppedImage: ({ path, target }) => applyTexture(running(), target, path),
  },
  {
    open: v.object({ path: v.string(), searchPaths: v.array(v.string()), forPicture: v.optional(v.boolean()) }),
    save: v.object({ path: v.optional(v.string()), overwrite: v.optional(v.boolean()) }),
    saveTours: v.null(),
    searchIn: v.array(v.string()),
    reload: v.null(),
    offerVersion: v.object({ copy: v.string(), name: v.string() }),
    dropped: v.object({ paths: v.array(v.string()), joining: v.picklist(JOININGS) }),
    droppedImage: v.object({ path: v.string(), target: v.object(channelFields) }),
  },
);

parentPort.on('message', ({ data, ports: [port] }) => {
  if (data !== CONNECT || !port) return;
  ports.set(port, connections++);
  if (server) serve(port, server);
});
