import { resolve } from 'node:path';
import { UserError } from '../../shared/errors';
import { conflictWords } from '../../shared/merge/conflict';
import { renamingWords } from '../../shared/merge/prepare';
import { SIDES } from '../../shared/merge/trio';
import { mergeFiles, readVersion } from '../files/versions';
import { writeFiles } from '../files/write';
import { EXIT, forEachFile, say, type Common } from './command';

interface Options extends Common {
  output: string;
  prefer?: string;
}

/** Links are written as they stand, wherever the output goes: git moves it into place. */
export const merge = (base: string, ours: string, theirs: string, options: Options): Promise<void> =>
  forEachFile([ours], options, async () => {
    const { output, prefer } = options;
    const winner = SIDES.find((side) => side === (prefer ?? 'ours'));
    if (!winner) throw new UserError(`--prefer takes ours or theirs, not "${prefer}".`);
    const versions = {
      base: await readVersion(base),
      ours: await readVersion(ours),
      theirs: await readVersion(theirs),
    };
    const { pieces, conflicts, renamed } = await mergeFiles(versions, () => winner);
    await writeFiles(new Map([[resolve(output), pieces]]));
    for (const renaming of renamed) say(renamingWords(renaming));
    for (const { member, ...conflict } of conflicts)
      say(`Conflict${member ? ` in ${member}` : ''}: ${conflictWords(conflict)}`);
    if (conflicts.length)
      say(
        `The result has ${winner} at ${conflicts.length > 1 ? 'each conflict' : 'the conflict'}, and all other changes.`,
      );
    if (conflicts.length && !prefer) process.exitCode = EXIT.finding;
    return {
      json: {
        output,
        conflicts: conflicts.map((conflict) => ({ ...conflict, key: undefined, element: undefined })),
        renamed,
      },
      text: '',
    };
  });
