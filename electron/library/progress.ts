import { setImmediate } from 'node:timers/promises';
import { UserError } from '../../shared/errors';
import type { Progress } from '../../shared/library/status';

/** Whoever waits for long work. */
export interface Watcher {
  /** With nothing, a stage has ended. */
  show(progress?: Progress): void;
  /** Its reason is a `Stopped`. */
  signal?: AbortSignal;
}

export class Stopped extends UserError {
  constructor() {
    super('You stopped it.');
  }
}

const SHOW_MS = 300;
const LISTEN_MS = 50;
/** A small file costs about as much as this many bytes of a large one. */
export const BYTES_A_FILE = 50_000;

export const costOf = (files: readonly { size: number }[]): number =>
  files.reduce((sum, { size }) => sum + BYTES_A_FILE + size, 0);

/** One stage of long work, which may be stopped wherever it advances. A quick one is never shown. */
export class Stage {
  done = 0;
  private listened = Date.now();

  private constructor(private readonly watcher?: Watcher) {}

  static async run<T>(watcher: Watcher | undefined, doing: string, total: number, work: (stage: Stage) => Promise<T>) {
    const stage = new Stage(watcher);
    const timer = setInterval(() => watcher?.show({ doing, part: Math.min(1, stage.done / total || 0) }), SHOW_MS);
    try {
      return await work(stage);
    } finally {
      clearInterval(timer);
      watcher?.show();
    }
  }

  async advance(amount: number): Promise<void> {
    this.done += amount;
    // Work on SQLite and small files never waits, so no timer or message would get through.
    if (Date.now() - this.listened > LISTEN_MS) this.listened = await setImmediate(Date.now());
    this.watcher?.signal?.throwIfAborted();
  }

  async *counting(pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const piece of pieces) {
      await this.advance(piece.length);
      yield piece;
    }
  }
}
