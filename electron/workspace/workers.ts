import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { built } from '../app/paths';

/** A thread takes about as long to start as this much takes to read. */
export const BYTES_PER_WORKER = 16 << 20;
const MOST_WORKERS = 7;

/** The threads that build meshes. They stay for the next file, and keep no process alive. */
export const workers: Worker[] = [];

function startWorkers(bytes: number): void {
  const wanted = Math.min(Math.floor(bytes / BYTES_PER_WORKER), availableParallelism() - 1, MOST_WORKERS);
  while (workers.length < wanted) {
    const worker = new Worker(built('main/mesh-worker.cjs'));
    worker.once('error', () => workers.splice(workers.indexOf(worker), 1)).unref();
    workers.push(worker);
  }
}

/** Lets the threads that a file will need start while it is being read. */
export function prepareWorkers(path: string): void {
  try {
    startWorkers(statSync(path).size);
  } catch {
    // Reading the file will say what is wrong with it.
  }
}
