import { setTimeout as sleep } from 'node:timers/promises';
import { batchesOf, nextId } from '../database/batches';
import { explained } from '../database/failures';
import type { Library } from '../library';
import { backlogOf, catchUp, standingsOf, type Wish } from './backlog';
import { withMaker, type Maker, type Outcome } from './maker';
import type { Queue } from './queue';

const IDLE_MS = 500;
const AWAY_MS = 5000;
/** Jobs are small enough to share out, and large enough that the queue is not the work. */
const JOBS = { wanted: 50, mostAssets: 100 };

export interface Reprocessing extends Pick<Wish, 'assets' | 'platform'> {
  /** Also what is up to date. */
  force?: boolean;
  /** False leaves the jobs to the workers, on PostgreSQL. */
  wait?: boolean;
  /** Hears of what this process makes. */
  onOutcome?: (outcome: Outcome) => void;
}

export interface Reprocessed {
  /** How many assets were out of date. */
  assets: number;
  isQueued: boolean;
  /** Among all that were asked for, also those that were broken before. */
  broken: { path: string; revision: number; platform: string; error: string }[];
}

/** Remakes what is out of date. On PostgreSQL it shares the work with any workers, and needs none. */
export async function reprocess(
  library: Library,
  { force, wait = true, onOutcome, ...scope }: Reprocessing,
): Promise<Reprocessed> {
  library.require('artist', 'reprocess');
  const { db, engine } = library;
  const wish: Wish = { ...scope, firstProduct: force ? await nextId(db, 'products') : undefined };
  const due = [...new Set((await backlogOf(db, wish)).map(({ order }) => order.source.asset.id))];
  const size = Math.min(JOBS.mostAssets, Math.ceil(due.length / JOBS.wanted));
  const jobs = [...batchesOf(due, size)].map((assets) => ({ ...wish, assets }));
  if (engine === 'postgres' && !wait) {
    await withQueue(library, (queue) => queue.send(jobs));
    return { assets: due.length, isQueued: true, broken: [] };
  }
  const outcomes = await withMaker(library, async (maker) => {
    if (engine === 'postgres' && due.length) {
      await withQueue(library, async (queue) => {
        await queue.send(jobs);
        await takeJobs(library, queue, maker, { untilIdle: true, onOutcome });
      });
    }
    // On PostgreSQL, this is what the workers could not do.
    return catchUp(db, maker, { ...wish, assets: due }, onOutcome);
  });
  const stored = (await standingsOf(db, wish)).map(({ order, found }) => ({ order, error: found?.error }));
  const broken = [...stored, ...outcomes.filter(({ isFault }) => isFault)].flatMap(
    ({ order: { source, platform }, error }) =>
      error ? { path: source.asset.path, revision: source.revision, platform, error } : [],
  );
  return { assets: due.length, isQueued: false, broken };
}

export interface Working {
  /** It ends once nothing is left to do. */
  untilIdle?: boolean;
  /** It ends after the job in hand. */
  signal?: AbortSignal;
  onOutcome?: (outcome: Outcome) => void;
  /** Hears of a failure that it outlasts. */
  onTrouble?: (error: unknown) => void;
}

/** Takes the queue's jobs. SQLite has no queue, so there it keeps the whole library up to date as that changes. */
export function work(library: Library, working: Working): Promise<void> {
  library.require('artist', 'work on jobs');
  return withMaker(library, (maker) =>
    library.engine === 'postgres'
      ? withQueue(library, (queue) => takeJobs(library, queue, maker, working))
      : followChanges(library, maker, working),
  );
}

async function withQueue(library: Library, use: (queue: Queue) => Promise<void>): Promise<void> {
  const queue = await (await import('./queue')).Queue.open(library);
  await use(queue).finally(() => queue.close());
}

const takeJobs = ({ db }: Library, queue: Queue, maker: Maker, working: Working) =>
  repeat(working, async () => {
    if (await queue.work((wish) => catchUp(db, maker, wish, working.onOutcome))) return 'worked';
    return (await queue.isBusy()) ? 'waiting' : 'idle';
  });

function followChanges(library: Library, maker: Maker, working: Working): Promise<void> {
  let seen: number | undefined;
  return repeat(working, async () => {
    const tick = await library.tick();
    if (tick === seen) return 'idle';
    await catchUp(library.db, maker, {}, working.onOutcome);
    seen = tick;
    return 'worked';
  });
}

async function repeat({ untilIdle, signal, onTrouble }: Working, round: () => Promise<'worked' | 'waiting' | 'idle'>) {
  const rest = (ms: number) => sleep(ms, undefined, { signal }).catch(() => {});
  while (!signal?.aborted) {
    try {
      const state = await round();
      if (state === 'idle' && untilIdle) return;
      if (state !== 'worked') await rest(IDLE_MS);
    } catch (error) {
      if (untilIdle) throw error;
      onTrouble?.(explained(error));
      await rest(AWAY_MS);
    }
  }
}
