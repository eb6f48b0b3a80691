import { Refusal } from '../../../shared/errors';
import { Stale } from '../../library/store/commit';
import { add as addFiles, newFilesAt } from '../../library/working/add';
import { checkIn } from '../../library/working/checkin';
import { Gathering, type Gathered } from '../../library/working/gather';
import { answer, say, type Common } from '../command';
import { agreeToOutside } from '../outside';
import { atDesk } from './here';
import { reportCheckIn } from './report';

interface Options extends Common {
  message: string;
  yes?: boolean;
  process: boolean;
}

export const add = (sources: string[], options: Options & { to?: string; dryRun?: boolean }): Promise<void> =>
  atDesk([options.to ?? '.'], async (desk, [into]) => {
    if (!options.dryRun) {
      const done = await addFiles(desk, sources, {
        ...options,
        comment: options.message,
        into,
        agree: agreement(options),
      });
      return reportCheckIn(options, done, 'The library has all of that already.');
    }
    const { files, outside, notes } = await Gathering.of(desk, await newFilesAt(desk, sources, into));
    for (const note of notes) say(note);
    for (const file of files) {
      const { path, source } = file;
      const isOutside = outside.includes(file);
      answer(options, {
        json: { path, source, outside: isOutside },
        text: isOutside ? `${path}, from ${source}` : path,
      });
    }
  });

export const checkin = (paths: string[], options: Options & { keep?: boolean; take?: boolean }): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    const checkingIn = { ...options, comment: options.message, agree: agreement(options) };
    const done = await checkIn(desk, named, checkingIn).catch((error: unknown) => {
      const remedy = '"daedal library merge" brings those changes into yours, and "revert" gives yours up.';
      throw error instanceof Stale ? new Refusal(`${error.message}\n${remedy}`) : error;
    });
    reportCheckIn(options, done, 'Nothing has changed.');
  });

const agreement =
  ({ yes }: Options) =>
  (outside: Gathered[]): Promise<boolean> =>
    agreeToOutside(
      'the working folder',
      outside.map(({ source, path, namedBy }) => ({ source, remark: ` as ${path}, for ${namedBy?.path}` })),
      { yes, asksAboutArt: true },
    );
