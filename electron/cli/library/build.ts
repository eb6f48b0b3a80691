import { resolve } from 'node:path';
import { refuse } from '../../../shared/errors';
import { build as buildGame, buildsOf, reproduce, type Build } from '../../library/making/build/build';
import type { Outcome } from '../../library/making/maker';
import { answer, EXIT, say, type Common } from '../command';
import { inLibrary } from './here';

interface Options extends Common {
  output: string;
  platform?: string;
  reproduce?: string;
}

const progress = ({ order }: Outcome) => process.stderr.isTTY && say(`Processed ${order.source.asset.path}`);

export const build = (options: Options): Promise<void> =>
  inLibrary(async (library) => {
    const [top, earlier] = [resolve(options.output), options.reproduce];
    if (earlier !== undefined && !/^\d{1,9}$/.test(earlier)) refuse(`"${earlier}" is not the number of a build.`);
    const done = await (earlier
      ? reproduce(library, top, Number(earlier))
      : buildGame(library, top, options.platform, progress));
    for (const warning of done.warnings) say(`warning: ${warning}`);
    if (!earlier && !done.assets && !done.leftOut.length)
      say('No asset is ready for the game. "daedal library state" makes one so.');
    if (done.leftOut.length) process.exitCode = EXIT.finding;
    answer(options, { json: done, text: spell(done) });
  });

function spell({ build, platform, assets, written, removed, unchanged }: Build): string {
  const name = build ? `Build ${build}` : "A reader's build, which is not on record,";
  const files = `${written.length} written, ${removed.length} removed, ${unchanged} unchanged`;
  return `${name} for the platform ${platform} has ${assets} ${assets === 1 ? 'asset' : 'assets'}. Files: ${files}.`;
}

export const builds = (options: Common): Promise<void> =>
  inLibrary(async ({ db }) => {
    const all = await buildsOf(db);
    for (const { id, platform, revision, maker, time } of all) {
      const text = `Build ${id}, ${platform}, up to revision ${revision}: ${maker}, ${time.slice(0, 16).replace('T', ' ')} UTC`;
      answer(options, { json: { build: id, platform, revision, maker, time }, text });
    }
    if (!all.length) say('There is no build yet.');
  });
