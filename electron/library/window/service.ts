import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { messageOf, refuse } from '../../../shared/errors';
import type { LibraryHostChannels, LibraryHostedChannels, LibraryState } from '../../../shared/ipc/library';
import type { Handlers, Peer, Schemas } from '../../../shared/ipc/peer';
import { isAmong, RECORDS } from '../../../shared/library/paths';
import type { FileStatus, Progress } from '../../../shared/library/status';
import { approve, approvedFolders, isApproved } from '../approved';
import { withoutPassword } from '../database/connect';
import { explained } from '../database/failures';
import { Stopped, type Watcher } from '../progress';
import { statsOf } from '../working/stamps';
import { statusOfFile } from '../working/status';
import { libraryPath, workingFolderOf, type Desk, type WorkingFolder } from '../working-folder';
import { Connection } from './connection';

export type Work<Result> = (desk: Desk, watcher: Watcher) => Promise<Result>;

export type Host = Peer<LibraryHostedChannels, LibraryHostChannels>;

/** A group of channels. */
export interface Feature<Channels> {
  schemas: Schemas<Channels>;
  handlers(service: Service): Handlers<Channels>;
}

/** The library of one window: which working folder it shows, and the one queue of all that changes it. */
export class Service {
  connection?: Connection;
  /** What the user last dropped on the library. */
  dropped: string[] = [];
  private problem?: string;
  private running?: { label: string; progress?: Progress; stopper: AbortController };
  private version = 0;
  private activeFile?: string;
  private standing?: { file: string; status?: FileStatus; problem?: string };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly host: Host,
    private readonly tell: (state: LibraryState) => void,
  ) {}

  get current(): Connection {
    return this.connection ?? refuse('No library is open.');
  }

  get desk(): Desk {
    return this.current.desk;
  }

  /** Shows the working folder of the active file, or else the one that is shown, or else the last. */
  follow(file: string | null): void {
    this.activeFile = file ?? undefined;
    try {
      const root = file ?? (this.connection ? undefined : this.known()[0]);
      const folder = root === undefined ? undefined : workingFolderOf(root);
      if (folder) this.show(folder);
    } catch (error) {
      this.drop();
      this.problem = messageOf(error);
    }
    this.publish();
    void this.lookAtActive();
  }

  /** It connects only to a library that the user has approved. */
  show(folder: WorkingFolder, password?: string): void {
    const isShown = JSON.stringify(folder) === JSON.stringify(this.connection?.folder);
    if (isShown && !password && this.connection?.link !== 'unapproved') return;
    const mayConnect = isApproved(folder);
    this.drop();
    this.connection = new Connection(folder, () => this.changed());
    if (mayConnect) {
      void this.connection.connect(password);
      // Only the order of the list is at stake.
      approve(folder).catch(() => {});
    }
    this.changed();
  }

  /** What is under way ends first. */
  drop(): void {
    const { connection } = this;
    void this.queue.then(() => connection?.close());
    this.connection = this.problem = this.standing = undefined;
  }

  changed(): void {
    this.version++;
    this.publish();
    void this.lookAtActive();
  }

  /** Gives a function that asks once for each version, as what it asks is costly. */
  perVersion<Value>(ask: (connection: Connection) => Promise<Value>): () => Promise<Value> {
    let last: { version: number; answer: Promise<Value> } | undefined;
    return () => {
      if (last?.version !== this.version) last = { version: this.version, answer: ask(this.current) };
      return last.answer;
    };
  }

  /** One at a time. `label` is as in "Checking in". */
  job<Result>(label: string, work: Work<Result>): Promise<Result> {
    const { desk, connection } = this;
    const result = this.queue.then(async () => {
      const stopper = new AbortController();
      const show = (progress?: Progress) => {
        this.running = { label, progress, stopper };
        this.publish();
      };
      show();
      try {
        return await work(desk, { show, signal: stopper.signal });
      } finally {
        this.running = undefined;
        this.changed();
        void connection?.poll();
      }
    });
    this.queue = result.catch(() => {});
    return result;
  }

  stop(): void {
    this.running?.stopper.abort(new Stopped());
  }

  publish(): void {
    const { connection, version, running, activeFile: file } = this;
    const path = file && connection && libraryPath(connection.folder, file);
    const standing = connection?.link === 'open' && this.standing?.file === file && this.standing;
    this.tell({
      version,
      busy: running?.label,
      progress: running?.progress,
      known: this.known(),
      problem: connection?.problem ?? this.problem,
      folder: connection && summaryOf(connection),
      active: path && !isAmong(path, [RECORDS]) ? { file, path, ...standing, isWritable: isWritable(file) } : undefined,
    });
  }

  known(): string[] {
    try {
      return approvedFolders().flatMap(({ root }) => (existsSync(root) ? root : []));
    } catch (error) {
      this.problem = messageOf(error);
      return [];
    }
  }

  private async lookAtActive(): Promise<void> {
    const { connection, version, activeFile: file } = this;
    const path = file && connection?.link === 'open' && libraryPath(connection.folder, file);
    if (!path) return;
    const found = await statusOfFile(connection.desk, path).then(
      (status) => ({ status }),
      (error) => ({ problem: messageOf(explained(error)) }),
    );
    if (version !== this.version || file !== this.activeFile) return;
    this.standing = { file, ...found };
    this.publish();
  }
}

const summaryOf = ({ folder: { root, address }, link, library }: Connection) => ({
  root,
  link,
  name: basename(root),
  address: withoutPassword(address),
  user: library?.user,
  role: library?.role,
});

const isWritable = (file: string) => ((statsOf(file)?.mode ?? 0) & 0o200) !== 0;
