import type { WebContents } from 'electron';
import * as v from 'valibot';
import { appSchemas, type AppChannels, type PageChannels } from '../../shared/ipc/app';
import { DROPPED, type DropTarget } from '../../shared/ipc/bridge';
import { Peer, type Handlers } from '../../shared/ipc/peer';
import { JOININGS } from '../../shared/ipc/references';
import { listenTo, wireTo } from './secure-window';

const channel = v.object({ material: v.number(), channel: v.string(), alone: v.optional(v.boolean()) });
const drop = v.object({
  paths: v.array(v.string()),
  intent: v.union([v.picklist(['open', 'library', ...JOININGS]), channel]),
});

/** The window's page, as the main process sees it. A page that crashes is loaded again. */
export class Page {
  readonly peer: Peer<AppChannels, PageChannels>;
  /** False while it loads. */
  listening = false;
  private readonly unshown: string[] = [];

  constructor(
    contents: WebContents,
    handlers: Handlers<AppChannels>,
    dropped: (paths: string[], intent: DropTarget) => void,
  ) {
    const ready = () => {
      this.listening = true;
      for (const message of this.unshown.splice(0)) this.showError(message);
      return handlers.ready(null);
    };
    this.peer = new Peer<AppChannels, PageChannels>(wireTo(contents), { ...handlers, ready }, appSchemas);
    listenTo(contents, DROPPED, (message) => {
      if (v.is(drop, message)) dropped(message.paths, message.intent);
    });
    contents.on('render-process-gone', (_, { reason }) => {
      // One that never came up would only crash again.
      if (!this.listening || reason === 'clean-exit') return;
      this.listening = false;
      this.showError('The window stopped unexpectedly and was loaded again. Your changes are still here.');
      setImmediate(() => contents.isDestroyed() || contents.reload());
    });
  }

  showError(message: string): void {
    if (this.listening) this.peer.tell('error', message);
    else this.unshown.push(message);
  }
}
