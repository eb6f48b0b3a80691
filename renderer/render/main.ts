import { PORT, type PortMessage } from '../../shared/ipc/bridge';
import { Peer } from '../../shared/ipc/peer';
import type { EaselChannels, PainterChannels } from '../../shared/ipc/render';
import { Session } from '../store/session';
import { gpu } from '../viewport/drawing/gpu';
import { paint } from './paint';

let offered: { id: number; port: MessagePort } | undefined;

window.addEventListener('message', ({ source, data, ports }: MessageEvent<PortMessage | undefined>) => {
  if (source === window && data?.type === PORT) offered = { id: data.tab, port: ports[0] };
});

/** A port and the request that names it come by different ways. */
async function portOf(id: number): Promise<MessagePort> {
  while (offered?.id !== id)
    await new Promise((resolve) => window.addEventListener('message', resolve, { once: true }));
  return offered.port;
}

const host = new Peer<PainterChannels, EaselChannels>(window.daedal, {
  async paint({ port, ...options }) {
    const session = new Session(await portOf(port));
    try {
      return await paint(session, options);
    } finally {
      session.close();
    }
  },
});
host.tell('ready', null);
// The context is made while the first file is read.
gpu();
