import { describeLock, type LibraryAsset } from './types';

/** How a file of a working folder stands to the library. */
export interface FileStatus {
  /** In the working folder. After another's move, the asset has a different one. */
  path: string;
  /** `absent` was never fetched, and `missing` was; `new` is not in the library. */
  local: 'unchanged' | 'modified' | 'missing' | 'absent' | 'new';
  /** The revision that the local file started from. */
  have: number | null;
  asset: LibraryAsset | null;
  isOutOfDate: boolean;
  /** By this person, in this working folder. */
  isCheckedOut: boolean;
}

export type AssetStatus = FileStatus & { asset: LibraryAsset };

/** Whether the file waits for a check-in, an add or a revert. */
export const hasLocalWork = ({ local, isCheckedOut }: FileStatus): boolean =>
  isCheckedOut || local === 'modified' || local === 'missing' || local === 'new';

const LOCAL = { unchanged: '', modified: 'modified', missing: 'missing', absent: 'not fetched', new: 'not added' };

/** Empty when there is nothing to say. */
export function statusWords({ path, local, have, asset, isOutOfDate, isCheckedOut }: FileStatus): string {
  const words = [LOCAL[local]];
  if (isCheckedOut) words.push('checked out');
  else if (asset?.lock) words.push(describeLock(asset.lock));
  else if (local === 'modified') words.push('not checked out');
  if (asset && isOutOfDate && local !== 'absent') {
    const moved = asset.path === path ? '' : `, as ${asset.path}`;
    const latest = asset.hash ? `the library has revision ${asset.revision}${moved}` : 'it was deleted';
    words.push(`out of date (${have ? `this is revision ${have}; ` : ''}${latest})`);
  }
  return words.filter(Boolean).join(', ');
}

/** What a command did to one file. It `kept` a file that it could not change without losing something. */
export interface Outcome {
  path: string;
  action: 'fetched' | 'updated' | 'moved' | 'removed' | 'kept' | 'reverted' | 'merged' | 'restored';
  revision: number;
  note?: string;
}

/** How far a stage of long work is, from 0 to 1. */
export interface Progress {
  doing: string;
  part: number;
}
