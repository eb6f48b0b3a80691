import { Box3 } from 'three';
import type { Placement, Scene, SceneChange } from '../../../shared/scene/scene';
import type { Instance, SceneNode } from '../../../shared/scene/types';
import { KeyMap, type Key } from '../../../shared/xml/key';
import { encloseBox } from './bounds';
import { drawablesOf, type Drawable } from './drawable';
import { Visibility, type VisibilityState } from './visibility';

export interface Audience {
  add(drawable: Drawable): void;
  remove(drawable: Drawable): void;
}

const NONE: readonly Drawable[] = [];

/** Keeps the visible drawables in step with a scene, doing work only for what a change touches. */
export class Stage {
  /** Holds every surface that has been drawn. It never shrinks, which would take a look at all of them. */
  readonly reach = new Box3();
  /** The lights and cameras that are shown. */
  readonly fixtures = new Set<Drawable>();
  triangles = 0;
  /** By the placement's serial. */
  private readonly drawables = new KeyMap<readonly Drawable[]>();
  /** For each mesh, light and joint, the nodes that have used it. A stale entry costs one needless refresh. */
  private readonly users = new Map<Key, Set<Key>>();
  private readonly known = new WeakSet<SceneNode>();
  private hasSkins = false;
  private visibility: Visibility;

  constructor(
    private readonly scene: Scene,
    private state: VisibilityState,
    private readonly audience: Audience,
  ) {
    this.visibility = new Visibility(scene, state);
    for (const placement of scene.root?.subtree() ?? []) this.refresh(placement);
  }

  /** The drawables of these placements and of all below them. */
  below(tops: Iterable<Placement>): Drawable[] {
    return [...tops]
      .flatMap((top) => top.subtree())
      .flatMap((placement) => this.drawables.get(placement.serial) ?? NONE);
  }

  all(): Drawable[] {
    const all: Drawable[] = [];
    this.drawables.values().forEach((drawables) => all.push(...drawables));
    return all;
  }

  follow({ added, removed, changed, moved, assets, dropped }: SceneChange): void {
    const joints = [moved, added, removed].flatMap((list) =>
      this.hasSkins ? list.filter(({ node }) => this.users.has(node.key)) : [],
    );
    const used = new Set([...assets.map(({ key }) => key), ...dropped, ...joints.map(({ node }) => node.key)]);
    const users = new Set([...used].flatMap((key) => [...(this.users.get(key) ?? [])]));
    if (added[0] && added[0] === this.scene.root) this.reach.makeEmpty();
    if (added.length || removed.length) this.show(this.state);
    added.forEach((placement) => this.refresh(placement));
    for (const user of users) this.scene.placementsOf(user).forEach((placement) => this.refresh(placement));
    for (const placement of new Set([...changed, ...moved]))
      if (!users.has(placement.node.key)) this.refresh(placement);
    for (const placement of removed) this.clear(placement);
  }

  show(state: VisibilityState): void {
    const before = this.visibility;
    this.state = state;
    this.visibility = new Visibility(this.scene, state);
    for (const top of this.visibility.changedSince(before))
      for (const placement of top.subtree()) this.refresh(placement);
  }

  private refresh(placement: Placement): void {
    const { node } = placement;
    this.clear(placement);
    if (!mayDraw(node)) return;
    if (!this.known.has(node)) this.learn(node);
    const drawables = this.visibility.shows(placement) ? drawablesOf(this.scene, placement) : NONE;
    if (drawables.length) this.drawables.set(placement.serial, drawables);
    for (const drawable of drawables) {
      const kind = drawable.instance?.kind;
      if (kind === 'light' || kind === 'camera') this.fixtures.add(drawable);
      if (!drawable.glyph) encloseBox(this.reach, drawable.local, drawable.matrix);
      this.triangles += trianglesOf(drawable);
      this.audience.add(drawable);
    }
  }

  private clear(placement: Placement): void {
    const drawables = this.drawables.get(placement.serial);
    if (!drawables) return;
    for (const drawable of drawables) {
      this.fixtures.delete(drawable);
      this.triangles -= trianglesOf(drawable);
      this.audience.remove(drawable);
    }
    this.drawables.set(placement.serial, undefined);
  }

  private learn(node: SceneNode): void {
    this.known.add(node);
    for (const instance of node.instances) {
      if (instance.kind === 'missing' || instance.kind === 'node') continue;
      const joints = instance.kind === 'mesh' ? (instance.joints ?? []) : [];
      this.hasSkins ||= joints.length > 0;
      for (const key of [instance.target, ...joints]) {
        if (key !== null) this.users.set(key, (this.users.get(key) ?? new Set<Key>()).add(node.key));
      }
    }
  }
}

const isDrawn = ({ kind }: Instance): boolean => kind !== 'node';

const mayDraw = ({ role, instances }: SceneNode): boolean => role === 'joint' || instances.some(isDrawn);

function trianglesOf({ parts }: Drawable): number {
  let count = 0;
  for (const { mode, indices } of parts) if (mode === 'triangles') count += indices.length / 3;
  return count;
}
