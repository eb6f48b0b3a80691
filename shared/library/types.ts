/** Each role may do all that those before it may. */
export const ROLES = ['reader', 'artist', 'lead', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const STATES = ['not-ready', 'ready', 'final'] as const;
export type State = (typeof STATES)[number];

/** Where a person works: a working folder's id, and its machine and path for others to read. */
export interface Place {
  folder: string;
  place: string;
}

export interface Lock extends Place {
  holder: string;
  since: string;
}

/** A file of the library as it is now. Its id survives moves and deletion. */
export interface LibraryAsset {
  id: number;
  path: string;
  type: string;
  state: State;
  /** The check-in that last changed it. Check-ins are numbered across the whole library. */
  revision: number;
  /** Null once it is deleted. */
  hash: string | null;
  size: number;
  /** While it is branched, the revision that the game keeps. */
  released: number | null;
  lock: Lock | null;
}

/** A file as one check-in left it. */
export interface Revision {
  asset: number;
  revision: number;
  path: string;
  /** Null if that check-in deleted it. */
  hash: string | null;
}

export interface HistoryEntry extends Revision {
  action: 'added' | 'edited' | 'moved' | 'deleted' | 'undeleted';
  size: number;
  author: string;
  place: string;
  time: string;
  comment: string;
}

/** A file that another refers to. `target` is null if the library does not have it. */
export interface Use {
  path: string;
  target: number | null;
}

export const mayActAs = (role: Role, wanted: Role): boolean => ROLES.indexOf(role) >= ROLES.indexOf(wanted);

export const describeLock = ({ holder, place, since }: Lock): string =>
  `checked out by ${holder} at ${place} since ${since.slice(0, 16).replace('T', ' ')} UTC`;

export interface Person {
  name: string;
  email: string | null;
  role: Role | null;
}
