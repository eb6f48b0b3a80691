import { InputError } from '../errors';
import { LIMITS } from '../limits';
import type { PlainInstance, SceneNode } from '../scene/types';
import type { Key } from '../xml/key';

interface Size {
  nodes: number;
  depth: number;
}

const OPEN: Size = { nodes: 0, depth: 0 };

/**
 * Measures the scene without expanding it, and refuses one that is past the limits.
 * Returns the instances that lead back to a node above them, which must be cut.
 */
export function checkExpansion(root: Key, nodeAt: (key: Key) => SceneNode | undefined): [SceneNode, PlainInstance][] {
  const sizes = new Map<Key, Size>();
  const cycles: [SceneNode, PlainInstance][] = [];
  const tooDeep = () => new InputError(`The scene's instances are nested more than ${LIMITS.nesting} deep.`);

  /** `via` is the last instance on the way here. */
  function measure(key: Key, level: number, via?: [SceneNode, PlainInstance]): Size {
    const known = sizes.get(key);
    if (known === OPEN && via) cycles.push(via);
    const node = known ? undefined : nodeAt(key);
    if (!node) return known ?? OPEN;
    if (level > LIMITS.nesting) throw tooDeep();
    sizes.set(key, OPEN);
    const size = { nodes: 1, depth: 1 };
    const add = ({ nodes, depth }: Size) => {
      size.nodes += nodes;
      size.depth = Math.max(size.depth, depth + 1);
    };
    for (const child of node.children) add(measure(child, level + 1, via));
    for (const instance of node.instances) {
      if (instance.kind === 'node') add(measure(instance.target, level + 1, [node, instance]));
    }
    sizes.set(key, size);
    return size;
  }

  const { nodes, depth } = measure(root, 1);
  if (depth > LIMITS.nesting) throw tooDeep();
  if (nodes > LIMITS.placements) {
    throw new InputError(`The scene's instances expand to more than ${LIMITS.placements.toLocaleString('en')} nodes.`);
  }
  return cycles;
}
