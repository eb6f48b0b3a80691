import * as v from 'valibot';
import { nameOf } from '../../shared/collada/asset';
import { frameOf } from '../../shared/collada/frame';
import { hexBytes } from '../../shared/collada/image';
import { imagePathElement } from '../../shared/collada/links';
import { fileName } from '../../shared/collada/uri';
import { visualScenes } from '../../shared/collada/visual-scene';
import { editSchema } from '../../shared/edits';
import { elementOfKind, key } from '../../shared/edits/edit';
import { UserError } from '../../shared/errors';
import { contentsOf } from '../../shared/inspect/contents';
import { inspect } from '../../shared/inspect/details';
import { factsOf } from '../../shared/inspect/mesh';
import type { MeshFacts } from '../../shared/inspect/section';
import { Peer, type Schemas, type Wire } from '../../shared/ipc/peer';
import type {
  HostChannels,
  HostedChannels,
  Progress,
  ViewChannels,
  WorkspaceChannels,
  WorkspaceState,
} from '../../shared/ipc/workspace';
import { ownershipQuestion } from '../../shared/ownership/question';
import type { Mesh } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import type { Opened } from './loader';
import { SceneView, type SceneSink } from './view';
import { Workspace, type Consent } from './workspace';

const SCHEMAS: Schemas<WorkspaceChannels> = {
  edit: v.array(editSchema),
  undo: v.null(),
  redo: v.null(),
  inspect: key,
  contents: v.null(),
  image: key,
  showScene: key,
};

/** Small meshes share an update, up to about this many numbers. */
const BATCH_NUMBERS = 1 << 18;

export type Host = Peer<HostedChannels, HostChannels>;

interface Client {
  peer: Peer<WorkspaceChannels, ViewChannels>;
  view: SceneView;
}

/** Serves one workspace to the windows that show it. One queue orders all that they ask. */
export class Server {
  private readonly workspace: Workspace;
  private readonly clients = new Set<Client>();
  private readonly meshFacts = new Map<Key, MeshFacts>();
  private queue: Promise<unknown> = Promise.resolve();
  private revision = 0;

  constructor(
    private readonly opened: Opened,
    private readonly host: Host,
  ) {
    this.workspace = new Workspace(opened, async (changes) => {
      for (const { view } of this.clients) await view.update(changes);
    });
    host.tell('state', this.state());
  }

  /** Resolves once the window has been sent the whole scene. */
  connect(wire: Wire, onClose: (listener: () => void) => void): Promise<void> {
    const { workspace, meshFacts } = this;
    const { assets, users } = workspace;
    const peer: Client['peer'] = new Peer<WorkspaceChannels, ViewChannels>(
      wire,
      {
        edit: (edits) => this.change(() => workspace.edit(edits, this.consent())),
        undo: () => this.change(() => workspace.undo()),
        redo: () => this.change(() => workspace.redo()),
        inspect: (element) => this.inTurn(() => inspect({ assets, users, meshFacts }, assets.element(element))),
        contents: () => this.inTurn(() => contentsOf(workspace)),
        image: (image) => this.image(image),
        showScene: (scene) => this.inTurn(() => this.show(client, scene)),
      },
      SCHEMAS,
    );
    const client = { peer, view: new SceneView(this.opened, this.sinkFor(peer)) };
    onClose(() => this.clients.delete(client));
    return this.inTurn(() => {
      this.clients.add(client);
      peer.tell('state', this.state());
      return this.show(client);
    });
  }

  save(options: { path?: string; overwrite?: boolean }): Promise<'saved' | 'changed-on-disk'> {
    return this.change(() => this.workspace.save(options));
  }

  private inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => {});
    return result;
  }

  private change<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      try {
        return await task();
      } finally {
        this.revision++;
        const state = this.state();
        this.host.tell('state', state);
        for (const { peer, view } of this.clients) {
          peer.tell('state', state);
          peer.tell('diagnostics', view.diagnostics());
        }
      }
    });
  }

  private async show({ peer, view }: Client, scene?: Key): Promise<void> {
    const progress = (value: Progress | null) => peer.tell('progress', value);
    progress({ label: 'Reading the scene' });
    try {
      await view.show(scene === undefined ? undefined : elementOfKind(this.workspace.assets, scene, 'visual_scene'));
    } finally {
      progress(null);
    }
    peer.tell('diagnostics', view.diagnostics());
  }

  private sinkFor(peer: Client['peer']): SceneSink {
    let batch: Mesh[] = [];
    let numbers = 0;
    let isShowing = false;
    return {
      update(update) {
        isShowing = update.root !== undefined;
        peer.tell('update', update);
      },
      mesh: (mesh, done) => {
        this.meshFacts.set(mesh.key, factsOf(mesh));
        batch.push(mesh);
        for (const { positions, indices } of mesh.parts) numbers += positions.length + indices.length;
        if (numbers < BATCH_NUMBERS && done < 1) return;
        peer.tell('update', { items: batch });
        if (isShowing) peer.tell('progress', { label: 'Reading meshes', done });
        [batch, numbers] = [[], 0];
      },
    };
  }

  private consent(): Consent {
    const { host } = this;
    return {
      async proceed(warning) {
        const choices = [{ id: 'proceed', label: 'Continue' }];
        return (
          (await host.call('ask', { message: 'This changes more than one place.', detail: warning, choices })) ===
          'proceed'
        );
      },
      async take(claims) {
        const answer = await host.call('ask', ownershipQuestion(claims));
        return answer === 'assets' || answer === 'file' ? answer : undefined;
      },
    };
  }

  private async image(key: Key): Promise<Uint8Array> {
    const { assets, loader } = this.opened;
    const image = elementOfKind(assets, key, 'image');
    const uri = imagePathElement(image)?.text ?? '';
    const path = assets.reference(image.document, uri)?.path;
    const embedded = uri.startsWith('data:') ? Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64') : hexBytes(image);
    const bytes = embedded ?? (path && (await loader.tree.read(path)));
    if (!bytes) throw new UserError(`The texture "${uri}" was not found.`);
    // Shared memory cannot leave the process.
    return new Uint8Array(bytes);
  }

  private state(): WorkspaceState {
    const { assets, history, path, isImported } = this.workspace;
    const { unit, meter, upAxis } = frameOf(assets.main.root);
    return {
      path,
      imported: isImported,
      dirty: history.isDirty,
      revision: this.revision,
      ...history.labels,
      document: assets.main.root.key,
      unit: { name: unit, meter },
      upAxis,
      scenes: visualScenes(assets).map((scene) => ({
        key: scene.key,
        name: assets.own.length > 1 ? `${fileName(scene.document.path)}: ${nameOf(scene)}` : nameOf(scene),
      })),
    };
  }
}
