import { UserError } from '../../../shared/errors';
import type { Revision } from '../../../shared/library/types';
import { Unreachable } from '../database/failures';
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

/** Every check-in from a working folder ends here. */
export async function recordCheckIn({ library, folder }: Desk, checkIn: Omit<CheckIn, 'from'>): Promise<CheckedIn> {
  const revisions = await commit(library, { ...checkIn, from: placeOf(folder) }).catch((error: unknown) => {
    const advice = 'The check-in arrived whole or not at all. Your files are as they were: try again.';
    throw error instanceof Unreachable ? new Unreachable(`${error.message} ${advice}`) : error;
  });
  return { revision: revisions[0].revision, revisions, notes: [] };
}
