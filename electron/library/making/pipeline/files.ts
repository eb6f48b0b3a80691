import { constants, copyFileSync, mkdirSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import { PNG } from 'pngjs';
import { percentDecode } from '../../../../shared/collada/uri';
import { messageOf } from '../../../../shared/errors';
import type { Pixels } from '../../../../shared/formats/write/subject';
import { keyOf } from '../../../../shared/library/paths';
import { FileTree } from '../../../files/tree';
import { contentWith, linksOf, respellings, type Link } from '../../links';
import type { Pieces } from '../../store/chunker';
import { writeOut } from '../../working/disk';
import { isGltf } from '../orders';
import { declareBasis } from './gltf-basis';
import { inputFile, outputFile, thumbnailFile, type Job } from './job';

/** Something that another machine, or another try, may not meet. It does not make a revision broken. */
export class MachineFault extends Error {}

export const machineFault = (error: unknown): never => {
  throw new MachineFault(messageOf(error));
};

export const write = (file: string, pieces: Pieces): Promise<unknown> => writeOut(file, pieces).catch(machineFault);

export function writeThumbnail(job: Job, { width, height, rgba }: Pixels): Promise<unknown> {
  const picture = Object.assign(new PNG(), { width, height, data: Buffer.from(rgba) });
  return write(thumbnailFile(job), [PNG.sync.write(picture, { filterType: 4, deflateLevel: 6, deflateStrategy: 1 })]);
}

/** For a subject that no step changes. */
export function copyOut(job: Job): string {
  const [{ home, built }] = job.inputs;
  mkdirSync(dirname(outputFile(job, built)), { recursive: true });
  copyFileSync(inputFile(job, home), outputFile(job, built), constants.COPYFILE_FICLONE);
  return built;
}

/**
 * Mends a file that was written for the path `from`, and is to be at `to`. `targets` has, by the key of each path that
 * it may name, the path to name instead. Gives those that it names.
 */
export async function relink(file: string, from: string, to: string, targets: Map<string, string>): Promise<string[]> {
  const led = (await linksOf(new FileTree(), file)).flatMap((link): [Link, string][] => {
    const spellings = [percentDecode(link.written), link.written].map((each) => each.replaceAll('\\', '/'));
    const target = spellings.map((each) => targets.get(keyOf(posix.join(posix.dirname(from), each)))).find(Boolean);
    return target ? [[link, target]] : [];
  });
  const rooted = (path: string) => resolve('/', path);
  const uris = respellings(
    rooted(to),
    led.map(([link, target]) => [link, rooted(target)]),
  );
  if (uris.size) await write(file, await contentWith(file, uris));
  if (uris.size && isGltf(file)) await write(file, declareBasis(file));
  return [...new Set(led.map(([, target]) => target))];
}
