import type { MeshRecipe } from '../../shared/collada/mesh/recipe';

/** Meshes for several threads to share out. Each takes the next as soon as it is free. */
export interface Batch {
  recipes: MeshRecipe[];
  /** One counter, in shared memory. */
  next: Int32Array;
}

export const batchOf = (recipes: MeshRecipe[]): Batch => ({ recipes, next: new Int32Array(new SharedArrayBuffer(4)) });

export const claim = ({ recipes, next }: Batch): MeshRecipe | undefined => recipes[Atomics.add(next, 0, 1)];
