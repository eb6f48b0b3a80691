import { insertAll, nextId } from '../database/batches';
import type { Writing } from '../library';

export interface Happening {
  kind: string;
  asset: number | null;
  detail: object;
}

/** Puts on record what is no check-in, such as a broken lock or a new state. */
export async function record({ db, user, time }: Writing, happenings: readonly Happening[]): Promise<void> {
  const first = await nextId(db, 'events');
  const rows = happenings.map(({ detail, ...each }, at) => ({
    ...each,
    id: first + at,
    time,
    actor: user,
    detail: JSON.stringify(detail),
  }));
  await insertAll(db, 'events', rows);
}
