import { Worker } from 'node:worker_threads';
import { Peer } from '../../../shared/ipc/peer';
import { built } from '../../app/paths';
import type { WorkingFolder } from '../working-folder';
import type { StatusChannels } from './status-worker';

type Status = ReturnType<StatusChannels['status']>;

/** Asks for a working folder's status on a thread of its own. All who ask during one look share the next. */
export class StatusThread {
  private readonly worker: Worker;
  private readonly peer: Peer<object, StatusChannels>;
  private last: Promise<unknown> = Promise.resolve();
  private next?: Promise<Status>;

  constructor(folder: WorkingFolder, password: string | undefined) {
    const worker = (this.worker = new Worker(built('main/status-worker.cjs'), { workerData: { folder, password } }));
    this.peer = new Peer<object, StatusChannels>(
      { post: (message) => worker.postMessage(message), listen: (receive) => worker.on('message', receive) },
      {},
    );
    worker.on('error', (error) => this.peer.close(error));
  }

  status(): Promise<Status> {
    this.next ??= this.last.then(() => {
      this.next = undefined;
      return this.peer.call('status', null);
    });
    this.last = this.next.catch(() => {});
    return this.next;
  }

  end(): void {
    this.peer.close(new Error('The working folder was closed.'));
    void this.worker.terminate();
  }
}
