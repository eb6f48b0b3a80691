import { resolve } from 'node:path';
import { filesOutside } from '../references/outside';
import { packageOf, writePackage } from '../references/pack';
import { missingIn, openFile } from '../workspace/loader';
import { Workspace } from '../workspace/workspace';
import { forEachFile, say, type Common } from './command';
import { insistOnAgreement } from './outside';

export const pack = (
  file: string,
  options: Common & { output: string; yes?: boolean; dryRun?: boolean },
): Promise<void> =>
  forEachFile([file], options, async () => {
    const { output } = options;
    const opened = await openFile(resolve(file));
    if (opened.dagor) await new Workspace(opened).leaveDagor();
    const packed = await packageOf(opened, resolve(output));
    const outside = filesOutside(opened);
    await insistOnAgreement(outside, { yes: options.yes || options.dryRun });
    if (!options.dryRun) await writePackage(packed);
    const [{ members }, missing] = [packed, missingIn(opened)];
    for (const written of missing) say(`"${written}" was not found, so it is not packed.`);
    return {
      json: { output, files: members, missing, outside },
      text: [output, ...members.map((name) => `  ${name}`)].join('\n'),
    };
  });
