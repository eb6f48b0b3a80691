import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { isAmong, RECORDS } from '../../../shared/library/paths';
import { STATE_WORDS, type Notice } from '../../../shared/library/workflow';
import { writeFiles } from '../../files/write';
import { inBatches, insertAll, nextId } from '../database/batches';
import type { Writing } from '../library';
import type { Desk, WorkingFolder } from '../working-folder';
import { subscriptionsIn } from './subscriptions';

/** Tells the subscribers of those assets that are ready for the first time, and queues their mail. */
export async function announce({ db, user, time, tick }: Writing, ids: readonly number[]): Promise<void> {
  const assets = await inBatches(ids, (batch) =>
    db
      .updateTable('assets')
      .set({ announced: 1, tick })
      .where('id', 'in', batch)
      .where('announced', '=', 0)
      .returning(['id', 'path', 'state'])
      .execute(),
  );
  const subscriptions = await subscriptionsIn(db);
  let next = await nextId(db, 'notices');
  const notices = assets.flatMap(({ id, path, state }) => {
    const people = new Set(subscriptions.filter((each) => isAmong(path, [each.path])).map(({ person }) => person));
    const text = `${user} made ${path} ${STATE_WORDS[state]}.`;
    return [...people].map((person) => ({ id: next++, person, asset: id, time, text }));
  });
  await insertAll(db, 'notices', notices);
  const addressed = await db.selectFrom('people').select('name').where('email', 'is not', null).execute();
  const mailed = notices.filter(({ person }) => addressed.some(({ name }) => name === person));
  await insertAll(
    db,
    'outbox',
    mailed.map(({ id }) => ({ notice: id, attempts: 0, due: time })),
  );
}

/** A reader writes nothing to the library, so the newest notice that was seen is kept in the working folder. */
const seenFile = ({ root }: WorkingFolder) => join(root, RECORDS, 'notices.json');
const seenRecord = v.fallback(
  v.pipe(v.string(), v.parseJson(), v.object({ version: v.literal(1), id: v.number(), time: v.string() })),
  { version: 1, id: 0, time: '' },
);

/** This person's, newest first. */
export async function noticesFor({ library, folder }: Desk, most = 200): Promise<Notice[]> {
  const seen = v.parse(seenRecord, await readFile(seenFile(folder), 'utf8').catch(() => ''));
  const rows = await library.db
    .selectFrom('notices')
    .leftJoin('assets', 'assets.id', 'notices.asset')
    .select(['notices.id', 'asset', 'path', 'time', 'text'])
    .where('person', '=', library.user)
    .orderBy('notices.id', 'desc')
    .limit(most)
    .execute();
  // A restored library gives out some ids again, and then only the time tells.
  const isSameHistory = rows.some(({ id, time }) => id === seen.id && time === seen.time);
  return rows.map((row) => ({ ...row, isSeen: row.id <= seen.id && (isSameHistory || row.time <= seen.time) }));
}

/** This notice has been seen, and all before it. */
export const markSeen = (folder: WorkingFolder, { id, time }: Pick<Notice, 'id' | 'time'>): Promise<void> =>
  writeFiles(new Map([[seenFile(folder), [Buffer.from(`${JSON.stringify({ version: 1, id, time })}\n`)]]]));
