import type { CollisionNode } from '../../shared/collision/node';
import { collisionBodies } from '../../shared/collision/stored';
import { messageOf } from '../../shared/errors';
import type { KeptDraft } from '../../shared/ipc/collision';
import { concat } from '../../shared/xml/bytes';
import { toPortable, type Portable } from '../../shared/xml/portable';
import { hashOf } from '../files/hash';
import type { Journals } from '../files/journals';
import { nodesOf, type Entry } from './journal-entries';
import { recover } from './recovery';
import type { Workspace } from './workspace';

/** A file up to this size goes into the journal with its first change. A larger one would hold that change up. */
const SMALL_BASE_BYTES = 16 << 20;
/** One up to this size goes in once the file on disk has been replaced. */
const MOST_BASE_BYTES = 256 << 20;

/** What the journal on disk holds, as far as it decides the next entries. */
interface Held {
  hasChanges?: boolean;
  hasBase?: boolean;
  superseded?: readonly Uint8Array[];
  beside?: string;
}

const NOTHING_BESIDE = '{}';

/** Keeps a window's unsaved work on disk, for the day that its process ends without a save. */
export class Journal {
  /** What the user should know of a recovery, a reload, or a journal that cannot be written. */
  news?: string;
  /** The collision node that a window is still working on. */
  draft?: KeptDraft;
  /** The file on disk is no longer the one that the changes start from. */
  needsBase = false;
  private unwritten: Portable[] = [];
  private path: string;
  private base: readonly Uint8Array[];
  private known: CollisionNode[];
  /** Absent while the next entries must begin a new journal. */
  private held?: Held;

  constructor(
    private readonly workspace: Workspace,
    private readonly journals: Journals,
  ) {
    const { assets } = workspace;
    [this.path, this.base, this.known] = [workspace.path, workspace.opened.snapshot.pieces, this.dagorNodes()];
    assets.watcher = (primitive) => {
      const portable = toPortable(assets.own, assets.keys, primitive);
      if (portable) this.unwritten.push(portable);
    };
  }

  /** Brings back what the file's journal holds. The old journal stays until the new one has replaced it. */
  async recover(prepare: () => Promise<void>): Promise<void> {
    const recovered = await recover(this.workspace, this.journals, prepare);
    if (!recovered) return;
    [this.news, this.draft] = [recovered.news, recovered.draft];
    this.needsBase = recovered.isFromBase ?? false;
    this.write();
  }

  /** Call it between edits. What cannot be written now is tried again with the next. */
  write(): void {
    const { workspace, journals } = this;
    try {
      if (!workspace.history.isDirty) this.rebase();
      const { path, held } = this;
      if (!workspace.history.isDirty && JSON.stringify(this.beside) === NOTHING_BESIDE) {
        this.held = undefined;
        return journals.forget(path);
      }
      const next = { ...held };
      const entries = [...this.newChanges(next), ...this.newBeside(next)];
      if (!entries.length) return;
      const flushed = held
        ? journals.append(path, entries)
        : journals.start({ path, base: hashOf(this.base) }, entries);
      flushed.catch((error) => this.warn(error));
      [this.held, this.unwritten] = [next, []];
    } catch (error) {
      this.warn(error);
    }
  }

  /**
   * Leaves the journal for a new process, which opens the file again. It gets what lies beside the file, and in
   * place of the changes, the given entries. `base` is the hash of what those start from.
   */
  async handOver(news: string, entries: readonly Entry[] = [], base = ''): Promise<void> {
    await this.journals.start({ path: this.path, base }, [...entries, { beside: this.beside, news }]);
  }

  /** Of a Dagor asset. */
  get nodesEntry(): Entry {
    return { nodes: nodesOf(this.workspace.assets), known: this.known };
  }

  private get beside(): Entry['beside'] {
    const { tours } = this.workspace;
    return { tours: tours.isUnsaved ? tours.book : undefined, draft: this.draft };
  }

  private rebase(): void {
    const { path, savedPieces } = this.workspace;
    if (path !== this.path) this.journals.forget(this.path);
    if (savedPieces !== this.base || this.held?.hasChanges) this.held = undefined;
    if (savedPieces !== this.base) this.needsBase = false;
    [this.path, this.base, this.known, this.unwritten] = [path, savedPieces, this.dagorNodes(), []];
  }

  private *newChanges(held: Held): Iterable<Entry> {
    const { history, dagor, savedPieces } = this.workspace;
    if (!history.isDirty) return;
    const isSuperseded = savedPieces !== this.base;
    const size = this.base.reduce((sum, { length }) => sum + length, 0);
    if (!dagor && !held.hasBase && size <= (this.needsBase || isSuperseded ? MOST_BASE_BYTES : SMALL_BASE_BYTES)) {
      held.hasBase = true;
      yield { base: concat(this.base) };
    }
    if (this.unwritten.length || !held.hasChanges) yield dagor ? this.nodesEntry : { changes: this.unwritten };
    if (!dagor && isSuperseded && held.superseded !== savedPieces) yield { supersedes: hashOf(savedPieces) };
    [held.hasChanges, held.superseded] = [true, savedPieces];
  }

  private *newBeside(held: Held): Iterable<Entry> {
    const spelt = JSON.stringify(this.beside);
    if (spelt !== (held.beside ?? NOTHING_BESIDE)) yield { beside: this.beside };
    held.beside = spelt;
  }

  private dagorNodes(): CollisionNode[] {
    const { dagor, assets } = this.workspace;
    return dagor ? collisionBodies(assets).map(({ node }) => node) : [];
  }

  private warn(error: unknown): void {
    this.news = `Your latest changes are not kept against a crash, so save them soon. ${messageOf(error)}`;
  }
}
