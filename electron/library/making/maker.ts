import { availableParallelism } from 'node:os';
import { version } from '../../../package.json';
import { hasImageName } from '../../../shared/formats/image-file';
import type { BuiltFile, Facts } from '../../../shared/library/making';
import { mayActAs } from '../../../shared/library/types';
import { extensionOf } from '../../files/extension';
import type { Library } from '../library';
import type { Pieces } from '../store/chunker';
import { Damaged } from '../store/download';
import { Upload } from '../store/upload';
import { piecesOf } from '../working/disk';
import { MODEL_EXTENSIONS } from './asset-types';
import { keepFindings, type Findings } from './facts';
import type { Order } from './orders';
import { emptyResult, outputFile, thumbnailFile, type Answer } from './pipeline/job';
import { PipelineProcess } from './pipeline/process';
import { keepProducts, type Made } from './products';
import { Scratch } from './scratch';
import type { Standing } from './survey';

/** How an order turned out. */
export interface Outcome extends Pick<Made, 'files' | 'links' | 'notes' | 'error'> {
  order: Order;
  /** The error is the machine's, not the revision's. Nothing was stored, so the next run tries again. */
  isFault?: boolean;
  /** What was found, if the revision was inspected just now. */
  facts?: Facts;
}

const MOST_PROCESSES = 8;
const JOBS_WORTH_A_PROCESS = 4;
/** Larger sources take turns, so that their memory does not add up. */
const LARGE_BYTES = 100 << 20;
const BATCH = { most: 500, ms: 3000 };

/** One process, with what it has made and the library does not have yet. */
interface Lane {
  process: PipelineProcess;
  upload?: Upload;
  products: Made[];
  findings: Findings[];
  since: number;
  signal?: AbortSignal;
}

const isPlain = ({ kind, inputs }: Order) =>
  kind === 'file' &&
  inputs.length === 1 &&
  !hasImageName(inputs[0].home) &&
  !MODEL_EXTENSIONS.includes(extensionOf(inputs[0].home));

/** Makes what the library lacks of orders, and stores it. What a reader makes lasts until `close`. */
export class Maker {
  private readonly scratch: Scratch;
  private readonly processes: PipelineProcess[] = [];
  private readonly mayStore: boolean;

  constructor(private readonly library: Library) {
    this.scratch = new Scratch(library.db);
    this.mayStore = mayActAs(library.role, 'artist');
  }

  /** One call at a time. The outcomes are in the order of the standings. What is made before a stop is kept. */
  async make(
    standings: readonly Standing[],
    onOutcome?: (outcome: Outcome) => void,
    signal?: AbortSignal,
  ): Promise<Outcome[]> {
    const outcomes = new Map<Standing, Outcome>();
    const isLarge = ({ order }: Standing) => order.source.size > LARGE_BYTES;
    const [large, small] = [standings.filter(isLarge), standings.filter((each) => !isLarge(each)).reverse()];
    const jobs = standings.filter((each) => this.needsJob(each) && !isPlain(each.order)).length;
    const length = Math.min(availableParallelism(), MOST_PROCESSES, Math.ceil(jobs / JOBS_WORTH_A_PROCESS) || 1);
    const work = async (at: number) => {
      const process = (this.processes[at] ??= new PipelineProcess());
      const upload = this.mayStore ? new Upload(this.library) : undefined;
      const lane: Lane = { process, upload, products: [], findings: [], since: Date.now(), signal };
      const next = () => (at ? undefined : large.pop()) ?? small.pop();
      for (let standing = next(); standing; standing = next()) {
        const outcome = await this.settle(standing, lane);
        outcomes.set(standing, outcome);
        if (this.needsJob(standing)) onOutcome?.(outcome);
        if (lane.products.length >= BATCH.most || Date.now() - lane.since > BATCH.ms) await this.store(lane);
      }
      await this.store(lane);
    };
    const dropRest = () => (large.length = small.length = 0);
    const stopAll = (error: unknown) => (dropRest(), Promise.reject(error));
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => (dropRest(), this.processes.forEach((process) => process.stop())));
    const ended = await Promise.allSettled(Array.from({ length }, (_, at) => work(at).catch(stopAll)));
    for (const each of ended) if (each.status === 'rejected') throw each.reason;
    signal?.throwIfAborted();
    return standings.map((each) => outcomes.get(each)!);
  }

  /** Of a file that an outcome lists. */
  content(hash: string): Pieces {
    return this.scratch.content(hash);
  }

  close(): void {
    for (const process of this.processes) process.stop();
    this.scratch.close();
  }

  private needsJob({ found, needsFacts }: Standing): boolean {
    return !found || (needsFacts && this.mayStore);
  }

  private async settle(standing: Standing, lane: Lane): Promise<Outcome> {
    const { order, found, needsRecord, hasFacts } = standing;
    const { source, platform, recipe, steps, inputs } = order;
    const ran = this.needsJob(standing) ? await this.run(standing, lane) : undefined;
    if (ran && 'fault' in ran) return { order, files: [], links: [], notes: [], error: ran.fault, isFault: true };
    const made = found ?? { ...ran!, versions: { daedal: version, ...ran!.versions } };
    const { links, notes, error, versions } = made;
    const files = made.files.map((file, at) => (at ? file : { ...file, path: inputs[0].built }));
    const revision = { asset: source.asset.id, revision: source.revision };
    if (!found || needsRecord)
      lane.products.push({ ...revision, platform, recipe, steps, versions, files, links, notes, error });
    if (ran && (order.isLatest || !hasFacts)) lane.findings.push({ ...revision, facts: ran.facts, terms: ran.terms });
    return { order, files, links, notes, error, facts: ran?.facts };
  }

  private async run({ order, found }: Standing, { process, upload, signal }: Lane) {
    const { source, inputs, kind } = order;
    if (isPlain(order)) {
      const [{ facts, ...rest }, { hash, size }] = [emptyResult(), source];
      return { ...rest, facts: { ...facts, thumbnail: null }, files: [{ path: inputs[0].built, hash, size }] };
    }
    let folder: string;
    try {
      folder = await this.scratch.stage(inputs);
    } catch (error) {
      if (error instanceof Damaged) return { fault: error.message };
      throw error;
    }
    try {
      signal?.throwIfAborted();
      const answer: Answer = await process.run({ folder, inputs, kind, steps: found ? undefined : order.steps });
      if ('fault' in answer) return answer;
      const keep = (file: string) => upload?.add(piecesOf(file)) ?? this.scratch.hold(file);
      const files: BuiltFile[] = [];
      for (const path of answer.files) files.push({ path, ...(await keep(outputFile({ folder }, path))) });
      const thumbnail = answer.hasThumbnail && upload ? (await keep(thumbnailFile({ folder }))).hash : null;
      return { ...answer, facts: { ...answer.facts, thumbnail }, files };
    } finally {
      this.scratch.clear(folder);
    }
  }

  /** Content first, then all rows in one write, so a kill leaves no product without its files. */
  private async store(lane: Lane): Promise<void> {
    const [products, findings] = [lane.products.splice(0), lane.findings.splice(0)];
    if (lane.upload && (products.length || findings.length)) {
      await lane.upload.flush();
      await this.library.write('artist', 'store an in-game version', async (writing) => {
        await keepProducts(writing, products);
        await keepFindings(writing, findings);
      });
    }
    lane.since = Date.now();
  }
}

export async function withMaker<T>(library: Library, work: (maker: Maker) => Promise<T>): Promise<T> {
  const maker = new Maker(library);
  try {
    return await work(maker);
  } finally {
    maker.close();
  }
}
