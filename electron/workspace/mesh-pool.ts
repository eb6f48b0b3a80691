import { setImmediate } from 'node:timers/promises';
import { buildMesh, type BuiltMesh } from '../../shared/collada/mesh/build';
import { recipeBytes, type MeshRecipe } from '../../shared/collada/mesh/recipe';
import { batchOf, claim } from './mesh-batch';
import { BYTES_PER_WORKER, workers } from './workers';

const LONGEST_BUSY_MS = 8;

/** Sending a recipe must be cheap: its bytes are shared, and it has few lists. */
function isPortable({ parts }: MeshRecipe): boolean {
  return parts.every((part) => {
    const lists = 'lists' in part ? part.lists : [];
    const isShared = ({ text, held }: (typeof lists)[number]) =>
      !held && text.source.buffer instanceof SharedArrayBuffer;
    return (
      lists.length < 1000 && lists.every(isShared) && part.inputs.every(({ source }) => isShared(source.array.list))
    );
  });
}

/** Builds the meshes on this thread and on workers, and hands over each as it is done. One call at a time. */
export async function buildMeshes(recipes: readonly MeshRecipe[], receive: (built: BuiltMesh) => void): Promise<void> {
  const sizes = new Map(
    workers.length ? recipes.filter(isPortable).map((recipe) => [recipe, recipeBytes(recipe)]) : [],
  );
  const isWorthSharing =
    sizes.size > 1 && [...sizes.values()].reduce((sum, size) => sum + size) >= BYTES_PER_WORKER / 4;
  // The largest go first, so that the threads end together.
  const shared = batchOf(isWorthSharing ? [...sizes].sort(([, a], [, b]) => b - a).map(([recipe]) => recipe) : []);
  const own = batchOf(recipes.filter((recipe) => !isWorthSharing || !sizes.has(recipe)));
  const helpers = isWorthSharing ? [...workers] : [];
  const { promise: finished, deliver, fail } = countdown(recipes.length, receive);
  for (const worker of helpers) {
    worker.on('message', deliver).on('error', fail).postMessage(shared);
  }
  try {
    let pausedAt = performance.now();
    for (let recipe; (recipe = claim(own) ?? claim(shared));) {
      deliver(buildMesh(recipe));
      if (performance.now() - pausedAt < LONGEST_BUSY_MS) continue;
      await setImmediate();
      pausedAt = performance.now();
    }
    await finished;
  } finally {
    for (const worker of helpers) worker.off('message', deliver).off('error', fail).unref();
  }
}

function countdown(count: number, receive: (built: BuiltMesh) => void) {
  let done = () => {};
  let fail: (error: unknown) => void = () => {};
  const promise = new Promise<void>((resolve, reject) => ([done, fail] = [resolve, reject]));
  if (!count) done();
  function deliver(built: BuiltMesh): void {
    receive(built);
    if (!--count) done();
  }
  return { promise, deliver, fail };
}
