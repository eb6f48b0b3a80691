import { resolve } from 'node:path';
import { refuse } from '../../../shared/errors';
import { backUp } from '../../library/admin/backup';
import { restore as restoreBackup } from '../../library/admin/restore';
import { verify as verifyLibrary } from '../../library/admin/verify';
import { approve } from '../../library/approved';
import { withoutPassword } from '../../library/database/connect';
import { addressOf, DEFAULT_DATABASE, initFolder, workingFolderOf } from '../../library/working-folder';
import { answer, EXIT, say, type Common } from '../command';
import { inLibraryAt } from './here';

const MOST_NAMES = 20;

interface Options extends Common {
  db?: string;
}

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

export const verify = (options: Options): Promise<void> =>
  inLibraryAt(options.db, async (library) => {
    const verified = await verifyLibrary(library);
    const { contents, size, flaws } = verified;
    const lines = flaws.map(({ problem, affects }) => {
      const more = affects.length > MOST_NAMES ? [`and ${affects.length - MOST_NAMES} more, which --json lists`] : [];
      return [problem, ...affects.slice(0, MOST_NAMES), ...more].join('\n  ');
    });
    const verdict = flaws.length ? 'The library is damaged' : 'The library is sound';
    const text = [...lines, `${verdict}. Contents checked: ${contents}, ${megabytes(size)}.`].join('\n');
    answer(options, { json: { ok: !flaws.length, ...verified }, text });
    if (flaws.length) process.exitCode = EXIT.finding;
  });

export const backup = (named: string | undefined, options: Options & { output?: string }): Promise<void> =>
  inLibraryAt(options.db, async (library) => {
    const file = named ?? options.output ?? refuse('Name the file to write: "daedal library backup FILE".');
    const done = await backUp(library, resolve(file));
    const text = `Backed up revision ${done.revision} to ${file}, ${megabytes(done.size)}.`;
    answer(options, { json: { file, ...done }, text });
    if (!done.damaged) return;
    say(
      'The library has damaged content, and so has this backup. Keep the older ones, and run "daedal library verify".',
    );
    process.exitCode = EXIT.finding;
  });

/** Without --db, it goes where this working folder's library was, or it makes this a working folder. */
export async function restore(file: string, options: Options): Promise<void> {
  const known = workingFolderOf('.');
  const address = options.db ? addressOf(options.db, '.') : (known?.address ?? resolve(DEFAULT_DATABASE));
  const done = await restoreBackup(file, address);
  if (!options.db && !known) {
    const { folder, library } = await initFolder('.', address);
    await library.close();
    await approve(folder).catch(() => {});
  }
  for (const note of done.notes) say(note);
  const database = withoutPassword(address);
  const next = options.db
    ? '"daedal library init --db" points a working folder at it.'
    : '"daedal library sync" gets its files.';
  answer(options, { json: { database, ...done }, text: `Restored revision ${done.revision} to ${database}. ${next}` });
}
