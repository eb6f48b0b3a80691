import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf } from '../../shared/errors';
import type { PathRequest, Question, WorkspaceState } from '../../shared/ipc/workspace';
import { WorkspaceProcess } from './workspace-process';

/** After a file has been read. Any sooner, and the next process's start would compete with showing it. */
const SPARE_DELAY_MS = 2000;

export interface Tab {
  readonly id: number;
  readonly process: WorkspaceProcess;
  /** Always a real path, so that two names for one file compare equal. */
  path: string;
  /** Absent until the file has been read. */
  state?: WorkspaceState;
  saving: boolean;
}

export interface TabEvents {
  added(tab: Tab): void;
  opened(path: string): void;
  changed(): void;
  failed(message: string): void;
  ask(question: Question): Promise<string>;
  choosePath(request: PathRequest): Promise<string | null>;
  searchPaths(folders: string[] | null): string[];
}

/** Follows links as far as the path exists. */
export async function realPathOf(path: string): Promise<string> {
  const folder = dirname(path);
  return realpath(path).catch(async () => (folder === path ? path : join(await realPathOf(folder), basename(path))));
}

/** The open files, each in a process of its own. */
export class Tabs {
  all: Tab[] = [];
  active?: Tab;
  private spare? = new WorkspaceProcess();
  private spareTimer?: NodeJS.Timeout;
  private lastId = 0;

  constructor(private readonly events: TabEvents) {}

  byId(id: number): Tab | undefined {
    return this.all.find((tab) => tab.id === id);
  }

  byPath(realPath: string): Tab | undefined {
    return this.all.find((tab) => tab.path === realPath);
  }

  /** Resolves once each file has a tab; the reading goes on. */
  async open(paths: string[]): Promise<void> {
    const realPaths = await Promise.all(paths.map((path) => realPathOf(resolve(path))));
    this.activate(realPaths.map((path) => this.byPath(path) ?? this.add(path)).at(-1));
  }

  activate(tab: Tab | undefined): void {
    this.active = tab ?? this.active;
    this.events.changed();
  }

  cycle(step: 1 | -1): void {
    if (this.active) this.activate(this.all.at((this.all.indexOf(this.active) + step) % this.all.length));
  }

  /** Asks nothing: unsaved changes are lost. */
  remove(tab: Tab): void {
    const index = this.all.indexOf(tab);
    this.all = this.all.filter((other) => other !== tab);
    if (this.active === tab) this.active = this.all[index] ?? this.all.at(-1);
    tab.process.end();
    this.warmSpare();
    this.events.changed();
  }

  /** Ends every process, for good. */
  end(): void {
    for (const { process } of this.all) process.end();
    clearTimeout(this.spareTimer);
    this.spare?.end();
  }

  private add(path: string): Tab {
    const process = this.spare?.alive ? this.spare : new WorkspaceProcess();
    this.spare = undefined;
    const tab: Tab = { id: ++this.lastId, process, path, saving: false };
    process.host = {
      state: (state) => {
        tab.state = state;
        this.events.changed();
      },
      ask: (question) => this.events.ask(question),
      choosePath: (request) => this.events.choosePath(request),
      searchPaths: (folders) => this.events.searchPaths(folders),
      openTab: (other) => this.open([other]),
      failed: (message) => this.fail(tab, message),
      died: () => {
        const lost = tab.state?.dirty ? ' Its unsaved changes are lost.' : '';
        this.fail(tab, `${tab.path}: the process that held this file stopped unexpectedly.${lost}`);
      },
    };
    this.all.push(tab);
    this.events.added(tab);
    process.peer.call('open', { path, searchPaths: this.events.searchPaths(null) }).then(
      () => {
        this.events.opened(path);
        clearTimeout(this.spareTimer);
        this.spareTimer = setTimeout(() => this.warmSpare(), SPARE_DELAY_MS);
      },
      (error) => {
        if (process.alive) this.fail(tab, messageOf(error));
      },
    );
    return tab;
  }

  private fail(tab: Tab, message: string): void {
    this.remove(tab);
    this.events.failed(message);
  }

  private warmSpare(): void {
    this.spare ??= new WorkspaceProcess();
  }
}
