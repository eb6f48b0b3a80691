import type { EmbedPreview } from '../references/embed-plan';
import type { ReferenceId, ReferenceRow } from '../references/tree';
import type { Key } from '../xml/key';

/** How another file joins the scene. */
export const JOININGS = ['reference', 'import'] as const;
export type Joining = (typeof JOININGS)[number];

export interface PendingEmbedding extends EmbedPreview {
  /** The path of the file that is being imported. Absent for references. */
  imported?: string;
}

/** A window names no path: each comes from a dialog that these open, or from the references themselves. */
export interface ReferenceChannels {
  references(none: null): { rows: ReferenceRow[]; searchPaths: string[] };
  /** Points the reference at a file that the user picks. If it was astray, all that moved with it follow. */
  locateReference(reference: ReferenceId): void;
  /** Looks for all that is missing or guessed under a folder that the user picks. */
  relinkFolder(none: null): void;
  /** One guess, or all. */
  writeGuesses(reference: ReferenceId | null): void;
  toggleMute(reference: ReferenceId): void;
  /** One file, or all. */
  reloadReferences(reference: ReferenceId | null): void;
  openReference(reference: ReferenceId): void;
  addFile(joining: Joining): void;
  addSearchPath(none: null): void;
  removeSearchPath(folder: string): void;
  /** Makes a preview pending, for one reference or all. */
  startEmbedding(reference: ReferenceId | null): void;
  pendingEmbedding(none: null): PendingEmbedding | null;
  finishEmbedding(isAccepted: boolean): void;
  /** For an element of another file: offers to open that file, or to make a local copy. */
  offerAccess(element: Key): void;
  extract(assets: Key[]): void;
  pack(none: null): void;
}
