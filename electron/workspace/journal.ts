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

/** The largest file that goes into the journal: with its first change, soon after it, and once it is replaced on disk. */
const BASE_BYTES = { atOnce: 1 << 20, soon: 16 << 20, whenReplaced: 256 << 20 };
const SOON_MS = 500;

/** What the journal on disk holds, as far as it decides the next entries. */
interface Held {
  hasChanges?: boolean;
  hasBase?: boolean;
  superseded?: readonly Uint8Array[];
  beside?: string;
}

const NOTHING_BESIDE = '{}';

/** Each undo to the saved state begins a new journal, and a large file takes long to hash. */
const hashes = new WeakMap<readonly Uint8Array[], string>();

function hashOnce(pieces: readonly Uint8Array[]): string {
  const hash = hashes.get(pieces) ?? hashOf(pieces);
  hashes.set(pieces, hash);
  return hash;
}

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
        : journals.start({ path, base: hashOnce(this.base) }, entries);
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
    this.held = undefined;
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
    yield* this.newBase(held, this.needsBase || isSuperseded ? BASE_BYTES.whenReplaced : BASE_BYTES.atOnce);
    if (!held.hasChanges && !held.hasBase) setTimeout(() => this.addBase(), SOON_MS).unref();
    if (this.unwritten.length || !held.hasChanges) yield dagor ? this.nodesEntry : { changes: this.unwritten };
    if (!dagor && isSuperseded && held.superseded !== savedPieces) yield { supersedes: hashOnce(savedPieces) };
    [held.hasChanges, held.superseded] = [true, savedPieces];
  }

  private *newBase(held: Held, most: number): Iterable<Entry> {
    if (this.workspace.dagor || held.hasBase || this.base.reduce((sum, { length }) => sum + length, 0) > most) return;
    held.hasBase = true;
    yield { base: concat(this.base) };
  }

  /** It does not look at the document, and so need not wait for an edit to end. The changes are safe without it. */
  private addBase(): void {
    const { held, journals, path } = this;
    if (!held?.hasChanges) return;
    try {
      for (const entry of this.newBase(held, BASE_BYTES.soon)) journals.append(path, [entry]).catch(() => {});
    } catch {
      held.hasBase = false;
    }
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
