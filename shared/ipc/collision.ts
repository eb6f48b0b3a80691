import * as v from 'valibot';
import type { NamingEngine } from '../collision/naming';
import { collisionNodeSchema, type Source } from '../collision/node';
import type { Triangles } from '../collision/shape';
import type { Collision } from '../collision/stored';

/** A collision node that is not in the file yet, and the name of the one that it is to replace. */
export const keptDraftSchema = v.object({ node: collisionNodeSchema, replaces: v.optional(v.string()) });

export type KeptDraft = v.InferOutput<typeof keptDraftSchema>;

export interface CollisionChannels {
  collision(none: null): Collision;
  /** The sources that are still there, and their triangles at rest, in world space. */
  collisionSource(sources: Source[]): { sources: Source[]; triangles: Triangles };
  /** Writes named meshes to a file that the user names. Null if none is named. */
  exportCollision(request: { engine: NamingEngine; alone: boolean }): Exported | null;
}

export interface Exported {
  path: string;
  /** The names of the meshes that were made. */
  meshes: string[];
  notes: string[];
}
