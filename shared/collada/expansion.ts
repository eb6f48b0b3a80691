import { InputError } from '../errors';
import { LIMITS } from '../limits';
import type { SceneNode } from '../scene/types';
import type { Key } from '../xml/key';

const OPEN = -1;

/**
 * Measures the scene without expanding it, and refuses one that is past the limits. Keys are below `keyCount`.
 * Returns the instances that lead back to a node above them, which must be cut.
 */
export function checkExpansion(root: Key, keyCount: number, nodeAt: (key: Key) => SceneNode | undefined): Key[] {
  const sizes = new Float64Array(keyCount);
  const depths = new Int32Array(keyCount);
  const cycles: Key[] = [];
  const tooDeep = () => new InputError(`The scene's instances are nested more than ${LIMITS.nesting} deep.`);

  /** `via` is the last instance on the way here. */
  function measure(key: Key, level: number, via: Key): void {
    const node = nodeAt(key);
    if (!node) return;
    if (level > LIMITS.nesting) throw tooDeep();
    const { children, instances } = node;
    depths[key] = OPEN;
    let size = 1;
    let depth = 0;
    for (let at = 0; at < children.length + instances.length; at++) {
      const instance = at < children.length ? undefined : instances[at - children.length];
      if (instance && instance.kind !== 'node') continue;
      const next = instance ? instance.target : children[at];
      if (depths[next] === OPEN) cycles.push(instance ? instance.key : via);
      else if (!depths[next]) measure(next, level + 1, instance ? instance.key : via);
      size += sizes[next];
      depth = Math.max(depth, depths[next]);
    }
    sizes[key] = size;
    depths[key] = depth + 1;
  }

  measure(root, 1, root);
  if (depths[root] > LIMITS.nesting) throw tooDeep();
  if (sizes[root] > LIMITS.placements) {
    throw new InputError(`The scene's instances expand to more than ${LIMITS.placements.toLocaleString('en')} nodes.`);
  }
  return cycles;
}
