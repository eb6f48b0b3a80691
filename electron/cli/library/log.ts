import { refuse } from '../../../shared/errors';
import { keyOf } from '../../../shared/library/paths';
import { firstFew } from '../../../shared/words';
import { assetsAt, assetsNamed } from '../../library/store/catalog';
import { logOf, type LoggedCheckIn, type LoggedEvent } from '../../library/store/log';
import { answer, type Common } from '../command';
import { atDesk } from './here';

const MOST_FILES = 20;

export const log = (paths: string[], options: Common & { limit?: string }): Promise<void> =>
  atDesk(paths, async ({ library: { db } }, named) => {
    const most = Number(options.limit ?? 2 ** 31 - 1);
    if (!Number.isInteger(most) || most < 1) refuse('--limit takes a whole number, from 1 up.');
    const files = await assetsAt(db, named);
    const folders = named.filter((path) => path && !files.has(keyOf(path)));
    const assets = named.includes('') ? undefined : [...files.values(), ...(await assetsNamed(db, folders))];
    for (const entry of await logOf(db, assets && [...new Set(assets.map(({ id }) => id))], most)) {
      answer(options, { json: entry, text: 'event' in entry ? spellEvent(entry) : spellCheckIn(entry) });
    }
  });

const when = (time: string) => `${time.slice(0, 16).replace('T', ' ')} UTC`;

function spellCheckIn({ revision, author, time, comment, files }: LoggedCheckIn): string {
  const lines = files.map(({ action, path }) => `${action.padEnd(10)}${path}`);
  return [`Revision ${revision}, ${author}, ${when(time)}: ${comment}`, ...firstFew(lines, MOST_FILES)].join('\n  ');
}

function spellEvent({ event, author, time, path, detail }: LoggedEvent): string {
  const details = Object.entries(detail).flatMap(([name, value]) =>
    name === 'folder' ? [] : `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return [`${author}, ${when(time)}: ${event.replaceAll('-', ' ')}${path ? `, ${path}` : ''}`, ...details].join('\n  ');
}
