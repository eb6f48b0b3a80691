import { UserError } from '../../../shared/errors';
import type { Revision } from '../../../shared/library/types';
import { explained, Unreachable } from '../database/failures';
import { assetTypes, typeFor } from '../making/asset-types';
import type { Watcher } from '../progress';
import { commit, type CheckIn } from '../store/commit';
import { placeOf, type Desk } from '../working-folder';

/** What a check-in did. With nothing to store, it has no revision. */
export interface CheckedIn {
  revision: number | null;
  revisions: Revision[];
  notes: string[];
}

export function requireComment(comment: string): void {
  if (!comment.trim()) throw new UserError('A check-in needs a comment that says what changed.');
}

export interface Recording extends Omit<CheckIn, 'from'> {
  /** Brings the working folder in line. It comes before the processing, which may take minutes and be cut short. */
  settle(revisions: Revision[]): Promise<unknown>;
  /** False leaves validation, thumbnails and pipelines to a reprocess or a build. */
  process?: boolean;
  watcher?: Watcher;
}

/** Every check-in from a working folder ends here. */
export async function recordCheckIn(
  desk: Desk,
  { settle, process = true, watcher, ...checkIn }: Recording,
): Promise<CheckedIn> {
  const revisions = await commitTyped(desk, checkIn).catch((error: unknown) => {
    const advice = 'The check-in arrived whole or not at all. Your files are as they were: try again.';
    const failure = explained(error);
    throw failure instanceof Unreachable ? new Unreachable(`${failure.message} ${advice}`) : failure;
  });
  await settle(revisions);
  const ids = process ? revisions.flatMap(({ asset, hash }) => (hash ? asset : [])) : [];
  const notes = ids.length ? await (await import('../making/check-in')).processAssets(desk.library, ids, watcher) : [];
  return { revision: revisions[0].revision, revisions, notes };
}

async function commitTyped({ library, folder }: Desk, checkIn: Omit<CheckIn, 'from'>): Promise<Revision[]> {
  const types = await assetTypes(library.db);
  const changes = checkIn.changes.map((each) => (each.base ? each : { type: typeFor(types, each.path), ...each }));
  return commit(library, { ...checkIn, changes, from: placeOf(folder) });
}
