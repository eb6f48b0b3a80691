import { json } from 'node:stream/consumers';
import { Refusal } from '../../../shared/errors';
import { statusWords } from '../../../shared/library/status';
import { isApproved } from '../../library/approved';
import { statsOf } from '../../library/working/stamps';
import { statusOf, statusOfFile } from '../../library/working/status';
import type { Survey } from '../../library/working/walk';
import { diskPath } from '../../library/working-folder';
import { answer, say, type Common } from '../command';
import { atDesk, folderHere, requireKnown } from './here';

/** A file that is named gets its line even when all is well. */
export async function status(
  paths: string[],
  options: Common & { ifApproved?: boolean; surveyed?: boolean },
): Promise<void> {
  if (options.ifApproved && !isApproved(folderHere())) {
    throw new Refusal('This working folder was not set up on this machine. "daedal library init" in it approves it.');
  }
  await atDesk(paths, async (desk, named) => {
    await requireKnown(desk, named);
    const files = named.filter((path) => path && statsOf(diskPath(desk.folder, path)));
    const folders = named.filter((path) => !files.includes(path));
    const survey = options.surveyed ? (json(process.stdin) as Promise<Survey | null>).catch(() => null) : undefined;
    const statuses = folders.length ? await statusOf(desk, folders, survey) : [];
    for (const file of files) statuses.push(await statusOfFile(desk, file));
    for (const each of statuses)
      answer(options, { json: each, text: `${each.path}: ${statusWords(each) || 'up to date'}` });
    if (!statuses.length) say('Everything is up to date, and nothing is checked out.');
  });
}
