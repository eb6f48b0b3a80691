import type { History, Owners } from '../ownership/listing';
import type { Decisions, Preview } from '../update/types';
import type { Key } from '../xml/key';
import type { EditResult } from './workspace';

export interface OwnershipChannels {
  owners(none: null): Owners;
  history(asset: Key): History;
  /** Whether an export has overwritten the file before it was opened, and why a save kept no copy. */
  safekeeping(none: null): { overwritten: boolean; failure?: string };
  /** Gives up the assets that an overwrite took away. */
  dismissOverwrite(none: null): void;
  /** Writes the assets to a file that the user names, for a tool to import. */
  extractForOwner(assets: Key[]): void;
  /** Reads an export that the user picks, or the one that overwrote the file. Null if none is picked. */
  startUpdate(from: 'chosen' | 'overwrite'): { path: string; isOverwrite: boolean } | null;
  previewUpdate(decisions: Decisions): Preview;
  /** Null gives the update up. */
  finishUpdate(decisions: Decisions | null): EditResult;
}
