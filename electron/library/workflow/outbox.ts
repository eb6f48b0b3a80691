import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../shared/errors';
import { fileNameOf } from '../../../shared/library/paths';
import { mayActAs } from '../../../shared/library/types';
import type { Database } from '../database/tables';
import type { Library } from '../library';
import { readSetting } from '../store/settings';
import { MAIL, NO_PASSWORD, transportTo } from './mail-server';

const MINUTE_MS = 60_000;
/** How long a client has a mail to itself. It is far longer than sending takes, and ends only if that client died. */
const CLAIM_MS = 15 * MINUTE_MS;
const LONGEST_PAUSE_MS = 60 * MINUTE_MS;
const LOOK_MS = 15_000;
const MOST_LINES = 200;

/** One mail: all that one change of state has to tell one person. */
interface Letter {
  person: string;
  email: string;
  time: string;
}

export interface Delivery {
  sent: number;
  /** Why the others stay in the outbox. */
  failures: string[];
}

const later = (ms: number) => new Date(Date.now() + ms).toISOString();

const selectWaiting = (db: Database) =>
  db
    .selectFrom('outbox')
    .innerJoin('notices', 'notices.id', 'outbox.notice')
    .innerJoin('people', 'people.name', 'notices.person')
    .where('sent', 'is', null)
    .where('email', 'is not', null);

/** A claimed row has attempts and no error. A first attempt waits for no clock, as the clients' may differ. */
const selectDue = (db: Database, isEager: boolean) =>
  selectWaiting(db).where(({ or, eb }) =>
    or([eb('attempts', '=', 0), eb('due', '<=', later(0)), ...(isEager ? [eb('error', 'is not', null)] : [])]),
  );

/** The mails that have not gone yet. */
export const waitingMail = (db: Database) =>
  selectWaiting(db)
    .select(['person', 'email', 'time'])
    .select(({ fn }) => [fn.max('attempts').as('attempts'), fn.max('due').as('due'), fn.max('error').as('error')])
    .groupBy(['person', 'email', 'time'])
    .orderBy('time')
    .orderBy('person')
    .execute();

/** Whether `sendDue` has work for this client. */
export const isMailDue = async ({ db, role }: Library): Promise<boolean> =>
  mayActAs(role, 'artist') &&
  Boolean(await selectDue(db, false).select('notice').limit(1).executeTakeFirst()) &&
  Boolean(await readSetting(db, MAIL));

/**
 * Sends the mail that is due. Any number of clients may call it at once, and no fault of the mail server makes it
 * throw. An `eager` call also retries what would wait some more.
 */
export async function sendDue(library: Library, how?: 'eager'): Promise<Delivery> {
  const [{ db }, delivery] = [library, { sent: 0, failures: [] } as Delivery];
  if (!mayActAs(library.role, 'artist')) return delivery;
  const due = selectDue(db, Boolean(how)).select(['person', 'email', 'time']).distinct().orderBy('time');
  const letters = await due.$castTo<Letter>().execute();
  const server = letters.length ? await readSetting(db, MAIL) : null;
  if (!server) return delivery;
  const transport = await transportTo(server);
  if (!transport) return { sent: 0, failures: [`This machine has no password for ${server.server}. ${NO_PASSWORD}`] };
  // Once the server itself has failed, the other mails do not each wait for it.
  let outage: string | undefined;
  for (const letter of letters) {
    const notices = await claim(library, letter, Boolean(how));
    if (!notices.length) continue;
    const messageId = `<${notices[0].id}.${Date.parse(letter.time)}.${library.id}@${server.from.split('@')[1]}>`;
    const mail = { from: server.from, to: letter.email, messageId, ...wordsFor(notices) };
    const error =
      outage ??
      (await transport.sendMail({ ...mail, headers: { 'Auto-Submitted': 'auto-generated' } }).then(
        () => undefined,
        (error: Error & { code?: string }) => {
          if (error.code !== 'EENVELOPE' && error.code !== 'EMESSAGE') outage = messageOf(error);
          return messageOf(error);
        },
      ));
    const pause = Math.min(MINUTE_MS * 2 ** notices[0].attempts, LONGEST_PAUSE_MS);
    const outcome = error === undefined ? { sent: later(0) } : { error, due: later(pause) };
    await library.write('artist', 'send mail', ({ db }) => updateRowsOf(db, letter).set(outcome).execute());
    if (error === undefined) delivery.sent++;
    else delivery.failures.push(`The mail to ${letter.email} waits: ${error}`);
  }
  return delivery;
}

/** For a process that stays: sends what comes due until the signal. A failure that persists is told once. */
export async function keepSending(library: Library, signal: AbortSignal, tell: (failure: string) => void) {
  let told: string[] = [];
  do {
    const { failures } = await sendDue(library).catch((error: unknown) => ({ failures: [messageOf(error)] }));
    for (const failure of failures) if (!told.includes(failure)) tell(failure);
    told = failures;
  } while (await sleep(LOOK_MS, true, { signal }).catch(() => false));
}

const updateRowsOf = (db: Database, { person, time }: Letter) =>
  db
    .updateTable('outbox')
    .where('sent', 'is', null)
    .where('notice', 'in', db.selectFrom('notices').select('id').where('person', '=', person).where('time', '=', time));

/** Writes take turns, so of several clients one gets the notices, and the others get none. */
const claim = (library: Library, letter: Letter, isEager: boolean) =>
  library.write('artist', 'send mail', async ({ db }) => {
    const notices = await selectDue(db, isEager)
      .leftJoin('assets', 'assets.id', 'notices.asset')
      .select(['notices.id', 'text', 'path', 'attempts'])
      .where('person', '=', letter.person)
      .where('time', '=', letter.time)
      .orderBy('notices.id')
      .execute();
    if (!notices.length) return [];
    await updateRowsOf(db, letter)
      .set({ attempts: notices[0].attempts + 1, due: later(CLAIM_MS), error: null })
      .execute();
    return notices;
  });

function wordsFor(notices: { text: string; path: string | null }[]) {
  const [first, others] = [fileNameOf(notices[0].path ?? ''), notices.length - 1];
  const lines = notices.slice(0, MOST_LINES).map(({ text }) => text);
  if (notices.length > MOST_LINES) lines.push(`And ${notices.length - MOST_LINES} more.`);
  return {
    subject: `Ready for game: ${first}${others ? ` and ${others} more` : ''}`,
    text: `${lines.join('\n')}\n\nYou subscribed to this in the asset library.\n"daedal library unsubscribe" ends that.\n`,
  };
}
