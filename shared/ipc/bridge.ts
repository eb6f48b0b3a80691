import type { ChannelTarget } from '../edits/set-material';
import type { Wire } from './peer';
import type { Joining } from './references';

/** The Electron channels under the protocol. A page can send only on the first. */
export const WIRE = 'daedal:wire';
export const DROPPED = 'daedal:dropped';
/** Carries a tab's id and the port to its workspace. The preload passes it on as a `PortMessage`. */
export const PORT = 'daedal:port';

export interface PortMessage {
  type: typeof PORT;
  tab: number;
}

export type DropIntent = 'open' | 'library' | Joining;
/** An image may be dropped on a channel of a material. */
export type DropTarget = DropIntent | ChannelTarget;

/** What the preload gives the page, as `window.daedal`. */
export interface Bridge<DroppedFile> extends Wire {
  /** Takes files, not paths, so that a page can open only what the user has handed to it. */
  openDropped(files: DroppedFile[], intent: DropTarget): void;
}
