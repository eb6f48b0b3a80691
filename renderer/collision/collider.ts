import { createStore } from 'zustand';
import type { NamingEngine } from '../../shared/collision/naming';
import { goneNote, type CollisionNode } from '../../shared/collision/node';
import { meshRoles, type Role } from '../../shared/collision/roles';
import type { Collision, StoredNode } from '../../shared/collision/stored';
import { fileName } from '../../shared/collada/uri';
import type { Edit } from '../../shared/edits';
import { messageOf } from '../../shared/errors';
import type { KeptDraft } from '../../shared/ipc/collision';
import type { Key } from '../../shared/xml/key';
import { markUnfinished } from '../store/app';
import type { Session } from '../store/session';
import type { Tint } from '../store/tint';
import { perSession } from '../ui/per-session';
import { counted } from '../ui/words';
import type { View } from '../viewport/view';
import { Draft } from './draft';
import { Fitter } from './fitter';
import { Hulls, type Display } from './hulls';
import { slotOf } from './overlay';
import { nodesUnder } from './pick';
import { collisionTint } from './tint';

export interface ColliderState extends Display {
  collision?: Collision;
  isPanelShown: boolean;
  /** The shapes are drawn even while the panel is not. */
  isPinned: boolean;
  /** The draft is on its way into the file, and must not change any more. */
  isSaving?: boolean;
  /** What the last rebuild or export has to say. */
  report?: { lines: string[]; isFailure?: boolean };
}

const NO_COLLISION: Collision = { nodes: [], flags: new Map(), materials: [] };

/** A drag changes the draft in every frame. */
const KEEP_MS = 200;

export const colliderOf = perSession((session) => new Collider(session));

/** A session's collision as the window knows it. It asks the workspace only while something shows it. */
export class Collider {
  readonly store = createStore<ColliderState>(() => ({
    roles: [],
    isPanelShown: false,
    isPinned: false,
    isOnly: false,
    kdopStyle: 'planes',
  }));
  readonly fitter = new Fitter();
  private readonly hulls: Hulls;
  private tint?: Tint;
  private keeping?: number;

  constructor(readonly session: Session) {
    const slot = slotOf(session);
    this.hulls = slot.content = new Hulls(() => slot.redraw?.());
    slot.collider = this;
    this.store.subscribe((state, before) => {
      const { collision, roles, isOnly } = state;
      if (isWanted(state) && !isWanted(before)) void this.refresh();
      if (isOnly !== before.isOnly || (isOnly && roles !== before.roles)) this.paint(isOnly, roles);
      this.hulls.show(isWanted(state) ? collision?.nodes : undefined, state);
    });
    session.store.subscribe(({ workspace, progress, tint, selection }, before) => {
      if (selection !== before.selection && selection.length) this.store.setState({ current: undefined });
      if (tint !== before.tint && tint !== this.tint) this.store.setState({ isOnly: false });
      const hasChanged = workspace?.revision !== before.workspace?.revision || (before.progress && !progress);
      if (hasChanged && isWanted(this.store.getState())) void this.refresh();
    });
  }

  get nodes(): StoredNode[] {
    return this.store.getState().collision?.nodes ?? [];
  }

  async refresh(): Promise<void> {
    const { workspace, scene, store } = this.session;
    if (!store.getState().opened) return;
    try {
      const collision = await workspace.call('collision', null);
      this.store.setState({ collision, roles: meshRoles(scene, collision) });
      const { draft, isSaving } = this.store.getState();
      if (!isSaving) draft?.reload();
    } catch (error) {
      store.setState({ error: messageOf(error) });
    }
  }

  togglePinned(): void {
    this.store.setState(({ isPinned }) => ({ isPinned: !isPinned }));
  }

  toggleOnly(): void {
    this.store.setState(({ isOnly }) => ({ isOnly: !isOnly }));
  }

  /** Chooses the nearest node under the pointer, and at each further click the next. False leaves it to the meshes. */
  click(view: View, event: PointerEvent): boolean {
    const { isPanelShown, draft, current } = this.store.getState();
    if (!isPanelShown || draft || event.ctrlKey || event.metaKey || event.shiftKey) return false;
    const keys = nodesUnder(view, event, this.nodes);
    const next = keys.at(keys.findIndex((key) => key === current) + 1);
    if (next !== undefined) this.session.select([]);
    this.store.setState({ current: next });
    return next !== undefined;
  }

  /** The Delete key. False if no node is chosen. */
  removeCurrent(): boolean {
    const { isPanelShown, draft, current } = this.store.getState();
    // The selection is then the draft's sources, which must not leave the model.
    if (isPanelShown && draft) return true;
    const chosen = isPanelShown && this.nodes.find(({ key }) => key === current);
    if (chosen) void this.remove(chosen.key);
    return Boolean(chosen);
  }

  /** Begins a new node from the selection, or changes one. */
  start(old?: StoredNode, kept?: CollisionNode): void {
    const { draft, collision: known } = this.store.getState();
    if (draft || known?.scene !== this.session.scene.root?.step) return;
    const collision = () => this.store.getState().collision ?? NO_COLLISION;
    const begun = new Draft(this.session, this.fitter, collision, old, kept);
    const mark = () => {
      markUnfinished(this.session, this.store.getState().draft?.unfinished);
      this.keeping ??= window.setTimeout(() => this.keepDraft(), KEEP_MS);
    };
    begun.store.subscribe(({ node }, before) => node !== before.node && mark());
    this.store.setState({ draft: begun, report: undefined });
    mark();
  }

  resume({ node, replaces }: KeptDraft): void {
    this.start(
      this.nodes.find((each) => each.node.name === replaces),
      node,
    );
  }

  discard(): void {
    this.store.getState().draft?.close();
    this.store.setState({ draft: undefined });
    markUnfinished(this.session);
    this.keepDraft();
  }

  async save(): Promise<void> {
    const { draft, isSaving } = this.store.getState();
    if (!draft || isSaving) return;
    const known = this.nodes.map(({ key }) => key);
    this.store.setState({ isSaving: true });
    if (await draft.save()) {
      await this.refresh();
      this.discard();
      this.store.setState({ current: this.nodes.find(({ key }) => !known.includes(key))?.key ?? draft.old?.key });
    }
    this.store.setState({ isSaving: false });
  }

  async remove(target: Key): Promise<void> {
    await this.session.edit({ kind: 'removeCollision', target });
  }

  async rebuildStale(): Promise<void> {
    const stale = this.nodes.filter((each) => each.stale);
    if (stale.length) await this.rebuild(stale);
    else this.store.setState({ report: { lines: ['No collision node is stale.'] } });
  }

  /** One undo step for all that can be built. A cancel changes nothing. */
  async rebuild(nodes: StoredNode[]): Promise<void> {
    const { workspace, store } = this.session;
    const edits: Edit[] = [];
    const lines: string[] = [];
    for (const { key, node, missing } of nodes) {
      try {
        const { sources, triangles } = await workspace.call('collisionSource', node.sources);
        const fit = await this.fitter.run({
          label: `Rebuilding ${node.name}`,
          triangles,
          engine: store.getState().workspace?.engine,
          ask: (worker) => worker.call('fit', node),
        });
        if (!fit) return;
        const { shapes, fingerprint, assessment } = fit;
        if (assessment.problem) throw new Error(assessment.problem);
        edits.push({ kind: 'setCollision', target: key, node: { ...node, sources }, shapes, fingerprint });
        lines.push(...missing.map((gone) => goneNote(node, gone)));
      } catch (error) {
        lines.push(`"${node.name}" was not rebuilt. ${messageOf(error)}`);
      }
    }
    await this.session.edit(...edits);
    this.store.setState({ report: lines.length ? { lines, isFailure: edits.length < nodes.length } : undefined });
  }

  async export(engine: NamingEngine, alone: boolean): Promise<void> {
    try {
      const exported = await this.session.workspace.call('exportCollision', { engine, alone });
      if (!exported) return;
      const summary = `Wrote ${fileName(exported.path)}, with ${counted(exported.meshes.length, 'named shape')}.`;
      this.store.setState({ report: { lines: [summary, ...exported.notes] } });
    } catch (error) {
      this.store.setState({ report: { lines: [messageOf(error)], isFailure: true } });
    }
  }

  private keepDraft(): void {
    clearTimeout(this.keeping);
    this.keeping = undefined;
    const { draft } = this.store.getState();
    const kept = draft?.unfinished ? { node: draft.node, replaces: draft.old?.node.name } : null;
    // The workspace refuses settings that are out of range, and keeps the last good ones.
    this.session.workspace.call('keepDraft', kept).catch(() => {});
  }

  private paint(isOnly: boolean, roles: Role[]): void {
    const wasOnShow = this.session.store.getState().tint === this.tint;
    this.tint = isOnly ? collisionTint(roles) : undefined;
    if (isOnly || wasOnShow) this.session.store.setState({ tint: this.tint });
  }
}

const isWanted = ({ isPanelShown, isPinned, isOnly, draft }: ColliderState) =>
  isPanelShown || isPinned || isOnly || draft !== undefined;
