import { createStore } from 'zustand';
import { isPrimitive, withMargins } from '../../shared/collision/margins';
import { defaultName, NODE_DEFAULTS, type CollisionNode, type Source } from '../../shared/collision/node';
import type { CollisionType, Recipe } from '../../shared/collision/recipe';
import { takenNames } from '../../shared/collision/roles';
import { makeRecipe } from '../../shared/collision/settings';
import type { Shape, Triangles } from '../../shared/collision/shape';
import { hasMesh, meshesBelow, Places } from '../../shared/collision/sources';
import type { Collision, StoredNode } from '../../shared/collision/stored';
import { messageOf } from '../../shared/errors';
import type { Path, Placement } from '../../shared/scene/scene';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';
import { placementsAt } from '../viewport/drawing/visibility';
import type { Fit } from './fit-worker';
import type { Fitter, Job } from './fitter';

/** More sources than this are not outlined in the viewport. */
const MOST_SELECTED = 2000;

export interface DraftState {
  /** A new node has no name until one is typed. */
  node: CollisionNode;
  /** The sources' meshes. */
  meshes: ReadonlySet<Placement>;
  /** The collision nodes that were chosen as sources. */
  merged: Key[];
  triangles?: Triangles;
  /** The last result, which may be for earlier settings. */
  fit?: Fit;
  isCurrent: boolean;
  failure?: string;
}

/** A node that is being made or changed. Its sources follow the selection, and its preview follows it. */
export class Draft {
  readonly store;
  /** So that a look at another type loses no setting. */
  private readonly recipes = new Map<CollisionType, Recipe>();
  private readonly unsubscribe: () => void;
  private mirrored?: Path[];
  /** The sources that are not gone. */
  private present: Source[] = [];
  private asked = 0;

  constructor(
    private readonly session: Session,
    private readonly fitter: Fitter,
    private readonly collision: () => Collision,
    readonly old?: StoredNode,
    /** Where the work had got to before a crash. */
    kept?: CollisionNode,
  ) {
    const node = kept ?? old?.node ?? { ...NODE_DEFAULTS, name: '', recipe: makeRecipe('convexHull'), sources: [] };
    this.store = createStore<DraftState>(() => ({ node, meshes: new Set(), merged: [], isCurrent: false }));
    const chosen = (kept ?? old?.node)?.sources ?? this.selected();
    this.choose(chosen.length ? chosen : [{ steps: [], below: true }]);
    this.unsubscribe = session.store.subscribe(({ selection }, before) => {
      if (selection === before.selection || selection === this.mirrored) return;
      // A stray click on the background must not throw the choice away.
      const sources = this.selected();
      if (sources.length) this.choose(sources);
      else if (!selection.length) this.mirror();
    });
  }

  get node(): CollisionNode {
    return this.store.getState().node;
  }

  get engine(): 'dagor' | undefined {
    return this.session.store.getState().workspace?.engine;
  }

  /** The margins are applied here, so that a handle does not wait for the worker. */
  get shapes(): Shape[] | undefined {
    const { fit, node } = this.store.getState();
    return fit?.fitted.map((shape) => withMargins(shape, node.margins));
  }

  /** The shape that can be resized by hand. Dagor fits its own, and keeps no size. */
  get primitive() {
    const shape = this.engine ? undefined : this.shapes?.[0];
    return isPrimitive(shape) ? shape : undefined;
  }

  /** The merged nodes that will go, since this one replaces what they did. */
  get absorbed(): StoredNode[] {
    const { merged } = this.store.getState();
    return this.collision().nodes.filter(({ key, node }) => merged.includes(key) && node.replacesSources);
  }

  get takenNames(): string[] {
    const { absorbed } = this;
    const others = this.collision().nodes.filter((each) => each.key !== this.old?.key && !absorbed.includes(each));
    return takenNames(this.session.scene, others, this.engine);
  }

  get name(): string {
    const { name, recipe, sources } = this.node;
    return name || defaultName(recipe.type, sources, this.takenNames);
  }

  /** What would be lost with it, in a few words. Nothing is, while an old node is only looked at. */
  get unfinished(): string | undefined {
    if (!this.old) return 'the new collision node';
    const isChanged = JSON.stringify(this.node) !== JSON.stringify(this.old.node);
    return isChanged ? 'the changes to the collision node' : undefined;
  }

  change(changes: Partial<CollisionNode>): void {
    this.store.setState({ node: { ...this.node, ...changes } });
    if ('recipe' in changes || 'margins' in changes) void this.build();
  }

  /** Dagor's names are in lower case. */
  rename(name: string): void {
    this.change({ name: this.engine ? name.toLowerCase() : name });
  }

  setType(type: CollisionType): void {
    this.recipes.set(this.node.recipe.type, this.node.recipe);
    this.change({ recipe: this.recipes.get(type) ?? makeRecipe(type), margins: undefined });
  }

  set(settings: object): void {
    const recipe = { ...this.node.recipe, ...settings };
    if (JSON.stringify(recipe) !== JSON.stringify(this.node.recipe)) this.change({ recipe });
  }

  toggle(meshes: readonly Placement[], isChosen: boolean): void {
    const next = new Set(this.store.getState().meshes);
    for (const mesh of meshes) next[isChosen ? 'add' : 'delete'](mesh);
    const places = new Places(this.session.scene);
    this.choose([...next].map((mesh) => places.sourceAt(mesh)));
  }

  /** A collision node stands for its own sources. */
  toggleNode({ key, meshes }: StoredNode, isChosen: boolean): void {
    if (isChosen) this.store.setState(({ merged }) => ({ merged: [...merged, key] }));
    this.toggle([...placementsAt(this.session.scene, meshes)], isChosen);
  }

  /** Reads the sources again, as after a change to the file. */
  reload(): void {
    this.choose(this.node.sources, false);
  }

  async build(): Promise<void> {
    const { node, triangles } = this.store.getState();
    this.store.setState({ isCurrent: false, ...(triangles && { failure: undefined }) });
    const { recipe, margins } = node;
    const fit = await this.run('Building', (worker) => worker.call('fit', { recipe, margins }));
    const now = this.store.getState();
    if (!fit || now.triangles !== triangles) return;
    this.store.setState({ fit, isCurrent: now.node.recipe === recipe && now.node.margins === margins });
  }

  async findBestRotation(): Promise<void> {
    const { recipe } = this.node;
    if (recipe.type !== 'kdop') return;
    const rotation = await this.run('Finding the best rotation', (worker) => worker.call('bestRotation', recipe));
    if (rotation && this.node.recipe === recipe) this.change({ recipe: { ...recipe, ...rotation } });
  }

  /** False if the file did not take it. */
  async save(): Promise<boolean> {
    const { fit, node } = this.store.getState();
    if (!fit) return false;
    const { status } = await this.session.edit({
      kind: 'setCollision',
      // An undo may have taken the node away meanwhile.
      target: this.collision().nodes.find(({ key }) => key === this.old?.key)?.key,
      node: { ...node, name: this.name, sources: this.present },
      shapes: fit.shapes,
      fingerprint: fit.fingerprint,
      absorbs: this.absorbed.map(({ key }) => key),
    });
    return status !== 'cancelled';
  }

  close(): void {
    this.asked++;
    this.unsubscribe();
    this.fitter.cancel();
    if (this.session.store.getState().selection === this.mirrored) this.session.select([]);
  }

  private async run<Answer>(label: string, ask: Job<Answer>['ask']): Promise<Answer | undefined> {
    const { triangles } = this.store.getState();
    try {
      return triangles && (await this.fitter.run({ label, triangles, engine: this.engine, ask }));
    } catch (error) {
      this.store.setState({ failure: messageOf(error) });
      return undefined;
    }
  }

  private selected(): Source[] {
    const { scene, store } = this.session;
    const places = new Places(scene);
    const chosen = [...placementsAt(scene, store.getState().selection)].filter((each) => meshesBelow(each).length);
    return chosen.map((each) => places.sourceAt(each, !hasMesh(each)));
  }

  private choose(sources: Source[], isNew = true): void {
    const { flags, nodes } = this.collision();
    const { meshes } = new Places(this.session.scene).resolve(sources, ({ node }) => flags.get(node.key));
    const paths = new Set(this.store.getState().merged.length ? meshes.map(({ path }) => path) : []);
    const isWhole = (key: Key) => nodes.find((each) => each.key === key)?.meshes.every((path) => paths.has(path));
    this.store.setState(({ node, merged }) => ({
      node: { ...node, sources },
      meshes: new Set(meshes),
      merged: merged.filter(isWhole),
      ...(isNew && { triangles: undefined, isCurrent: false }),
    }));
    if (isNew) this.mirror();
    void this.fetch(sources);
  }

  /** With the meshes themselves selected, Ctrl-click can take one out of a group. */
  private mirror(): void {
    const { meshes, node } = this.store.getState();
    const isEverything = node.sources.some(({ steps, below }) => below && !steps.length);
    this.mirrored = isEverything || meshes.size > MOST_SELECTED ? [] : [...meshes].map(({ path }) => path);
    this.session.select(this.mirrored);
  }

  private async fetch(wanted: Source[]): Promise<void> {
    const turn = ++this.asked;
    try {
      if (!wanted.length) throw new Error('Choose a source: tick it above, or click it in the viewport.');
      const { sources, triangles } = await this.session.workspace.call('collisionSource', wanted);
      if (turn !== this.asked) return;
      this.present = sources;
      if (isSame(triangles, this.store.getState().triangles)) return;
      this.store.setState({ triangles });
      await this.build();
    } catch (error) {
      if (turn !== this.asked) return;
      this.fitter.cancel();
      this.store.setState({ triangles: undefined, fit: undefined, isCurrent: false, failure: messageOf(error) });
    }
  }
}

const isSame = (a: Triangles, b: Triangles | undefined) =>
  (['positions', 'indices'] as const).every(
    (list) => a[list].length === b?.[list].length && a[list].every((value, at) => value === b[list][at]),
  );
