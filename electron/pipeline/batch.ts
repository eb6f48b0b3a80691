import { once } from 'node:events';
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Worker } from 'node:worker_threads';
import { UserError } from '../../shared/errors';
import { hasColladaName } from '../../shared/formats/extensions';
import { groupBy } from '../../shared/group-by';
import { filesIn } from '../files/folders';
import { built } from '../app/paths';
import { failure, type Built, type Task } from './build';

export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

export function isUnder(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Each file with where its result goes: in place, to `output` if that names the one result, or else into that folder. */
export function planBatch(inputs: readonly string[], output?: string): Pick<Task, 'file' | 'output'>[] {
  const target = output === undefined ? undefined : resolve(output);
  const found = inputs
    .map((input) => resolve(input))
    .flatMap((input) =>
      isFolder(input)
        ? filesIn(input, hasColladaName, target).map((file) => ({ file, name: relative(input, file) }))
        : { file: input, name: basename(input) },
    );
  const files = [...new Map(found.map((each) => [each.file, each])).values()];
  if (target && hasColladaName(target) && !isFolder(target)) {
    if (files.length !== 1) throw new UserError(`One file cannot hold ${files.length} results. Give -o a folder.`);
    return [{ file: files[0].file, output: target }];
  }
  const plan = files.map(({ file, name }) => ({
    file,
    output: target ? join(target, hasColladaName(name) ? name : name.replace(/(\.\w+)?$/, '.dae')) : file,
  }));
  for (const [first, second] of groupBy(plan, (each) => each.output).values()) {
    if (second)
      throw new UserError(
        `${first.file} and ${second.file} would both be written to ${first.output}. Give their folder, ${dirname(dirname(first.file))}, instead.`,
      );
  }
  return plan;
}

/** Builds on all cores, the largest files first. A file that ends its thread fails alone. After an abort, no more are begun. */
export async function runBatch(
  tasks: readonly Task[],
  onBuilt: (built: Built) => void,
  signal?: AbortSignal,
): Promise<void> {
  const sizes = new Map(tasks.map((task) => [task, statSync(task.file, { throwIfNoEntry: false })?.size ?? 0]));
  const waiting = tasks.toSorted((a, b) => (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0));
  async function work(): Promise<void> {
    let worker: Worker | undefined;
    for (let task = waiting.pop(); task && !signal?.aborted; task = waiting.pop()) {
      worker ??= new Worker(built('main/pipeline-worker.cjs'));
      worker.postMessage(task);
      const answer: Built | undefined = await once(worker, 'message').then(
        ([message]) => message,
        (error) => void onBuilt(failure(task, error)),
      );
      if (answer) onBuilt(answer);
      else worker = undefined;
    }
    await worker?.terminate();
  }
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), tasks.length) }, work));
}
