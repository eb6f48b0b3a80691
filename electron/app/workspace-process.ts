import { app, MessageChannelMain, utilityProcess, type WebContents } from 'electron';
import * as v from 'valibot';
import { PORT } from '../../shared/ipc/bridge';
import { Peer, type Handlers, type Schemas } from '../../shared/ipc/peer';
import { CONNECT, type FromWorkspace, type HostChannels, type HostedChannels } from '../../shared/ipc/workspace';
import { built } from './paths';

export const appDataFolder = (): string => process.env.DAEDAL_DATA || app.getPath('userData');

const schemas: Schemas<HostChannels> = {
  state: v.object({
    path: v.string(),
    imported: v.boolean(),
    savesTo: v.optional(v.string()),
    dirty: v.boolean(),
    revision: v.number(),
    undo: v.optional(v.string()),
    redo: v.optional(v.string()),
    document: v.number(),
    unit: v.object({ name: v.string(), meter: v.number() }),
    upAxis: v.picklist(['X_UP', 'Y_UP', 'Z_UP']),
    scenes: v.array(v.object({ key: v.number(), name: v.string() })),
    unsavedTours: v.optional(v.boolean()),
  }),
  ask: v.object({
    message: v.string(),
    detail: v.string(),
    choices: v.array(v.object({ id: v.string(), label: v.string() })),
  }),
  choosePath: v.object({
    purpose: v.picklist(['open', 'save', 'folder']),
    title: v.string(),
    extensions: v.optional(v.array(v.string())),
    suggestion: v.optional(v.string()),
  }),
  openTab: v.string(),
  editImage: v.string(),
  searchPaths: v.nullable(v.array(v.string())),
  reopen: v.null(),
  failed: v.string(),
};

/** A host without a window leaves out what needs one. */
export interface WorkspaceHost extends Partial<Handlers<HostChannels>> {
  /** The process has ended without being asked to. */
  died(): void;
}

/** The process of one open file. It can be started before the file is known, so that an open need not wait. */
export class WorkspaceProcess {
  host?: WorkspaceHost;
  /** False once it has ended, for any reason. */
  alive = true;
  /** While a message from the process is being handled: the page whose request led to it, if one did. */
  asker?: WebContents;
  /** In the order of their ports, which is how the process counts them. */
  private readonly pages: WebContents[] = [];
  private readonly child = utilityProcess.fork(built('main/workspace.cjs'), [], {
    serviceName: 'Daedal workspace',
    env: { ...process.env, DAEDAL_DATA: appDataFolder() },
  });
  readonly peer = new Peer<HostChannels, HostedChannels>(
    {
      post: (message) => this.child.postMessage(message),
      listen: (receive) =>
        this.child.on('message', ({ message, asker }: FromWorkspace) => {
          this.asker = asker === undefined ? undefined : this.pages[asker];
          receive(message);
        }),
    },
    {
      state: (state) => this.host?.state?.(state),
      ask: (question) => this.host?.ask?.(question) ?? 'cancel',
      choosePath: (request) => this.host?.choosePath?.(request) ?? null,
      openTab: (path) => this.host?.openTab?.(path),
      editImage: (path) => this.host?.editImage?.(path),
      searchPaths: (folders) => this.host?.searchPaths?.(folders) ?? [],
      reopen: () => this.host?.reopen?.(null),
      failed: (message) => this.host?.failed?.(message),
    },
    schemas,
  );

  constructor() {
    this.child.once('exit', () => {
      if (!this.alive) return;
      this.alive = false;
      this.host?.died();
      this.peer.close(new Error('The process that held the file stopped unexpectedly.'));
    });
  }

  /** Gives the page a port to this workspace. It arrives there as a `PortMessage` with this id. */
  connect(contents: WebContents, id: number): void {
    const { port1, port2 } = new MessageChannelMain();
    this.pages.push(contents);
    this.child.postMessage(CONNECT, [port1]);
    contents.postMessage(PORT, id, [port2]);
  }

  end(): void {
    if (!this.alive) return;
    this.alive = false;
    this.host = undefined;
    this.peer.close(new Error('The file was closed.'));
    // A process that is still starting cannot be killed yet.
    if (!this.child.kill()) this.child.once('spawn', () => this.child.kill());
  }
}
