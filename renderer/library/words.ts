import type { FileStatus } from '../../shared/library/status';
import type { Lock } from '../../shared/library/types';
import { counted } from '../ui/words';

export const sentence = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

export const when = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const lockWords = ({ holder, place, since }: Lock): string =>
  `checked out by ${holder} since ${when(since)}, at ${place}`;

export const pathsWords = (paths: readonly string[]): string =>
  paths.length > 1 ? counted(paths.length, 'file') : paths[0] || 'the whole library';

export const isDeleted = ({ asset }: FileStatus): boolean => asset?.hash === null;

/** The library has a newer revision than the one in the working folder. */
export const isBehind = ({ isOutOfDate, local }: FileStatus): boolean => isOutOfDate && local !== 'absent';
