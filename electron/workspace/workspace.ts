import { version } from '../../package.json';
import type { Assets } from '../../shared/collada/assets';
import { Users } from '../../shared/collada/users';
import { keepRestScene } from '../../shared/collision/rest-scene';
import { typeOf, type Edit } from '../../shared/edits';
import type { Disk } from '../../shared/edits/edit';
import type { EditResult, Question } from '../../shared/ipc/workspace';
import { Guard, type Claim, type Scope } from '../../shared/ownership/guard';
import { DAEDAL } from '../../shared/ownership/tools';
import type { Signature } from '../../shared/ownership/transfer';
import type { Steps } from '../../shared/xml/compose';
import { apply, Changes, type Primitive } from '../../shared/xml/primitives';
import { extensionOf } from '../files/extension';
import { currentStamp, hasChanged, type Snapshot } from '../files/read';
import { writeFiles } from '../files/write';
import { userName } from '../files/user';
import type { DagorAsset } from './dagor';
import { diskOf } from './disk';
import { History, unwind } from './history';
import { openFile, type Opened } from './loader';
import { filesToSave } from './save';
import { SavedCopy } from './saved-copy';
import { TourShelf } from './tour-shelf';

/** How an edit gets the user's agreement: from a dialog in the window, from flags on the command line. */
export interface Consent {
  proceed(warning: string | Question): Promise<boolean>;
  /** Undefined cancels the edit. */
  take(claims: Claim[]): Promise<Scope | undefined>;
}

/** One open file: every change to its documents goes through here. Wait for each call before the next. */
export class Workspace {
  readonly assets: Assets;
  readonly users: Users;
  readonly history: History;
  readonly tours: TourShelf;
  readonly sources = new Map<string, Assets>();
  readonly savedCopy: SavedCopy;
  /** They hear of every change, as `onChange` does. */
  readonly watchers: ((changes: Changes) => void)[] = [];
  /** Of the last edit. */
  notes: string[] = [];
  private onDisk: Snapshot;

  constructor(
    readonly opened: Opened,
    /** Hears of every change, also of one that is taken back at once. */
    private readonly onChange: (changes: Changes) => Promise<void> = async () => {},
  ) {
    this.assets = opened.assets;
    this.users = new Users(this.assets);
    this.history = new History(this.assets);
    this.tours = new TourShelf(this.history);
    this.onDisk = opened.snapshot;
    this.savedCopy = new SavedCopy(this.assets, this.path);
  }

  get path(): string {
    return this.onDisk.path;
  }

  /** Of the file as it was last read or saved. */
  get stamp(): string {
    return this.onDisk.stamp;
  }

  get savedPieces(): readonly Uint8Array[] {
    return this.onDisk.pieces;
  }

  /** The files that it stands for, as they were last read or saved. */
  get filesOnDisk(): Snapshot[] {
    const { dagor, onDisk } = this;
    return [...(dagor?.path === onDisk.path ? [] : [onDisk]), ...(dagor?.filesOnDisk ?? [])];
  }

  /** True while there is no COLLADA file for a model that came in another format. */
  get isImported(): boolean {
    return this.opened.form === 'imported' && this.path === this.opened.origin;
  }

  get dagor(): DagorAsset | undefined {
    return this.opened.dagor;
  }

  /** The engine whose own files these are, and which will build their collision. */
  get engine(): 'dagor' | undefined {
    return this.dagor && 'dagor';
  }

  get disk(): Disk {
    return diskOf(this.opened);
  }

  get signature(): Signature {
    return { author: userName(), tool: `${DAEDAL} ${version}`, time: new Date() };
  }

  /** Reads another file as it is now, so that an edit can name it by its path. */
  async openSource(path: string): Promise<Assets> {
    const { assets } = await openFile(path);
    this.sources.set(path, assets);
    return assets;
  }

  /** All of the edits happen, with the transfers that they need, as one undo step; or nothing does. */
  async edit(edits: readonly Edit[], consent: Consent): Promise<EditResult> {
    const { assets } = this;
    const guard = new Guard(assets);
    const changes = new Changes();
    const inverses: Primitive[] = [];
    const run = (steps: Steps) => {
      for (const primitive of steps) inverses.push(apply(assets, primitive, changes));
    };
    try {
      edits = edits.map((edit) => this.dagor?.admit(edit, typeOf(edit).label(this, edit)) ?? edit);
      const label = edits.length ? typeOf(edits[0]).label(this, edits[0]) : '';
      const warning = edits.map((edit) => typeOf(edit).warning?.(this, edit)).find(Boolean);
      this.notes = [];
      for (const edit of edits) {
        const type = typeOf(edit);
        // A step of a pipeline must find the files, the links and the scene that the steps before it have left.
        if (type.prepare && inverses.length) await this.follow(changes);
        run(guard.watch(type.steps(this, edit, await type.prepare?.(this, edit)), type.ownership));
      }
      if (!inverses.length) return this.resultOf('unchanged');
      this.dagor?.check();
      if (warning && !(await consent.proceed(warning))) return { status: 'cancelled' };
      const claims = guard.claims();
      const scope = claims.length ? await consent.take(claims) : 'assets';
      if (!scope) return { status: 'cancelled' };
      run(guard.records(scope, this.signature));
      await this.publish(changes);
      this.history.add(edits.length > 1 ? `${label} and ${edits.length - 1} more` : label, inverses.splice(0));
      return this.resultOf('applied');
    } finally {
      if (unwind(assets, inverses, changes).length) await this.publish(changes);
    }
  }

  /** Finishes the reading of the file. That is no change to it, and cannot be undone. */
  complete(steps: Steps): Promise<void> {
    const changes = new Changes();
    for (const primitive of steps) apply(this.assets, primitive, changes);
    return this.publish(changes);
  }

  /** Gives a Dagor asset's nodes the shapes that they must have in COLLADA. */
  async completeForCollada(): Promise<void> {
    if (this.dagor) await (await import('./dagor-building')).buildForCollada(this);
  }

  /** Makes a Dagor asset a model like any that is imported: it takes every edit, and is saved as COLLADA. */
  async leaveDagor(): Promise<void> {
    await this.completeForCollada();
    this.dagor?.release();
    this.opened.dagor = undefined;
  }

  undo(): Promise<void> {
    const changes = new Changes();
    this.history.undo(changes);
    return this.publish(changes);
  }

  redo(): Promise<void> {
    const changes = new Changes();
    this.history.redo(changes);
    return this.publish(changes);
  }

  /** Reads referenced files again, and looks once more for those that are missing or guessed. */
  async reload(paths: readonly string[]): Promise<void> {
    const changes = new Changes();
    await this.opened.loader.refresh(this.assets, paths, changes);
    await this.publish(changes);
  }

  async save({ path = this.path, overwrite = false } = {}): Promise<'saved' | 'changed-on-disk'> {
    if (this.dagor && extensionOf(path) !== 'dae') {
      const result = await this.dagor.save(path === this.path ? this.dagor.path : path, overwrite);
      if (result === 'saved') this.history.markSaved();
      return result;
    }
    await this.completeForCollada();
    const files = await filesToSave(this.opened, path);
    if (path === this.path && !overwrite && (await hasChanged(this.onDisk))) return 'changed-on-disk';
    await writeFiles(files);
    await this.leaveDagor();
    for (const written of files.keys()) this.assets.files.delete(written);
    this.onDisk = { path, pieces: [...(files.get(path) ?? [])], stamp: currentStamp(path) ?? '' };
    this.history.markSaved();
    await this.savedCopy.keep(path, this.onDisk.pieces);
    return 'saved';
  }

  /** What another program wrote has been taken in or turned down, so a save may replace it. */
  supersede(theirs: Snapshot): void {
    if (!this.dagor?.supersede(theirs)) this.onDisk = theirs;
    this.history.markUnsaved();
  }

  /** The file on disk holds just what the workspace does. */
  adopt(onDisk: Snapshot): void {
    this.onDisk = onDisk;
    this.assets.files.clear();
    this.history.markSaved();
  }

  private resultOf(status: EditResult['status']): EditResult {
    return this.notes.length ? { status, notes: this.notes } : { status };
  }

  private async follow(changes: Changes): Promise<void> {
    const { assets } = this;
    const current = [...changes.added, ...changes.changed].filter(
      (element) => assets.keys.find(element.key) === element,
    );
    const { loader } = this.opened;
    for (const elements of await loader.follow(assets, current)) this.users.learn(elements);
    loader.prune(assets, changes);
    keepRestScene(assets, changes);
  }

  private async publish(changes: Changes): Promise<void> {
    await this.follow(changes);
    for (const watcher of this.watchers) watcher(changes);
    await this.onChange(changes);
  }
}
