import { refuse } from '../errors';

/** Where a working folder keeps its own records. */
export const RECORDS = '.daedal';

/** Paths that Windows or macOS would take for one file have one key. */
export const keyOf = (path: string): string => path.normalize('NFC').toLowerCase();

/** The top folder is ''. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const foldersAbove = (path: string): string[] =>
  folderOf(path) ? [folderOf(path), ...foldersAbove(folderOf(path))] : [];

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

const FLAWS: [RegExp, string][] = [
  [/(^|\/)\.{0,2}(\/|$)/, 'it does not name a file inside the working folder'],
  [/[\\<>:"|?*\p{Cc}]/u, 'Windows allows none of \\ < > : " | ? * in a name'],
  [/[. ](\/|$)/, 'Windows allows no name that ends in a dot or a space'],
  [/(^|\/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)/i, 'Windows keeps that name for a device'],
  [/(^|\/)\.?(daedal|git)~\d(\/|$)|(^|\/)\.(daedal|git)(\/|$)/i, "that folder is a tool's own"],
];

/** Why a path cannot be in the library, which must fit every system and stay inside every working folder. */
export const flawOf = (path: string): string | undefined => FLAWS.find(([pattern]) => pattern.test(path))?.[1];

/** Paths from the database go through here too, before they reach a disk. */
export function checkedPath(path: string): string {
  const flaw = flawOf(path);
  return flaw ? refuse(`"${path}" cannot be in the library: ${flaw}.`) : path;
}

/** Whether a path is one of these files, or lies below one of these folders. */
export function isAmong(path: string, named: readonly string[]): boolean {
  return named.some((each) => !each || `${keyOf(path)}/`.startsWith(`${keyOf(each)}/`));
}

export interface Move {
  from: string;
  to: string;
}

/** Several go into one folder. */
export const movesWords = ([{ from, to }, ...others]: readonly Move[]): string =>
  others.length ? `${from} and ${others.length} more to ${folderOf(to) || 'the top'}` : `${from} to ${to || 'the top'}`;
