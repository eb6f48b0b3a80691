import * as v from 'valibot';
import { nameOf } from '../../shared/collada/asset';
import { frameOf } from '../../shared/collada/frame';
import { fileName } from '../../shared/collada/uri';
import { visualScenes } from '../../shared/collada/visual-scene';
import type { Edit } from '../../shared/edits';
import { elementOfKind, key } from '../../shared/edits/edit';
import { factsOf } from '../../shared/inspect/mesh';
import type { MeshFacts } from '../../shared/inspect/section';
import { keptDraftSchema, type KeptDraft } from '../../shared/ipc/collision';
import { pack } from '../../shared/ipc/packed-update';
import { Peer, type Handlers, type Wire } from '../../shared/ipc/peer';
import type {
  EditResult,
  FeatureChannels,
  Progress,
  ViewChannels,
  WorkspaceChannels,
  WorkspaceState,
} from '../../shared/ipc/workspace';
import { mostLevels } from '../../shared/meshing/levels';
import { ReadOnlyError } from '../../shared/ownership/guard';
import { ownershipQuestion } from '../../shared/ownership/question';
import type { Mesh } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import type { Journals } from '../files/journals';
import { offerAccess, onLocalCopies } from '../references/access';
import type { Host, Service } from './feature';
import { featureHandlers, featureSchemas } from './features';
import { Journal } from './journal';
import type { Opened } from './loader';
import { SceneView, type SceneSink } from './view';
import { Workspace, type Consent } from './workspace';

/** Small meshes share an update, up to about this many numbers. */
const BATCH_NUMBERS = 1 << 18;
/** Each report of progress costs the window a frame. */
const PROGRESS_MS = 200;

interface Client {
  peer: Peer<WorkspaceChannels, ViewChannels>;
  view: SceneView;
}

/** Serves one workspace to the windows that show it. One queue orders all that they ask. */
export class Server implements Service {
  readonly workspace: Workspace;
  journal?: Journal;
  private readonly clients = new Set<Client>();
  private readonly handlers: Handlers<FeatureChannels>;
  readonly meshFacts = new Map<Key, MeshFacts>();
  private readonly listeners: (() => void)[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private revision = 0;
  /** The window that has the journal's draft. */
  private drafter?: Client;
  private building?: Promise<void>;

  constructor(
    private readonly opened: Opened,
    readonly host: Host,
  ) {
    this.workspace = new Workspace(opened, async (changes) => {
      for (const { view } of this.clients) await view.update(changes);
    });
    this.handlers = featureHandlers(this);
    host.tell('state', this.state());
  }

  /** From now on unsaved work is kept in a journal. What an earlier one holds is brought back first. */
  async keepJournal(journals: Journals): Promise<void> {
    const journal = new Journal(this.workspace, journals);
    await journal.recover(() => this.workspace.completeForCollada().catch(() => {}));
    this.journal = journal;
    if (journal.news) this.host.tell('state', this.state());
  }

  /** Resolves once the window has been sent the whole scene. */
  connect(wire: Wire, onClose: (listener: () => void) => void): Promise<void> {
    const peer: Client['peer'] = new Peer<WorkspaceChannels, ViewChannels>(
      wire,
      {
        ...this.handlers,
        showScene: (scene) => this.inTurn(() => this.show(client, scene)),
        showLevel: (level) => this.inTurn(() => client.view.showLevel(level)),
        keepDraft: (draft) => this.inTurn(() => this.keepDraft(client, draft)),
        takeDraft: () => this.takeDraft(client),
      },
      {
        ...featureSchemas,
        showScene: key,
        showLevel: key,
        keepDraft: v.nullable(keptDraftSchema),
        takeDraft: v.null(),
      },
    );
    const client = { peer, view: new SceneView(this.opened, this.sinkFor(peer)) };
    onClose(() => this.clients.delete(client));
    return this.inTurn(() => {
      this.clients.add(client);
      peer.tell('state', this.state());
      return this.show(client);
    });
  }

  /** Builds the collision nodes that a Dagor asset came with. Edits and saves wait for that. */
  async buildCollision(): Promise<void> {
    if (!this.workspace.dagor?.unbuilt.length) return;
    const show = (progress: Progress | null) => this.clients.forEach(({ peer }) => peer.tell('progress', progress));
    await (this.building ??= import('./dagor-building').then(({ buildForWindow }) => buildForWindow(this, show)));
  }

  async edit(edits: Edit[]): Promise<EditResult> {
    if (this.workspace.dagor) await this.buildCollision();
    try {
      return await this.change(() => this.workspace.edit(edits, this.consent()));
    } catch (error) {
      if (!(error instanceof ReadOnlyError)) throw error;
      if (!(await offerAccess(this, error.element))) return { status: 'cancelled' };
      return this.edit(edits.map((edit) => onLocalCopies(this.workspace.assets, edit)));
    }
  }

  afterChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  async save(options: { path?: string; overwrite?: boolean }): Promise<'saved' | 'changed-on-disk'> {
    if (this.workspace.dagor) await this.buildCollision();
    return this.change(() => this.workspace.save(options));
  }

  inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => {});
    return result;
  }

  change<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      try {
        return await task();
      } finally {
        this.revision++;
        this.journal?.write();
        for (const listener of this.listeners) listener();
        const state = this.state();
        this.host.tell('state', state);
        for (const { peer, view } of this.clients) {
          peer.tell('state', state);
          peer.tell('diagnostics', view.diagnostics());
        }
      }
    });
  }

  private keepDraft(client: Client, draft: KeptDraft | null): void {
    if (!this.journal || (!draft && this.drafter !== client)) return;
    [this.journal.draft, this.drafter] = [draft ?? undefined, client];
    this.journal.write();
  }

  private takeDraft(client: Client): KeptDraft | null {
    if (!this.journal?.draft || (this.drafter && this.clients.has(this.drafter))) return null;
    this.drafter = client;
    return this.journal.draft;
  }

  private async show({ peer, view }: Client, scene?: Key): Promise<void> {
    const progress = (value: Progress | null) => peer.tell('progress', value);
    progress({ label: 'Reading the scene' });
    try {
      await view.show(scene === undefined ? undefined : elementOfKind(this.workspace.assets, scene, 'visual_scene'));
    } catch (error) {
      // A first scene that fails must not pass for one that has arrived, and is empty.
      if (scene !== undefined) progress(null);
      throw error;
    }
    progress(null);
    peer.tell('diagnostics', view.diagnostics());
  }

  private sinkFor(peer: Client['peer']): SceneSink {
    let batch: Mesh[] = [];
    let numbers = 0;
    let isShowing = false;
    let toldAt = 0;
    return {
      update(update) {
        isShowing = update.root !== undefined;
        peer.tell('update', pack(update));
      },
      mesh: (mesh, done) => {
        this.meshFacts.set(mesh.key, factsOf(mesh));
        batch.push(mesh);
        for (const { positions, indices } of mesh.parts) numbers += positions.length + indices.length;
        if (numbers < BATCH_NUMBERS && done < 1) return;
        peer.tell('update', pack({ items: batch }));
        [batch, numbers] = [[], 0];
        if (!isShowing || done === 1 || performance.now() - toldAt < PROGRESS_MS) return;
        toldAt = performance.now();
        peer.tell('progress', { label: 'Reading meshes', done });
      },
    };
  }

  private consent(): Consent {
    const { host } = this;
    return {
      async proceed(warning) {
        const choices = [{ id: 'proceed', label: 'Continue' }];
        const question =
          typeof warning === 'string'
            ? { message: 'This changes more than one place.', detail: warning, choices }
            : warning;
        return (await host.call('ask', question)) === 'proceed';
      },
      async take(claims) {
        const answer = await host.call('ask', ownershipQuestion(claims));
        return answer === 'assets' || answer === 'file' ? answer : undefined;
      },
    };
  }

  private state(): WorkspaceState {
    const { assets, history, tours, path, isImported, dagor } = this.workspace;
    const { unit, meter, upAxis } = frameOf(assets.main.root);
    return {
      path,
      imported: isImported && !dagor,
      ...(dagor && { engine: 'dagor', savesTo: dagor.path }),
      dirty: history.isDirty,
      revision: this.revision,
      news: this.journal?.news,
      ...history.labels,
      document: assets.main.root.key,
      unit: { name: unit, meter },
      upAxis,
      tours: tours.book,
      unsavedTours: tours.isUnsaved,
      levels: mostLevels(assets),
      scenes: visualScenes(assets).map((scene) => ({
        key: scene.key,
        name: assets.own.length > 1 ? `${fileName(scene.document.path)}: ${nameOf(scene)}` : nameOf(scene),
      })),
    };
  }
}
