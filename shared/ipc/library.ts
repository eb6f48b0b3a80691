import type { ChannelTarget } from '../edits/set-material';
import type { Facts, Product } from '../library/making';
import type { Move } from '../library/paths';
import type { LibraryFolder, Query } from '../library/search';
import type { FileStatus, Progress } from '../library/status';
import type { HistoryEntry, Role, State } from '../library/types';
import type { Group, Metadata, MetadataChange, Notice } from '../library/workflow';
import type { Conflict } from '../merge/conflict';
import type { Choices } from './compare';
import type { PathRequest } from './workspace';

/** Stands in a `PortMessage` for a tab's id, when the port leads to the library's process. */
export const LIBRARY_PORT = -1;

/** How the window stands to the library of its working folder. While it is `away`, it keeps trying. */
export type Link = 'unapproved' | 'connecting' | 'password' | 'away' | 'failed' | 'open';

export interface LibraryState {
  /** The working folders that the user has approved, the last used first. */
  known: string[];
  folder?: { root: string; name: string; address: string; link: Link; user?: string; role?: Role };
  /** Why the link is not open, or why there is no folder. */
  problem?: string;
  /** Grows whenever the library or the folder may have changed. */
  version: number;
  /** What is being done. */
  busy?: string;
  /** Only while that can be stopped. */
  progress?: Progress;
  /** The file of the active tab, if it is in the working folder. Its status needs the library. */
  active?: { file: string; path: string; isWritable: boolean; status?: FileStatus; problem?: string };
}

/** A file, as the grid shows it. */
export interface Item extends FileStatus {
  thumbnail: string | null;
  triangles: number | null;
}

export const SHELVES = ['folder', 'textures', 'changes', 'locked', 'deleted'] as const;
export type Shelf = (typeof SHELVES)[number];

export interface Overview {
  tree: LibraryFolder;
  types: string[];
  tags: string[];
}

export interface Version extends HistoryEntry {
  thumbnail: string | null;
}

export interface Details {
  metadata: Metadata;
  facts?: Facts;
  /** Of the revision that the game has, one for each platform. */
  products: Product[];
  groups: Group[];
  history: Version[];
  /** One that the library lacks has no asset. */
  uses: Item[];
  usedBy: Item[];
}

/** A file that a check-in takes because another needs it. `source` is set if it lies outside the working folder. */
export interface Brought {
  path: string;
  source?: string;
  namedBy?: string;
}

export interface Plan {
  files: Brought[];
  notes: string[];
}

/** A changed or checked-out file, and the files that it refers to. */
export interface Pending extends Item {
  uses: string[];
}

/** What a job has to say. Nothing, if the user cancelled it. */
export type Report = string[];

export type CheckInResult =
  | { kind: 'done'; report: Report }
  | { kind: 'stale'; paths: string[] }
  | { kind: 'dropped'; losses: { path: string; assets: string[]; isOverwritten: boolean }[] };

export interface Login {
  password?: string;
  /** In the system's key store. Otherwise it is held until the window closes. */
  remembers?: boolean;
}

export interface SetupChannels {
  /** Each of these two asks for a folder. */
  make(none: null): void;
  openFolder(none: null): void;
  /** A native dialog for the next `join`. */
  choose(what: 'file' | 'folder'): string | null;
  /** Without a URL, it joins the file that was chosen. */
  join(request: Login & { url?: string }): Report;
  /** Only a folder from `known`. */
  switchTo(root: string): void;
  forget(none: null): void;
  /** Approves the library, and tries it again. */
  connect(login: Login): Report;
  /** Null unless the studio expects a newer Daedal. `offer` names the package that is posted for this system. */
  outdated(none: null): { warning: string; offer?: string } | null;
  downloadDaedal(none: null): Report;
  /** Files may have changed on disk. */
  refresh(none: null): void;
}

/** Paths are the library's own, and the page can name no other. */
export interface BrowseChannels {
  overview(none: null): Overview;
  /** The paths that this person subscribes to. */
  subscriptions(none: null): string[];
  notices(none: null): Notice[];
  /** How many files have local changes, and how many have a newer revision. */
  tally(none: null): { changes: number; behind: number };
  browse(request: { shelf: Shelf; query: Query; offset: number; limit: number }): { items: Item[]; total: number };
  items(paths: string[]): Item[];
  details(asset: number): Details;
  /** A thumbnail, or a revision of an image. */
  picture(hash: string): Uint8Array;
  /** What the local COLLADA file changes, asset by asset. Null for other files. */
  differences(path: string): string[] | null;
}

export interface WorkChannels {
  getLatest(paths: string[]): Report;
  checkOut(paths: string[]): Report;
  revert(paths: string[]): Report;
  /** All that could be checked in, once the open files are saved. Null if that is cancelled. */
  pending(none: null): Pending[] | null;
  planCheckIn(paths: string[]): Plan;
  checkIn(request: { paths: string[]; comment: string; keep: boolean; take: boolean }): CheckInResult;
  /** From a native dialog, a drop, or the working folder. `add` then takes what the last plan shows. */
  planAdding(request: { from: 'files' | 'folder' | 'drop' | string[]; into: string }): Plan | null;
  add(comment: string): Report;
  /** Gives the conflicts until each has a choice. */
  merge(request: { path: string; choices: Choices }): { conflicts: Conflict[]; report?: Report };
  restore(request: { path: string; revision: number }): Report;
  move(request: { moves: Move[]; comment: string }): Report;
  remove(request: { paths: string[]; comment: string; force: boolean }): { users: string[] } | { report: Report };
  undelete(paths: string[]): Report;
  breakLocks(request: { paths: string[]; reason: string }): Report;
  /** The job that is under way. */
  stop(none: null): void;
}

export interface WorkflowChannels {
  setState(request: { paths: string[]; state: State }): void;
  setBranched(request: { paths: string[]; isBranched: boolean }): void;
  changeMetadata(request: { paths: string[]; change: MetadataChange }): void;
  setGrouped(request: { paths: string[]; group: string; isMember: boolean }): void;
  setSubscribed(request: { paths: string[]; isSubscribed: boolean }): void;
  markSeen(notice: { id: number; time: string }): void;
}

/** Each fetches the file if the working folder lacks it. */
export interface OpenChannels {
  open(path: string): void;
  compare(request: { path: string; revision: number }): void;
  /** Starts the update of a file that an export has overwritten. */
  recover(path: string): void;
  openInTool(path: string): void;
  /** Opens a model's in-game version in a tab. */
  openProduct(request: { asset: number; platform: string }): void;
  reveal(path: string): void;
  /** For a material of the active tab. */
  useTexture(request: { path: string; target: ChannelTarget }): void;
  openBug(request: { asset: number; link: string }): void;
}

/** What a window asks of its library's process, over a port of their own. */
export type LibraryChannels = SetupChannels & BrowseChannels & WorkChannels & WorkflowChannels & OpenChannels;

export interface LibraryViewChannels {
  state(state: LibraryState): void;
}

/** What the main process tells the library's process. */
export interface LibraryHostedChannels {
  /** The active tab's file, if it lies in a working folder. */
  follow(file: string | null): void;
  /** The user has dropped these on the library, and its page will ask for the plan. */
  dropped(files: string[]): void;
}

/** What the library's process asks of the main process. Files are paths on disk. */
export interface LibraryHostChannels {
  choosePath(request: PathRequest): string | null;
  chooseAdditions(folder: string): string[];
  openFiles(none: null): { file: string; isDirty: boolean }[];
  /** Asks, and saves an open file even if it is read-only. False if the user cancels. */
  saveFirst(request: { file: string; why: string }): boolean;
  /** An open file is now another, is elsewhere, or is gone. Unsaved changes keep it open unless they are discarded. */
  replaced(change: { file: string; by: string | null; discards: boolean }): void;
  open(file: string): void;
  compare(request: { file: string; copy: string; name: string }): void;
  recover(file: string): void;
  /** Without a tool, the file is an image. */
  openInTool(request: { file: string; tool?: string }): void;
  reveal(file: string): void;
  useTexture(request: { file: string; target: ChannelTarget }): void;
  openLink(link: string): void;
}
