import { existsSync } from 'node:fs';
import { messageOf } from '../../shared/errors';
import type { PathRequest, Question, WorkspaceState } from '../../shared/ipc/workspace';
import { Journals } from '../files/journals';
import { realPathOf } from '../files/paths';
import { appDataFolder, WorkspaceProcess } from './workspace-process';

/** After a file has been read. Any sooner, and the next process's start would compete with showing it. */
const SPARE_DELAY_MS = 2000;

/** A process that stops again within this time is not started a third time. */
const RELAPSE_MS = 30_000;

export interface Tab {
  readonly id: number;
  readonly process: WorkspaceProcess;
  /** Always a real path, so that two names for one file compare equal. */
  path: string;
  /** Absent until the file has been read. */
  state?: WorkspaceState;
  saving: boolean;
  /** Settles once the file has been read. */
  readonly opening: Promise<void>;
}

export interface TabEvents {
  opened(path: string): void;
  changed(): void;
  removed(tab: Tab, failure?: string): void;
  /** The same file, in a new process. */
  replaced(tab: Tab, successor: Tab, failure?: string): void;
  /** In the window that shows `tab`. */
  openBeside(tab: Tab, path: string): void;
  ask(tab: Tab, question: Question): Promise<string>;
  choosePath(tab: Tab, request: PathRequest): Promise<string | null>;
  editImage(path: string): Promise<void>;
  searchPaths(folders: string[] | null): string[];
}

/** The open files, each in a process of its own, however many windows show it. */
export class Tabs {
  readonly journals = new Journals(appDataFolder());
  all: Tab[] = [];
  private spare? = new WorkspaceProcess();
  private spareTimer?: NodeJS.Timeout;
  private lastId = 0;

  constructor(private readonly events: TabEvents) {}

  byPath(realPath: string): Tab | undefined {
    return this.all.find((tab) => tab.path === realPath);
  }

  /** Resolves once each file has a tab; the reading goes on. */
  async open(paths: string[]): Promise<Tab[]> {
    const realPaths = paths.map(realPathOf);
    return realPaths.map((path) => this.byPath(path) ?? this.add(path));
  }

  /** From every window. It asks nothing, and leaves unsaved changes in their journal. */
  remove(tab: Tab, failure?: string): void {
    this.all = this.all.filter((other) => other !== tab);
    tab.process.end();
    this.warmSpare();
    this.events.removed(tab, failure);
  }

  /** The user has let go of its unsaved work. What was never shown, or was not asked about, stays in its journal. */
  giveUp({ path, state, process }: Tab, hadUnfinished: boolean): void {
    if (process.alive && (state?.dirty || state?.unsavedTours || hadUnfinished)) this.journals.forget(path);
  }

  /** Ends every process, for good. */
  end(): void {
    for (const { process } of this.all) process.end();
    clearTimeout(this.spareTimer);
    this.spare?.end();
  }

  /** Reads a file in the tab's place, or closes the tab if there is none. Its unsaved edits are given up. */
  replace(tab: Tab, path: string | null): void {
    if (tab.state?.dirty) this.giveUp(tab, false);
    if (!path || (this.byPath(path) ?? tab) !== tab) return this.remove(tab);
    tab.path = path;
    this.reopen(tab);
  }

  /** The new process finds the unsaved work in the journal. */
  private reopen(tab: Tab, failure?: string): void {
    this.all = this.all.filter((other) => other !== tab);
    tab.process.end();
    // Whatever stopped this process may have stopped the spare too, with no word of it yet.
    if (failure) this.spare?.end();
    this.events.replaced(tab, this.add(tab.path, failure ? Date.now() : 0), failure);
  }

  private add(path: string, diedAt = 0): Tab {
    const process = this.spare?.alive ? this.spare : new WorkspaceProcess();
    this.spare = undefined;
    const opening = process.peer.call('open', { path, searchPaths: this.events.searchPaths(null) });
    const tab: Tab = { id: ++this.lastId, process, path, saving: false, opening };
    process.host = {
      state: (state) => {
        tab.state = state;
        this.events.changed();
      },
      ask: (question) => this.events.ask(tab, question),
      choosePath: (request) => this.events.choosePath(tab, request),
      searchPaths: (folders) => this.events.searchPaths(folders),
      editImage: (image) => this.events.editImage(image),
      openTab: (other) => this.events.openBeside(tab, other),
      failed: (message) => this.remove(tab, message),
      reopen: () => this.reopen(tab),
      died: () => {
        const failure = `${tab.path}: the process that held this file stopped unexpectedly.`;
        if (!existsSync(this.journals.pathOf(tab.path))) this.remove(tab, failure);
        else if (Date.now() - diedAt > RELAPSE_MS) this.reopen(tab, `${failure} It was opened again.`);
        else this.remove(tab, `${failure} Open it again to get its unsaved work back.`);
      },
    };
    this.all.push(tab);
    opening.then(
      () => {
        this.events.opened(path);
        clearTimeout(this.spareTimer);
        this.spareTimer = setTimeout(() => this.warmSpare(), SPARE_DELAY_MS);
      },
      (error) => {
        if (process.alive) this.remove(tab, messageOf(error));
      },
    );
    return tab;
  }

  private warmSpare(): void {
    this.spare ??= new WorkspaceProcess();
  }
}
