import { parentPort, workerData } from 'node:worker_threads';
import { Peer } from '../../../shared/ipc/peer';
import { hasLocalWork, type FileStatus } from '../../../shared/library/status';
import { explained } from '../database/failures';
import type { Library } from '../library';
import { statusOf } from '../working/status';
import { openLibraryOf, type WorkingFolder } from '../working-folder';

// A look at every file of a large working folder takes too long for the thread that answers searches.

export interface StatusChannels {
  /** `behind` counts the files that a sync would fetch. */
  status(none: null): { changes: FileStatus[]; behind: number };
}

const { folder, password } = workerData as { folder: WorkingFolder; password?: string };
let library: Library | undefined;

async function status() {
  library ??= await openLibraryOf(folder, { password });
  const all = await statusOf({ folder, library });
  return { changes: all.filter(hasLocalWork), behind: all.filter(({ isOutOfDate }) => isOutOfDate).length };
}

new Peer<StatusChannels, object>(
  { post: (message) => parentPort?.postMessage(message), listen: (receive) => parentPort?.on('message', receive) },
  { status: () => status().catch((error: unknown) => Promise.reject(explained(error))) },
);
