import { createStore, useStore } from 'zustand';
import type { Diagnostic } from '../../shared/diagnostic';
import type { Edit } from '../../shared/edits';
import { messageOf } from '../../shared/errors';
import { unpack } from '../../shared/ipc/packed-update';
import { Peer } from '../../shared/ipc/peer';
import type { EditResult, Progress, ViewChannels, WorkspaceChannels, WorkspaceState } from '../../shared/ipc/workspace';
import { Scene, type Path, type SceneChange } from '../../shared/scene/scene';
import type { SceneItem, SceneUpdate } from '../../shared/scene/types';
import { withValidation } from '../../shared/validate/verdict';
import type { Key } from '../../shared/xml/key';
import { Animator } from './animator';
import { Playhead } from './playhead';
import type { Tint } from './tint';

/** The type under which a dragged swatch carries its material's key. */
export const MATERIAL_DRAG = 'application/x-daedal-material';

export interface SessionState {
  workspace?: WorkspaceState;
  /** Null when the whole scene has arrived. */
  progress: Progress | null;
  /** True from the first time that it has. */
  opened: boolean;
  diagnostics: Diagnostic[];
  /** The last one is the active one. */
  selection: Path[];
  /** What Properties shows instead of the selection: a material, or the subject of a problem. */
  inspected?: Key;
  /** Each hides all that is below it too. Hiding changes the view, never the file. */
  hidden: ReadonlySet<Path>;
  hiddenLayers: ReadonlySet<string>;
  /** When not empty, only these and what is below them are drawn. */
  isolated: ReadonlySet<Path>;
  /** The level of detail that meshes are drawn at. */
  level?: number;
  /** The material being dragged, which a drag event does not reveal until the drop. */
  dragged?: Key;
  /** One at a time: whoever sets it replaces the last. */
  tint?: Tint;
  /** What the last edit had to say, until it is dismissed. */
  notes?: string[];
  /** The last failure, until it is dismissed. */
  error?: string;
}

let sessions = 0;

/** One open file, as a window sees it. */
export class Session {
  readonly id = ++sessions;
  readonly scene = new Scene();
  readonly playhead = new Playhead();
  readonly animator = new Animator(this.scene, this.playhead, (change) => this.tell(change));
  readonly workspace: Peer<ViewChannels, WorkspaceChannels>;
  readonly store = createStore<SessionState>(() => ({
    progress: { label: 'Opening' },
    opened: false,
    diagnostics: [],
    selection: [],
    hidden: new Set(),
    hiddenLayers: new Set(),
    isolated: new Set(),
  }));
  private readonly listeners = new Set<(change: SceneChange) => void>();
  /** The items as the workspace has them, while a preview stands in their place. */
  private readonly previewed = new Map<Key, SceneItem>();
  /** Flaws that only the window can find, such as an image that does not decode. */
  private readonly reported = new Map<SceneItem, Diagnostic>();
  private workspaceDiagnostics: Diagnostic[] = [];
  private validated: Diagnostic[] = [];
  private port?: MessagePort;
  private receive?: (message: unknown) => void;

  /** Without a port it waits for `connect`, so that its panels can be made before a file is chosen. */
  constructor(port?: MessagePort) {
    this.workspace = new Peer<ViewChannels, WorkspaceChannels>(
      {
        post: (message) => this.port?.postMessage(message),
        listen: (receive) => (this.receive = receive),
      },
      {
        update: (packed) => {
          const update = unpack(packed);
          if (this.previewed.size) for (const { key } of update.items) this.previewed.delete(key);
          this.takeIn(update);
        },
        progress: (progress) => this.store.setState(progress ? { progress } : { progress, opened: true }),
        state: (workspace) => {
          const { news } = workspace;
          const { workspace: before, notes } = this.store.getState();
          const isNews = news !== before?.news && (news !== undefined || notes?.[0] === before?.news);
          this.store.setState({ workspace, ...(isNews && { notes: news ? [news] : undefined }) });
        },
        diagnostics: (diagnostics) => {
          this.workspaceDiagnostics = diagnostics;
          this.listDiagnostics();
        },
      },
    );
    if (port) this.connect(port);
  }

  connect(port: MessagePort): void {
    this.port = port;
    port.onmessage = (event) => this.receive?.(event.data);
  }

  /** Returns the function that ends the subscription. */
  onSceneChange(listener: (change: SceneChange) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  select(selection: Path[]): void {
    this.store.setState({ selection, inspected: undefined });
  }

  /** Brings the scene to the playhead's time. Whoever draws calls it first. */
  pose(): void {
    this.animator.pose();
  }

  /** Shows changed copies of items during a drag. `edit` or `endPreview` ends it. */
  preview(...items: SceneItem[]): void {
    for (const { kind, key } of items) {
      const real = this.scene.get(kind, key);
      if (real && !this.previewed.has(key)) this.previewed.set(key, real);
    }
    // Curves that are being dragged must play as they are shown. Anything else stands in place of its pose.
    if (items.some(({ kind }) => kind === 'animation' || kind === 'clip')) this.takeIn({ items });
    else this.apply({ items });
  }

  endPreview(): void {
    const items = [...this.previewed.values()];
    this.previewed.clear();
    if (items.length) this.takeIn({ items });
  }

  /** One undo step. When it resolves the scene shows the result, and a failure is in `error`. */
  async edit(...edits: Edit[]): Promise<EditResult> {
    try {
      const result = await this.workspace.call('edit', edits);
      if (result.notes) this.store.setState({ notes: result.notes });
      return result;
    } catch (error) {
      this.store.setState({ error: messageOf(error) });
      return { status: 'cancelled' };
    } finally {
      this.endPreview();
    }
  }

  /** Lists a flaw of the item among the problems, until the item changes. */
  report(item: SceneItem, diagnostic: Diagnostic): void {
    this.reported.set(item, diagnostic);
    this.listDiagnostics();
  }

  /** Takes back the flaws of all items of a kind, to be found anew. */
  retract(kind: SceneItem['kind']): void {
    for (const item of this.reported.keys()) if (item.kind === kind) this.reported.delete(item);
    this.listDiagnostics();
  }

  setValidated(diagnostics: Diagnostic[]): void {
    this.validated = diagnostics;
    this.listDiagnostics();
  }

  private listDiagnostics(): void {
    for (const item of this.reported.keys()) {
      if (this.scene.get(item.kind, item.key) !== item) this.reported.delete(item);
    }
    const known = withValidation(this.workspaceDiagnostics, this.validated);
    this.store.setState({ diagnostics: [...known, ...this.reported.values()] });
  }

  /** An open port would keep the whole scene in memory. */
  close(): void {
    this.port?.close();
  }

  private takeIn(update: SceneUpdate): void {
    this.animator.takeIn(update, () => this.apply(update));
  }

  private tell(change: SceneChange): void {
    for (const listener of this.listeners) {
      try {
        listener(change);
      } catch (error) {
        // The other panels must still hear of the change.
        reportError(error);
      }
    }
  }

  private apply(update: SceneUpdate): void {
    const change = this.scene.apply(update);
    if (this.reported.size && (change.assets.length || change.dropped.length)) this.listDiagnostics();
    this.tell(change);
    if (!change.removed.length) return;
    const { selection } = this.store.getState();
    const left = selection.filter((path) => this.scene.at(path));
    if (left.length < selection.length) this.store.setState({ selection: left });
  }
}

export function useSessionState<Value>(session: Session, select: (state: SessionState) => Value): Value {
  return useStore(session.store, select);
}
