import type { WebContents } from 'electron';
import * as v from 'valibot';
import { appSchemas, type AppChannels, type PageChannels } from '../../shared/ipc/app';
import { DROPPED } from '../../shared/ipc/bridge';
import { Peer, type Handlers } from '../../shared/ipc/peer';
import { listenTo, wireTo } from './secure-window';

const droppedPaths = v.array(v.string());

/** The window's page, as the main process sees it. A page that crashes is loaded again. */
export class Page {
  readonly peer: Peer<AppChannels, PageChannels>;
  /** False while it loads. */
  listening = false;
  private readonly unshown: string[] = [];

  constructor(contents: WebContents, handlers: Handlers<AppChannels>, dropped: (paths: string[]) => void) {
    const ready = () => {
      this.listening = true;
      for (const message of this.unshown.splice(0)) this.showError(message);
      return handlers.ready(null);
    };
    this.peer = new Peer<AppChannels, PageChannels>(wireTo(contents), { ...handlers, ready }, appSchemas);
    listenTo(contents, DROPPED, (paths) => {
      if (v.is(droppedPaths, paths)) dropped(paths);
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
