import { createInterface } from 'node:readline/promises';
import { Refusal } from '../../shared/errors';
import { isArt } from '../references/outside';
import { say } from './command';

export interface Outsider {
  /** Its real path. */
  source: string;
  /** What to say of it after that. */
  remark?: string;
}

export interface Agreement {
  yes?: boolean;
  /** At a terminal it asks about images, models and shaders too. */
  asksAboutArt?: boolean;
}

/** Shows what would be taken from outside `folder`, in words. A script that has not said --yes gets only what is named like art. */
export async function agreeToOutside(folder: string, outside: Outsider[], agreement: Agreement): Promise<boolean> {
  if (!outside.length) return true;
  say(
    [`From outside ${folder}, this takes:`, ...outside.map(({ source, remark = '' }) => source + remark)].join('\n  '),
  );
  const { isTTY } = process.stdin;
  if (agreement.yes || (outside.every(({ source }) => isArt(source)) && !(isTTY && agreement.asksAboutArt)))
    return true;
  if (!isTTY) throw new Refusal('Not all of those are images, models or shaders. Add --yes to agree.');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return /^y/i.test(await terminal.question('Take them? [y/N] ').finally(() => terminal.close()));
}

/** For a command that collects what one file needs. */
export async function insistOnAgreement(paths: string[], agreement: Agreement): Promise<void> {
  const outside = paths.map((source) => ({ source }));
  if (!(await agreeToOutside("the file's folder", outside, agreement))) throw new Refusal('Nothing was written.');
}
