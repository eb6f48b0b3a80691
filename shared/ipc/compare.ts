import type { Conflict } from '../merge/conflict';
import type { Difference } from '../merge/diff';
import type { Side } from '../merge/trio';
import type { SceneUpdate } from '../scene/types';
import type { Key } from '../xml/key';

/** Where another version comes from: a file dialog, the open file's git repository or its own place, or the library. */
export type VersionSource = 'file' | 'git' | 'disk' | 'offered';

/** The side that wins each conflict, by its key. */
export type Choices = Record<string, Side>;

/** Comparing the open file with another version, and merging that in. There is one other version at a time. */
export interface CompareChannels {
  /** From git, it is the last commit's. False if the dialog is cancelled. */
  startComparing(source: VersionSource): boolean;
  /** Asks for their version and the base. From git, they are those of the merge that is in conflict. From disk, the base is what was last read or saved. */
  startMerging(source: VersionSource): boolean;
  stopComparing(none: null): void;
  /** As the open file is now. */
  comparison(choices: Choices): Comparison;
  /** The other version's scene, a piece at a time. Null after the last. */
  otherScene(piece: number): SceneUpdate | null;
  /** One undo step. It ends the comparison. */
  applyMerge(choices: Choices): void;
}

/** A difference, with the asset's key in the open file if it is there. */
export type DifferenceRow = Difference & { element?: Key };

export interface Comparison {
  /** Of the other version. */
  name: string;
  /** From the other version to the open file; in a merge, from the open file to the result. */
  differences: DifferenceRow[];
  /** The nodes, meshes and materials that only one version has, or that differ, by their keys in that version. */
  marks: Record<'own' | 'other', { only: Key[]; changed: Key[] }>;
  merge?: { conflicts: Conflict[]; notes: string[] };
}
