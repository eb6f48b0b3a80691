import type { Edit } from '../../shared/edits';
import type { MeshFacts } from '../../shared/inspect/section';
import type { Handlers, Peer, Schemas } from '../../shared/ipc/peer';
import type { EditResult, HostChannels, HostedChannels } from '../../shared/ipc/workspace';
import type { Key } from '../../shared/xml/key';
import type { Journal } from './journal';
import type { Workspace } from './workspace';

export type Host = Peer<HostedChannels, HostChannels>;

/** What the server offers to the code that answers a window's channels. */
export interface Service {
  workspace: Workspace;
  /** The main process, for dialogs. */
  host: Host;
  /** Absent where the file is only drawn. */
  journal?: Journal;
  meshFacts: ReadonlyMap<Key, MeshFacts>;
  /** Runs a task that only reads, once those before it are done. A task must not wait for another. */
  inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result>;
  /** As `inTurn`, and then tells the windows the new state. */
  change<Result>(task: () => Promise<Result>): Promise<Result>;
  /** Calls the listener at the end of every `change`. */
  afterChange(listener: () => void): void;
  /** One undo step, with the window's prompts. It takes its own turn. */
  edit(edits: Edit[]): Promise<EditResult>;
}

/** A group of channels that a window may call, made once for each workspace. */
export interface Feature<Channels> {
  schemas: Schemas<Channels>;
  handlers(service: Service): Handlers<Channels>;
}
