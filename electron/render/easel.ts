import { Peer } from '../../shared/ipc/peer';
import {
  easelSchemas,
  type EaselChannels,
  type PainterChannels,
  type Painting,
  type PictureOptions,
} from '../../shared/ipc/render';
import { openSecureWindow, wireTo } from '../app/secure-window';
import { WorkspaceProcess } from '../app/workspace-process';
import { storedSearchPaths } from '../files/stored-preferences';

/** A hidden page and a workspace that draw one file after another. If either dies, so does the easel. */
export class Easel {
  alive = true;
  private readonly workspace = new WorkspaceProcess();
  private readonly window = openSecureWindow('render.html', {
    show: false,
    webPreferences: { backgroundThrottling: false },
  });
  private readonly page: Peer<EaselChannels, PainterChannels>;
  private readonly settled: Promise<void>;
  private ports = 0;
  private output = '';
  private fail?: (error: Error) => void;

  constructor() {
    let settle = () => {};
    this.settled = new Promise((resolve) => (settle = resolve));
    this.page = new Peer<EaselChannels, PainterChannels>(
      wireTo(this.window.webContents),
      { ready: settle },
      easelSchemas,
    );
    const died = () => {
      this.alive = false;
      this.page.close(new Error('The process that was drawing it stopped unexpectedly.'));
      settle();
    };
    this.window.webContents.once('render-process-gone', died).once('did-fail-load', died);
    this.workspace.host = {
      state() {},
      // Only a film asks: where it goes, and whether to replace what is there.
      ask: () => 'replace',
      choosePath: () => this.output,
      failed: (message) => this.fail?.(new Error(message)),
      died,
    };
  }

  async draw(file: string, options: PictureOptions, output: string): Promise<Painting> {
    this.output = output;
    await Promise.all([
      this.workspace.peer.call('open', { path: file, searchPaths: storedSearchPaths(), forPicture: true }),
      this.settled,
    ]);
    if (this.alive) this.workspace.connect(this.window.webContents, ++this.ports);
    return new Promise((resolve, reject) => {
      this.fail = reject;
      this.page.call('paint', { ...options, port: this.ports }).then(resolve, reject);
    });
  }

  close(): void {
    this.workspace.end();
    this.window.destroy();
  }
}
