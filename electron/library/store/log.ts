import { groupBy } from '../../../shared/group-by';
import type { HistoryEntry } from '../../../shared/library/types';
import { inBatches } from '../database/batches';
import type { Database } from '../database/tables';
import { historyFrom, selectHistory } from './history';

export interface LoggedCheckIn extends Pick<HistoryEntry, 'revision' | 'author' | 'place' | 'time' | 'comment'> {
  files: Pick<HistoryEntry, 'path' | 'action' | 'size' | 'hash'>[];
}

/** Something on record that is no check-in, such as a broken lock. */
export interface LoggedEvent {
  event: string;
  author: string;
  time: string;
  path: string | null;
  detail: Record<string, unknown>;
}

/** Newest first: what happened to these assets, or to all. */
export async function logOf(db: Database, assets: readonly number[] | undefined, most: number) {
  const checkIns = db.selectFrom('revisions').select('revision').distinct().orderBy('revision', 'desc').limit(most);
  const events = db
    .selectFrom('events')
    .leftJoin('assets', 'assets.id', 'events.asset')
    .select(['kind as event', 'actor as author', 'time', 'path', 'detail'])
    .orderBy('events.id', 'desc')
    .limit(most);
  const entries = assets
    ? await inBatches(assets, (ids) =>
        historyFrom(
          selectHistory(db)
            .where('revisions.asset', 'in', ids)
            .where('revisions.revision', 'in', checkIns.where('asset', 'in', ids)),
        ),
      )
    : await historyFrom(selectHistory(db).where('revisions.revision', 'in', checkIns));
  const happened = await (assets
    ? inBatches(assets, (ids) => events.where('asset', 'in', ids).execute())
    : events.execute());
  const grouped = [...groupBy(entries, ({ revision }) => revision).values()].map((files): LoggedCheckIn => {
    const [{ revision, author, place, time, comment }] = files;
    return {
      revision,
      author,
      place,
      time,
      comment,
      files: files.map(({ path, action, size, hash }) => ({ path, action, size, hash })),
    };
  });
  const others = happened.map((each): LoggedEvent => ({
    ...each,
    detail: JSON.parse(each.detail) as LoggedEvent['detail'],
  }));
  return interleaved(
    grouped.sort((a, b) => b.revision - a.revision),
    others,
  ).slice(0, most);
}

/** Check-ins keep the order of their numbers, whatever their authors' clocks said. */
function interleaved(checkIns: LoggedCheckIn[], events: LoggedEvent[]): (LoggedCheckIn | LoggedEvent)[] {
  events.sort((a, b) => b.time.localeCompare(a.time));
  const since = (time: string) => events.splice(0, events.findLastIndex((event) => event.time >= time) + 1);
  return [...checkIns.flatMap((checkIn) => [...since(checkIn.time), checkIn]), ...events];
}
