import { KeyMap, type Key } from '../xml/key';
import { IDENTITY, multiply, type Matrix } from './matrix';
import { applyStack } from './transform';
import type { SceneItem, SceneNode, SceneUpdate } from './types';

/** The keys that lead to a placement, joined by slashes. It stays the same until the node is reparented. */
export type Path = string;

const NO_CHILDREN: readonly Placement[] = [];

/** One appearance of a node. A node that is instanced three times has three. */
export class Placement {
  /** From the node's space to metres, Y up. */
  world: Matrix = IDENTITY;
  /** The space that the node's own transform stack works in: `world` is this times the stack. */
  base: Matrix = IDENTITY;
  children = NO_CHILDREN;
  /** True while an animation hides it, or a node above it. */
  isVeiled = false;

  constructor(
    public node: SceneNode,
    readonly parent: Placement | undefined,
    /** The node's key, or that of the `<instance_node>` that brings it here. */
    readonly step: Key,
    /** Converts an instanced node's unit and up axis to those of the node that instances it. */
    public frame: Matrix,
    /** Counts up within a scene, so that a table by placement can be an array. */
    readonly serial: number,
  ) {}

  get path(): Path {
    const steps = [this.step];
    for (let above = this.parent; above; above = above.parent) steps.push(above.step);
    return steps.reverse().join('/');
  }

  get isInstanced(): boolean {
    return this.step !== this.node.key;
  }

  /** This placement and all below it, parents first. */
  subtree(): Placement[] {
    const all: Placement[] = [this];
    for (let at = 0; at < all.length; at++) for (const child of all[at].children) all.push(child);
    return all;
  }
}

/** What an update did. Its size follows the edit, never the scene. */
export interface SceneChange {
  added: Placement[];
  removed: Placement[];
  /** Placements whose node was replaced: its name, instances or bindings may differ. */
  changed: Placement[];
  /** Placements whose `world` differs. */
  moved: Placement[];
  /** The items other than nodes that arrived or changed. */
  assets: Exclude<SceneItem, SceneNode>[];
  /** The keys of the items that are gone. */
  dropped: Key[];
}

type ItemOf<Kind> = Extract<SceneItem, { kind: Kind }>;

/** The decoded scene with its instances expanded. The window and the command line both keep one. */
export class Scene {
  root?: Placement;
  private placed = 0;
  private readonly items = new KeyMap<SceneItem>();
  /** The keys that items other than nodes have had, so that listing those takes no look at every node. */
  private readonly assetKeys = new Set<Key>();
  /** Most nodes have one placement, and are spared the list. */
  private readonly placements = new KeyMap<Placement | Placement[]>();

  /** Room to collect children in, so that each placement's list can be made at its final size. */
  private readonly found: Placement[] = [];

  get<Kind extends SceneItem['kind']>(kind: Kind, key: Key | undefined): ItemOf<Kind> | undefined {
    const item = key === undefined ? undefined : this.items.get(key);
    return item?.kind === kind ? (item as ItemOf<Kind>) : undefined;
  }

  all<Kind extends SceneItem['kind']>(kind: Kind): ItemOf<Kind>[] {
    if (kind === 'node') return this.items.values().filter((item): item is ItemOf<Kind> => item.kind === kind);
    return [...this.assetKeys].flatMap((key) => this.get(kind, key) ?? []).sort((a, b) => a.key - b.key);
  }

  placementsOf(node: Key): readonly Placement[] {
    const found = this.placements.get(node);
    return found instanceof Placement ? [found] : (found ?? NO_CHILDREN);
  }

  at(path: Path): Placement | undefined {
    const [first, ...steps] = path.split('/').map(Number);
    let placement = this.root?.step === first ? this.root : undefined;
    for (const step of steps) {
      const parent = placement;
      placement = parent && this.placementsOf(this.targetOf(parent.node, step)).find(isAt(parent, step));
    }
    return placement;
  }

  apply({ root, items, removed = [] }: SceneUpdate): SceneChange {
    const change: SceneChange = { added: [], removed: [], changed: [], moved: [], assets: [], dropped: removed };
    for (const key of removed) this.items.set(key, undefined);
    items.forEach((item) => {
      this.items.set(item.key, item);
      if (item.kind !== 'node') change.assets.push(item);
    });
    for (const { key } of change.assets) this.assetKeys.add(key);
    if (root !== undefined && root !== this.root?.step) {
      if (this.root) this.remove(this.root, change);
      const node = this.get('node', root);
      this.root = node && this.add(node, undefined, root, IDENTITY, change);
      this.expandFrom(0, change);
      return change;
    }
    // Parents come first, so that nothing is refreshed just before it is removed.
    if (!this.root) return change;
    const stale = items.flatMap((item) => this.placementsOf(item.key)).sort((a, b) => depthOf(a) - depthOf(b));
    const moved = new Set<Placement>();
    for (const placement of stale) {
      if (this.placementsOf(placement.node.key).includes(placement)) this.refresh(placement, change, moved);
    }
    const gone = new Set(change.removed);
    change.moved = [...moved].filter((placement) => !gone.has(placement));
    return change;
  }

  /** For posing, which changes only numbers. Give it the placements below the changed nodes, parents first. */
  pose(moved: Placement[], assets: SceneChange['assets']): void {
    for (const placement of moved) locate(placement);
    for (const asset of assets) this.items.set(asset.key, asset);
  }

  private targetOf(node: SceneNode, step: Key): Key {
    const instance = node.instances.find(({ key }) => key === step);
    return instance?.kind === 'node' ? instance.target : step;
  }

  /** A placement without its children yet: see `expandFrom`. */
  private add(node: SceneNode, parent: Placement | undefined, step: Key, frame: Matrix, change: SceneChange) {
    const placement = new Placement(node, parent, step, frame, this.placed++);
    locate(placement);
    const others = this.placements.get(node.key);
    if (Array.isArray(others)) others.push(placement);
    else this.placements.set(node.key, others ? [others, placement] : placement);
    change.added.push(placement);
    return placement;
  }

  /** The list of added placements is its own queue, so that depth costs no stack. */
  private expandFrom(first: number, change: SceneChange): void {
    for (let at = first; at < change.added.length; at++) this.expand(change.added[at], undefined, change);
  }

  /** Gives the placement its children, taking those that it already has out of `kept`. */
  private expand(parent: Placement, kept: Map<Key, Placement> | undefined, change: SceneChange): void {
    const { instances, children: nested } = parent.node;
    const { found } = this;
    let count = 0;
    for (let at = 0; at < instances.length + nested.length; at++) {
      const instance = at < instances.length ? instances[at] : undefined;
      if (instance && instance.kind !== 'node') continue;
      const step = instance?.key ?? nested[at - instances.length];
      const node = this.get('node', instance?.target ?? step);
      const frame = instance?.frame ?? IDENTITY;
      const known = kept?.get(step);
      if (known && known.node.key === node?.key) {
        kept?.delete(step);
        known.frame = frame;
        found[count++] = known;
      } else if (node) found[count++] = this.add(node, parent, step, frame, change);
    }
    parent.children = count ? found.slice(0, count) : NO_CHILDREN;
  }

  private refresh(placement: Placement, change: SceneChange, moved: Set<Placement>): void {
    placement.node = this.get('node', placement.node.key) ?? placement.node;
    change.changed.push(placement);
    const kept = new Map(placement.children.map((child) => [child.step, child]));
    const first = change.added.length;
    this.expand(placement, kept, change);
    this.expandFrom(first, change);
    for (const child of kept.values()) this.remove(child, change);
    const pending = [...placement.children.filter((child) => child.isInstanced), placement];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const before = next.world;
      locate(next);
      if (next.world.every((value, at) => value === before[at])) continue;
      moved.add(next);
      for (const child of next.children) pending.push(child);
    }
  }

  private remove(top: Placement, change: SceneChange): void {
    const gone = new Set(top.subtree());
    const nodes = new Set<Key>();
    for (const placement of gone) {
      change.removed.push(placement);
      nodes.add(placement.node.key);
    }
    for (const key of nodes) {
      const left = this.placementsOf(key).filter((placement) => !gone.has(placement));
      this.placements.set(key, left.length > 1 ? left : left[0]);
    }
  }
}

const isAt = (parent: Placement, step: Key) => (placement: Placement) =>
  placement.parent === parent && placement.step === step;

export function depthOf(placement: Placement): number {
  let depth = 0;
  for (let above = placement.parent; above; above = above.parent) depth++;
  return depth;
}

/** `frame` is that of the instance which leads to the node, if one does. */
export const baseMatrix = (outer: Matrix, frame: Matrix, node: SceneNode): Matrix =>
  multiply(multiply(outer, frame), node.frame ?? IDENTITY);

function locate(placement: Placement): void {
  const { node, parent, frame } = placement;
  placement.base = baseMatrix(parent?.world ?? IDENTITY, frame, node);
  placement.world = applyStack(placement.base, node.transforms);
}
