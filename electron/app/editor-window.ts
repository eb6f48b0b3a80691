import { app, type BrowserWindow, type WebContents } from 'electron';
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { AFTER_EDITS } from '../../shared/commands';
import { messageOf } from '../../shared/errors';
import type { DropTarget } from '../../shared/ipc/bridge';
import { INTERFACE_SCALES } from '../../shared/preferences';
import { modelsAt } from '../files/folders';
import type { Desk } from './desk';
import { ask, chooseFiles } from './dialogs';
import { Librarian } from './librarian';
import { openMainWindow } from './main-window';
import { Page } from './page';
import { ownSample } from './sample';
import { Saving } from './saving';
import { changeSetting } from './settings';
import { TabStrip } from './tab-strip';
import type { Tab } from './tabs';

/** Joins a window, its page and the files that it shows. */
export class EditorWindow {
  readonly window: BrowserWindow;
  readonly contents: WebContents;
  readonly page: Page;
  readonly strip = new TabStrip({ added: (tab) => this.connect(tab), changed: () => this.desk.refresh() });
  /** The id of the layout that its page shows. */
  layout: string;
  private readonly saving: Saving;
  private readonly librarian: Librarian;
  /** The commands that the main process runs. The page runs all others. */
  private readonly commands: Record<string, () => unknown> = {
    open: async () => {
      const near = this.strip.active?.path ?? this.desk.preferences.values.recent[0];
      this.open(await chooseFiles(this.window, near && dirname(near)));
    },
    'open-sample': async () => this.open([await ownSample()]),
    'clear-recent': () => {
      this.desk.preferences.set({ recent: [] });
      this.desk.refresh();
    },
    save: () => this.strip.active && this.saving.save(this.strip.active),
    'save-as': () => this.strip.active && this.saving.saveAs(this.strip.active),
    'close-tab': () => this.closeTab(this.strip.active),
    quit: () => this.desk.quit(),
    'new-window': () => this.strip.active && this.desk.addWindow(this).strip.show(this.strip.active),
    'close-window': () => this.close(),
    'next-tab': () => this.strip.cycle(1),
    'previous-tab': () => this.strip.cycle(-1),
    'interface-larger': () => this.stepScale((now) => INTERFACE_SCALES.find((scale) => scale > now)),
    'interface-smaller': () => this.stepScale((now) => INTERFACE_SCALES.findLast((scale) => scale < now)),
    'interface-reset': () => this.desk.scaleInterface(100),
    'full-screen': () =>
      this.presentation ? this.present(false) : this.window.setFullScreen(!this.window.isFullScreen()),
    present: () => this.present(!this.presentation),
    about: () => app.showAboutPanel(),
  };
  /** While the viewport has the whole screen. */
  private presentation?: { wasFullScreen: boolean };
  /** By tab: work that only the page holds. */
  private readonly unfinished = new Map<number, string | undefined>();
  private closing?: Promise<boolean>;

  constructor(
    private readonly desk: Desk,
    beside?: EditorWindow,
  ) {
    this.window = openMainWindow(desk.preferences, beside?.window);
    this.contents = this.window.webContents;
    this.layout = desk.preferences.values.view.layouts.active;
    this.saving = new Saving(this.window, {
      holderOf: (path) => desk.tabs.byPath(path),
      show: (tab) => this.strip.activate(tab),
      changed: () => desk.refresh(),
      savedAs: (path) => desk.remember(path),
    });
    this.page = new Page(
      this.contents,
      {
        ready: () => {
          this.unfinished.clear();
          this.librarian.pageLoaded();
          for (const tab of this.strip.all) this.connect(tab);
          this.refresh();
          const { view } = desk.preferences.values;
          return { ...view, layouts: { ...view.layouts, active: this.layout } };
        },
        run: (id) => this.runOwn(id),
        capture: async () => (await this.contents.capturePage()).toPNG(),
        activate: (id) => this.strip.activate(this.strip.byId(id)),
        close: (id) => this.closeTab(this.strip.byId(id)),
        unfinished: ({ tab, what }) => void this.unfinished.set(tab, what),
        openRecent: (path) => this.openRecent(path),
        preferences: (view) => desk.prefer(this, view),
        startLibrary: () => this.librarian.start(),
        changeSetting: (change) => changeSetting(desk, this.window, change),
      },
      (paths, intent) => void this.drop(paths, intent).catch((error) => this.page.showError(messageOf(error))),
    );
    this.librarian = new Librarian(desk, this, this.saving);
    this.window.on('closed', () => this.librarian.end());
    this.window.on('close', (event) => {
      event.preventDefault();
      void this.close();
    });
    this.window.on('leave-full-screen', () => {
      this.presentation = undefined;
      this.refresh();
    });
  }

  /** A file that another window has open is shown here too. */
  open(paths: string[]): void {
    void this.desk.tabs.open(paths).then((tabs) => this.strip.show(...tabs));
  }

  openRecent(path: string): void {
    const { preferences } = this.desk;
    if (!preferences.values.recent.includes(path)) throw new Error('That is not a recent file.');
    if (!existsSync(path)) preferences.removeRecent(path);
    this.open([path]);
  }

  raise(): void {
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
  }

  /** For the menus. */
  run(id: string): void {
    const runsAtOnce = id in this.commands && (!AFTER_EDITS.includes(id) || this.contents.isCrashed());
    if (runsAtOnce) void this.runOwn(id);
    else this.page.peer.tell('run', id);
  }

  /** Answers whether it has closed. */
  close(): Promise<boolean> {
    const { desk, window } = this;
    const close = async () => {
      const asked = [...this.strip.all];
      for (const tab of asked) if (!(await this.mayLetGo(tab))) return false;
      for (const tab of asked) if (!this.isShared(tab)) desk.tabs.giveUp(tab, !!this.unfinished.get(tab.id));
      if (desk.windows[0] === this)
        desk.preferences.set({ bounds: window.getNormalBounds(), maximized: window.isMaximized() });
      await new Promise<void>((resolve) => window.once('closed', () => resolve()).destroy());
      return true;
    };
    return (this.closing ??= desk.inClosingTurn(close).finally(() => (this.closing = undefined)));
  }

  refresh(): void {
    if (this.window.isDestroyed()) return;
    const { all, active } = this.strip;
    if (this.presentation && !active) return this.present(false);
    this.librarian.follow(active?.path);
    const dirty = active?.state?.dirty ?? false;
    this.page.peer.tell('state', {
      tabs: all.map(({ id, path, state, saving }) => ({
        id,
        path,
        saving,
        name: basename(path),
        dirty: !!state?.dirty,
      })),
      active: active?.id,
      recent: this.desk.preferences.values.recent.map((path) => ({
        path,
        name: basename(path),
        folder: dirname(path),
      })),
      presenting: this.presentation !== undefined,
      settings: this.desk.preferences.settings,
    });
    this.window.setTitle(active ? `${dirty ? '● ' : ''}${basename(active.path)} – Daedal` : 'Daedal');
    this.window.setDocumentEdited(dirty);
    if (this.presentation) this.window.setMenuBarVisibility(false);
  }

  private async runOwn(id: string): Promise<void> {
    try {
      await this.commands[id]?.();
    } catch (error) {
      this.page.showError(messageOf(error));
    }
  }

  private present(isOn: boolean): void {
    const wasFullScreen = this.presentation?.wasFullScreen ?? this.window.isFullScreen();
    this.presentation = isOn ? { wasFullScreen } : undefined;
    this.window.setFullScreen(isOn || wasFullScreen);
    this.window.setMenuBarVisibility(!isOn);
    this.refresh();
  }

  private async drop(paths: string[], intent: DropTarget): Promise<void> {
    const peer = this.strip.active?.process.peer;
    this.desk.bringForward(this);
    if (intent === 'library') return this.librarian.dropped(paths);
    if (intent === 'open' || !peer) return this.open(paths.flatMap(modelsAt));
    if (typeof intent !== 'object') return peer.call('dropped', { paths: paths.flatMap(modelsAt), joining: intent });
    if (paths.length !== 1) return this.page.showError('Drop one image file on a channel.');
    return peer.call('droppedImage', { path: paths[0], target: intent });
  }

  private connect(tab: Tab): void {
    if (this.page.listening) tab.process.connect(this.contents, tab.id);
  }

  private isShared(tab: Tab): boolean {
    return this.desk.showing(tab).some((other) => other !== this);
  }

  private async mayDropUnfinished(tab: Tab): Promise<boolean> {
    const what = this.unfinished.get(tab.id);
    if (!what || this.contents.isCrashed()) return true;
    this.desk.bringForward(this);
    this.strip.activate(tab);
    const answer = await ask(this.window, {
      message: `Discard ${what}?`,
      detail: `That work is not in “${basename(tab.path)}” yet. To keep it, cancel and finish it.`,
      choices: [{ id: 'discard', label: 'Discard' }],
    });
    return answer === 'discard';
  }

  /** No edit is lost, and so none is asked about, while another window shows the file. */
  private async mayLetGo(tab: Tab): Promise<boolean> {
    if (!(await this.mayDropUnfinished(tab))) return false;
    if (this.isShared(tab)) return true;
    this.desk.bringForward(this);
    return this.saving.release(tab);
  }

  private closeTab(tab: Tab | undefined): Promise<void> {
    return this.desk.inClosingTurn(async () => {
      if (!tab || !this.strip.all.includes(tab) || !(await this.mayLetGo(tab))) return;
      const hadUnfinished = !!this.unfinished.get(tab.id);
      this.unfinished.delete(tab.id);
      if (this.isShared(tab)) return this.strip.remove(tab);
      this.desk.tabs.giveUp(tab, hadUnfinished);
      this.desk.tabs.remove(tab);
    });
  }

  private stepScale(next: (percent: number) => number | undefined): void {
    const { scale } = this.desk.preferences.settings;
    this.desk.scaleInterface(next(scale) ?? scale);
  }
}
