import * as v from 'valibot';
import type {
  LibraryChannels,
  LibraryHostChannels,
  LibraryHostedChannels,
  LibraryViewChannels,
} from '../../../shared/ipc/library';
import { Peer, type Handlers, type Schemas } from '../../../shared/ipc/peer';
import { CONNECT } from '../../../shared/ipc/workspace';
import { explained } from '../database/failures';
import { browsing } from './browse';
import { opening } from './opening';
import { Service, type Host } from './service';
import { setup } from './setup';
import { working } from './work';
import { workflow } from './workflow';

// The entry of the utility process that holds a window's library.

const FEATURES = [setup, browsing, working, workflow, opening];

const { parentPort } = process;
let page: Peer<LibraryChannels, LibraryViewChannels> | undefined;

const host: Host = new Peer<LibraryHostedChannels, LibraryHostChannels>(
  {
    post: (message) => parentPort.postMessage(message),
    listen: (receive) => parentPort.on('message', ({ data }) => receive(data)),
  },
  { follow: (file) => service.follow(file), dropped: (files) => void (service.dropped = files) },
  { follow: v.nullable(v.string()), dropped: v.array(v.string()) },
);
const service: Service = new Service(host, (state) => page?.tell('state', state));

const explaining = (handler: (argument: never) => unknown) => (argument: never) =>
  Promise.resolve(argument)
    .then(handler)
    .catch((error: unknown) => Promise.reject(explained(error)));

const schemas = Object.assign({}, ...FEATURES.map(({ schemas }) => schemas)) as Schemas<LibraryChannels>;
const handlers = Object.fromEntries(
  FEATURES.flatMap((feature) => Object.entries(feature.handlers(service))).map(([name, handler]) => [
    name,
    explaining(handler),
  ]),
) as Handlers<LibraryChannels>;

parentPort.on('message', ({ data, ports: [port] }) => {
  if (data !== CONNECT || !port) return;
  const wire = {
    post: (message: unknown) => port.postMessage(message),
    listen: (receive: (message: unknown) => void) => port.on('message', ({ data }) => receive(data)).start(),
  };
  page = new Peer(wire, handlers, schemas);
  service.publish();
});
