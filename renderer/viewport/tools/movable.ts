import { IDENTITY, invert, multiply, type Matrix } from '../../../shared/scene/matrix';
import type { Placement, Scene } from '../../../shared/scene/scene';
import type { SceneNode } from '../../../shared/scene/types';
import { isWithin } from '../drawing/visibility';

/** The nearest node that can move this placement: not one of another file, nor the top of a component used elsewhere. */
export function handleOf(scene: Scene, placement: Placement): Placement | undefined {
  const isFixed = ({ node, isInstanced }: Placement) =>
    node.reference || (isInstanced && scene.placementsOf(node.key).length > 1);
  let handle: Placement | undefined = placement;
  while (handle && isFixed(handle)) handle = handle.parent;
  return handle && handle.node.role !== 'scene' && invert(handle.base) ? handle : undefined;
}

/** What a gizmo moves, the active one last. Each node is there once, and none that its parent would carry along. */
export function handlesOf(scene: Scene, selection: Iterable<Placement>): Placement[] {
  const handles = new Set([...selection].flatMap((placement) => handleOf(scene, placement) ?? []));
  const tops = [...handles].filter(({ parent }) => !isWithin(handles, parent));
  return [...new Map(tops.map((top) => [top.node.key, top])).values()];
}

/** Says what the gizmo will do, where that is not what the selection suggests. */
export function explainHandle(scene: Scene, selected: Placement): string | undefined {
  const { name, role, reference } = selected.node;
  const handle = handleOf(scene, selected);
  if (reference) {
    const file = reference.split(/[\\/]/).at(-1);
    return `“${name}” lives in ${file}. ${handle ? `The gizmo acts on “${handle.node.name}”, which places it.` : 'Open that file to move it.'}`;
  }
  if (!handle)
    return role === 'scene' ? 'The scene itself cannot be moved. Select a node.' : `No node can move “${name}” alone.`;
  const copies = scene.placementsOf(handle.node.key).length;
  return copies > 1
    ? `“${handle.node.name}” is inside a shared component. All ${copies} copies will change.`
    : undefined;
}

/** A node as it stood when a drag began. `change` is always a transform in the world. */
export class Grip {
  readonly node: SceneNode;
  private readonly world: Matrix;
  private readonly base: Matrix;
  private readonly toBase: Matrix;

  constructor({ node, world, base }: Placement) {
    [this.node, this.world, this.base] = [node, world, base];
    this.toBase = invert(base) ?? IDENTITY;
  }

  /** The change goes into the frame, so that the node's transform stack stays as written until the edit. */
  preview(change: Matrix): SceneNode {
    return { ...this.node, frame: [this.node.frame ?? IDENTITY, this.toBase, change, this.base].reduce(multiply) };
  }

  stack(change: Matrix): number[] {
    return [...[this.toBase, change, this.world].reduce(multiply)];
  }
}
