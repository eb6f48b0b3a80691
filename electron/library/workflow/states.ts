import { describeLock, mayActAs, type LibraryAsset, type State } from '../../../shared/library/types';
import { inBatches } from '../database/batches';
import type { Library, Writing } from '../library';
import { assetsById } from '../store/catalog';
import { record } from '../store/events';
import { refuseFor } from '../store/locks';
import { announce } from './notices';

/** Changes all of the assets or none, and gives those that it changed. Mail is only queued: see `sendDue`. */
export function setState(library: Library, ids: readonly number[], state: State): Promise<LibraryAsset[]> {
  return library.write('artist', 'change a state', async (writing) => {
    const { db, tick } = writing;
    const assets = await changeable(writing, ids, (asset) => asset.state !== state);
    if (state === 'final') library.require('lead', 'make an asset final');
    await inBatches(idsOf(assets), (batch) =>
      db.updateTable('assets').set({ state, tick }).where('id', 'in', batch).execute(),
    );
    await record(
      writing,
      assets.map(({ id, state: from, revision }) => ({
        kind: 'state',
        asset: id,
        detail: { from, to: state, revision },
      })),
    );
    if (state !== 'not-ready') await announce(writing, idsOf(assets));
    return assetsById(db, idsOf(assets));
  });
}

/** The game keeps each asset's present revision, whatever is checked in from now on. Gives those that it changed. */
export const branch = (library: Library, ids: readonly number[]) => setBranched(library, ids, true);

/** The game gets each asset's latest revision again. Gives those that it changed. */
export const unbranch = (library: Library, ids: readonly number[]) => setBranched(library, ids, false);

function setBranched(library: Library, ids: readonly number[], isBranched: boolean): Promise<LibraryAsset[]> {
  const kind = isBranched ? 'branch' : 'unbranch';
  return library.write('artist', `${kind} an asset`, async (writing) => {
    const { db, tick } = writing;
    const assets = await changeable(writing, ids, ({ released }) => (released !== null) !== isBranched);
    await inBatches(idsOf(assets), (batch) =>
      db
        .updateTable('assets')
        .set(({ ref }) => ({ released: isBranched ? ref('revision') : null, tick }))
        .where('id', 'in', batch)
        .execute(),
    );
    await record(
      writing,
      assets.map(({ id, revision }) => ({ kind, asset: id, detail: { revision } })),
    );
    return assetsById(db, idsOf(assets));
  });
}

const idsOf = (assets: LibraryAsset[]) => assets.map(({ id }) => id);

async function changeable(
  { db, user, role }: Writing,
  ids: readonly number[],
  isDue: (asset: LibraryAsset) => boolean,
) {
  const assets = (await assetsById(db, ids)).filter(isDue);
  refuseFor(
    assets.map(({ path, hash, lock, state }) => {
      if (!hash) return `${path} was deleted.`;
      if (lock && lock.holder !== user) return `${path} is ${describeLock(lock)}.`;
      return state === 'final' && !mayActAs(role, 'lead') ? `${path} is final, so that takes a lead.` : undefined;
    }),
  );
  return assets;
}
