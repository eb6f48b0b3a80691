import { refuse } from '../../../shared/errors';
import { describeLock } from '../../../shared/library/types';
import { assetAt, assetsById, assetsNamed } from '../store/catalog';
import { Stale } from '../store/commit';
import { record } from '../store/events';
import { refuseFor, releaseLocks } from '../store/locks';
import { diskPath, type Desk } from '../working-folder';
import { lossIn, RecordsDropped, type Loss } from './gate';
import { look, type Seen } from './look';
import { requireComment, type CheckedIn } from './record';
import { statsOf } from './stamps';
import { assetsOfNote } from './status';
import { submit, type Submitting } from './submit';

export interface CheckingIn extends Submitting {
  /** Ownership records may be dropped. That goes on record. */
  take?: boolean;
}

/** Checks in the changed files among `paths`, all or none, and lets go of the unchanged ones that are checked out. */
export async function checkIn(desk: Desk, paths: readonly string[], options: CheckingIn): Promise<CheckedIn> {
  const { library, folder } = desk;
  requireComment(options.comment);
  library.require('artist', 'check in');
  const { assets } = await assetsOfNote(desk, paths);
  const seen = (await look(desk, assets)).filter(({ local, isCheckedOut }) => local === 'modified' || isCheckedOut);
  const own = await look(
    desk,
    seen.map(({ asset }) => asset),
    'thoroughly',
  );
  const strangers = paths.filter((path) => !own.some((each) => each.path === path));
  for (const path of strangers.filter((each) => each && statsOf(diskPath(folder, each)))) {
    if (!(await assetAt(library.db, path))) refuse(`${path} is not in the library yet. Add it instead.`);
  }
  await assetsNamed(library.db, strangers);
  const changed = own.filter(({ local }) => local === 'modified');
  const stale = changed.filter(({ isOutOfDate }) => isOutOfDate);
  if (stale.length) throw new Stale(stale.map(({ asset }) => asset));
  refuseFor(own.map(obstacleIn));

  const losses: Loss[] = [];
  for (const { path, asset } of changed)
    losses.push(...[await lossIn(desk, path, asset.hash!)].filter((loss) => !!loss));
  if (losses.length && !options.take) throw new RecordsDropped(losses);
  const files = changed.map(({ path, asset }) => ({
    path,
    source: diskPath(folder, path),
    base: { asset: asset.id, revision: asset.revision },
  }));
  const done = files.length ? await submit(desk, files, options) : { revision: null, revisions: [], notes: [] };
  if (losses.length) await recordLosses(desk, done, losses);

  const idle = own.filter(({ local }) => local === 'unchanged').map(({ asset }) => asset.id);
  if (idle.length && !options.keep) {
    await releaseLocks(library, idle);
    await look(desk, await assetsById(library.db, idle));
    done.notes.push(`${idle.length} unchanged ${idle.length > 1 ? 'files are' : 'file is'} no longer checked out.`);
  }
  return done;
}

function obstacleIn({ path, local, isCheckedOut, asset }: Seen): string | undefined {
  if (local === 'missing') return `${path} is missing. Revert it, or delete it in the library.`;
  if (isCheckedOut || local !== 'modified') return undefined;
  return asset.lock
    ? `${path} is ${describeLock(asset.lock)}.`
    : `${path} is changed, and not checked out. Check it out, which keeps your changes, or revert it.`;
}

function recordLosses({ library }: Desk, { revision, revisions }: CheckedIn, losses: Loss[]): Promise<void> {
  const happenings = losses.map(({ path, assets }) => ({
    kind: 'records-dropped',
    asset: revisions.find((each) => each.path === path)!.asset,
    detail: { revision, assets },
  }));
  return library.write('artist', 'check in', (writing) => record(writing, happenings));
}
