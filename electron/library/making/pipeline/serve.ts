import { existsSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { createInterface } from 'node:readline';
import { InputError, messageOf, UserError } from '../../../../shared/errors';
import { hasImageName } from '../../../../shared/formats/image-file';
import { keyOf } from '../../../../shared/library/paths';
import { extensionOf } from '../../../files/extension';
import { confineTo } from '../../../files/tree';
import { MODEL_EXTENSIONS } from '../asset-types';
import { checkedSteps } from '../steps';
import { copyOut, MachineFault, relink } from './files';
import { ANSWER_MARK, emptyResult, inputFile, inputsFolder, outputFile, thumbnailFile } from './job';
import type { Answer, Job, Result } from './job';

/** The pipeline's process. It answers each line of its input, and ends with that. */
export async function serve(): Promise<void> {
  for await (const line of createInterface({ input: process.stdin })) {
    const job = JSON.parse(line) as Job;
    const answer = await run(job).catch((error: unknown): Answer => {
      const isKnown = error instanceof UserError || error instanceof MachineFault;
      return { fault: isKnown ? error.message : `Daedal failed. ${(error as Error).stack ?? messageOf(error)}` };
    });
    // Messages name files as the library does.
    const scratch = JSON.stringify(inputsFolder(job) + sep).slice(1, -1);
    process.stdout.write(`\n${ANSWER_MARK}${JSON.stringify(answer).replaceAll(scratch, '')}\n`);
  }
}

async function run(given: Job): Promise<Result> {
  const job = { ...given, steps: given.steps && checkedSteps(given.kind, given.steps) };
  const [result, [subject]] = [emptyResult(), job.inputs];
  confineTo(inputsFolder(job));
  for (const { path, home, uses } of job.inputs) {
    const hasMoved = path !== home || uses.some(([named, meant]) => named !== meant);
    if (hasMoved) await relink(inputFile(job, home), path, home, targets(uses));
  }
  try {
    await examine(job, result);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const { reason = error.message, line } = error instanceof InputError ? error : {};
    const message = reason[0].toUpperCase() + reason.slice(1).replace(/\.?$/, '.');
    if (error instanceof InputError && !result.facts.diagnostics.length) {
      result.facts.diagnostics.push({ code: 'file/unreadable', severity: 'error', message, file: subject.home, line });
    }
    if (job.kind !== 'file') result.error = line ? `Line ${line}: ${message}` : message;
  }
  result.hasThumbnail = existsSync(thumbnailFile(job));
  if (result.error || !job.steps) return { ...result, files: [] };
  if (!result.files.length) result.files = [copyOut(job)];
  if (job.inputs.length > 1) {
    const built = targets(job.inputs.map(({ home, built }) => [home, built]));
    const links = await relink(outputFile(job, subject.built), subject.home, subject.built, built);
    result.links = links.filter((path) => path !== subject.built);
  }
  return result;
}

const targets = (pairs: [string, string][]) => new Map(pairs.map(([from, to]) => [keyOf(from), to]));

/** Inspects the subject, and runs its steps. A plain file that is a model or an image still gets its facts. */
async function examine(job: Job, result: Result): Promise<void> {
  const [{ home }] = job.inputs;
  if (job.kind === 'mesh' || (job.kind === 'file' && MODEL_EXTENSIONS.includes(extensionOf(home)))) {
    await (await import('./model')).processModel(job, result);
  } else if (job.kind === 'texture' || hasImageName(home)) {
    await (await import('./texture')).processTexture(job, readFileSync(inputFile(job, home)), result);
  }
}
