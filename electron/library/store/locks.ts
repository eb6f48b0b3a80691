import { Refusal } from '../../../shared/errors';
import { describeLock, mayActAs, type LibraryAsset, type Place } from '../../../shared/library/types';
import { inBatches, insertAll } from '../database/batches';
import type { Library, Writing } from '../library';
import { assetsById } from './catalog';
import { record } from './events';

const MOST_REASONS = 20;

/** Refuses with all the reasons, if there are any. */
export function refuseFor(reasons: (string | undefined)[]): void {
  const given = reasons.filter((reason) => reason !== undefined);
  const more = given.length > MOST_REASONS ? [`And ${given.length - MOST_REASONS} more.`] : [];
  if (given.length) throw new Refusal([...given.slice(0, MOST_REASONS), ...more].join('\n'));
}

/** Why an asset cannot be changed from this working folder. A lock is one folder's, so two copies never both have it. */
export function obstacleTo(asset: LibraryAsset, { user, role }: Writing, { folder }: Place): string | undefined {
  const { path, lock, state, released } = asset;
  if (lock && (lock.holder !== user || lock.folder !== folder)) return `${path} is ${describeLock(lock)}.`;
  if (state === 'final' && released === null && !mayActAs(role, 'lead')) {
    return `${path} is final. A lead can change it, or branch it for you.`;
  }
  return undefined;
}

/** Locks all of the assets or none, and gives them as they are under the lock. */
export function takeLocks(library: Library, ids: readonly number[], from: Place): Promise<LibraryAsset[]> {
  return library.write('artist', 'check out', async (writing) => {
    const assets = await assetsById(writing.db, ids);
    refuseFor(assets.map((asset) => (asset.hash ? obstacleTo(asset, writing, from) : `${asset.path} was deleted.`)));
    const lock = { holder: writing.user, folder: from.folder, place: from.place, since: writing.time };
    const rows = assets.filter((asset) => !asset.lock).map(({ id }) => ({ asset: id, ...lock }));
    await insertAll(writing.db, 'locks', rows);
    return assets.map((asset) => ({ ...asset, lock: asset.lock ?? lock }));
  });
}

export async function dropOwnLocks({ db, user }: Writing, ids: readonly number[]): Promise<void> {
  await inBatches(ids, (batch) =>
    db.deleteFrom('locks').where('holder', '=', user).where('asset', 'in', batch).execute(),
  );
}

/** Lets go of one's own locks, wherever they were taken: a dead machine must not keep them. */
export const releaseLocks = (library: Library, ids: readonly number[]): Promise<void> =>
  library.write('artist', 'release a lock', (writing) => dropOwnLocks(writing, ids));

/** Gives the assets that were locked, each with the lock that it had. */
export function breakLocks(library: Library, ids: readonly number[], reason: string): Promise<LibraryAsset[]> {
  return library.write('lead', 'break a lock', async (writing) => {
    const locked = (await assetsById(writing.db, ids)).filter(({ lock }) => lock);
    await record(
      writing,
      locked.map(({ id, lock }) => ({ kind: 'lock-broken', asset: id, detail: { ...lock, reason } })),
    );
    await inBatches(ids, (batch) => writing.db.deleteFrom('locks').where('asset', 'in', batch).execute());
    return locked;
  });
}
