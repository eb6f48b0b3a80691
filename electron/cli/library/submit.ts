import { relative } from 'node:path';
import { messageOf, Refusal } from '../../../shared/errors';
import { inList } from '../../../shared/ownership/question';
import { Stale } from '../../library/store/commit';
import { add as addFiles, newFilesAt } from '../../library/working/add';
import { checkIn } from '../../library/working/checkin';
import { RecordsDropped } from '../../library/working/gate';
import { Gathering, type Gathered } from '../../library/working/gather';
import { statusOf } from '../../library/working/status';
import { diskPath, type Desk } from '../../library/working-folder';
import { answer, quoted, say, type Common } from '../command';
import { agreeToOutside } from '../outside';
import { atDesk } from './here';
import { reportCheckIn } from './report';
import { terminal } from './terminal';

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
        watcher: terminal,
      });
      return reportCheckIn(options, done, 'There is nothing new to add.');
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
    const checkingIn = { ...options, comment: options.message, agree: agreement(options), watcher: terminal };
    const done = await checkIn(desk, named, checkingIn).catch((error: unknown) => {
      const remedies = remediesFor(desk, error);
      throw remedies.length ? new Refusal([messageOf(error), ...remedies].join('\n')) : error;
    });
    if (!done.revision) done.notes.push(...(await passedOver(desk, named)));
    reportCheckIn(options, done, 'Nothing to check in.');
  });

function remediesFor({ folder }: Desk, error: unknown): string[] {
  if (error instanceof Stale)
    return ['"daedal library merge" brings those changes into yours, and "revert" gives yours up.'];
  if (!(error instanceof RecordsDropped)) return [];
  const files = error.losses.flatMap(({ path, isOverwritten }) =>
    isOverwritten ? quoted(relative('.', diskPath(folder, path))) : [],
  );
  return [
    ...files.map(
      (file) => `If that is a new export, this takes it in and keeps them: daedal update ${file} --from ${file}`,
    ),
    'To drop them on purpose, check in with --take.',
  ];
}

const REMEDIES = {
  new: 'Not in the library, until "daedal library add" puts them in',
  missing: 'Missing here, until "daedal library sync" brings them back or "delete" deletes them',
};

/** Whoever has made or removed a file may expect a check-in to take that. */
async function passedOver(desk: Desk, paths: string[]): Promise<string[]> {
  const statuses = await statusOf(desk, paths);
  return Object.entries(REMEDIES).flatMap(([kind, remedy]) => {
    const files = statuses.filter(({ local }) => local === kind).map(({ path }) => path);
    return files.length ? `${remedy}: ${inList(files)}.` : [];
  });
}

const agreement =
  ({ yes }: Options) =>
  (outside: Gathered[]): Promise<boolean> =>
    agreeToOutside(
      'the working folder',
      outside.map(({ source, path, namedBy }) => ({ source, remark: ` as ${path}, for ${namedBy?.path}` })),
      { yes, asksAboutArt: true },
    );
