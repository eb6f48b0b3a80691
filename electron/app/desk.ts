import { app, Menu, nativeTheme, type BrowserWindow } from 'electron';
import { join } from 'node:path';
import { frameCapCommand } from '../../shared/commands';
import { layoutCommand, layoutOf } from '../../shared/layouts';
import type { ViewPreferences } from '../../shared/preferences';
import { ask, choosePath } from './dialogs';
import { EditorWindow } from './editor-window';
import { openInImageEditor } from './image-editor';
import { buildMenu, type MenuState } from './menu';
import { Preferences } from './preferences';
import { Tabs, type Tab } from './tabs';

/** What the windows share: the open files, the preferences and the menus. */
export class Desk {
  readonly preferences = new Preferences(join(app.getPath('userData'), 'preferences.json'), (message) =>
    queueMicrotask(() => this.front.page.showError(message)),
  );
  /** The oldest first. Its place and its layout are the ones that are remembered. */
  windows: EditorWindow[] = [];
  /** The one that was used last. */
  front: EditorWindow = this.addWindow();
  readonly tabs: Tabs = new Tabs({
    opened: (path) => this.remember(path),
    changed: () => this.refresh(),
    removed: (tab, failure) => {
      for (const window of this.showing(tab)) {
        window.strip.remove(tab);
        if (failure) window.page.showError(failure);
      }
    },
    replaced: (tab, successor, failure) => {
      for (const window of this.showing(tab)) {
        window.strip.replace(tab, successor);
        if (failure) window.page.showError(failure);
      }
    },
    ask: (tab, question) => ask(this.askerOf(tab), question),
    choosePath: (tab, request) => choosePath(this.askerOf(tab), request),
    openBeside: (tab, path) => this.windowOf(tab).open([path]),
    editImage: (path) => openInImageEditor(path, this.preferences.values.imageEditor),
    searchPaths: (searchPaths) => {
      if (searchPaths) this.searchIn(searchPaths);
      return this.preferences.values.searchPaths;
    },
  });
  private closing: Promise<unknown> = Promise.resolve();
  private shownMenu = '';

  constructor() {
    this.refresh();
  }

  addWindow(beside?: EditorWindow): EditorWindow {
    const added = new EditorWindow(this, beside);
    this.windows.push(added);
    added.window.on('focus', () => this.bringForward(added));
    added.window.on('closed', () => {
      this.windows = this.windows.filter((other) => other !== added);
      if (!this.windows.length) return this.tabs.end();
      if (this.front === added) this.front = this.windows[0];
      for (const tab of added.strip.all) if (!this.showing(tab).length) this.tabs.remove(tab);
      this.refresh();
    });
    return added;
  }

  bringForward(window: EditorWindow): void {
    if (this.front === window) return;
    this.front = window;
    this.refresh();
  }

  showing(tab: Tab): EditorWindow[] {
    return this.windows.filter(({ strip }) => strip.all.includes(tab));
  }

  /** One at a time, so that two windows never each leave a file to the other. */
  inClosingTurn<Result>(close: () => Promise<Result>): Promise<Result> {
    const turn = this.closing.then(close);
    this.closing = turn.catch(() => {});
    return turn;
  }

  async quit(): Promise<void> {
    for (const window of this.windows.toReversed()) if (!(await window.close())) return;
  }

  remember(path: string): void {
    this.preferences.addRecent(path);
    this.refresh();
  }

  /** Each window keeps its own layouts, and all else is the same in all. */
  prefer(from: EditorWindow, { layouts, ...common }: ViewPreferences): void {
    const { layouts: stored, ...before } = this.preferences.values.view;
    this.preferences.set({ view: { ...common, layouts: from === this.windows[0] ? layouts : stored } });
    const isNews = JSON.stringify(common) !== JSON.stringify(before);
    if (!isNews && from.layout === layouts.active) return;
    from.layout = layouts.active;
    nativeTheme.themeSource = common.theme;
    for (const window of this.windows) if (window !== from) window.page.peer.tell('preferences', common);
    this.refresh();
  }

  scaleInterface(percent: number): void {
    this.preferences.setScale(percent);
    for (const { contents } of this.windows) contents.setZoomLevel(this.preferences.values.zoom);
    this.refresh();
  }

  /** Every open file looks for what it lacks again. */
  searchIn(searchPaths: string[]): void {
    this.preferences.set({ searchPaths });
    const open = new Set(this.windows.flatMap(({ strip }) => strip.all));
    for (const { process } of open) process.peer.tell('searchIn', searchPaths);
    this.refresh();
  }

  refresh(): void {
    if (!this.windows.length) return;
    const { recent, view } = this.preferences.values;
    const { active } = this.front.strip;
    const file = active && { undo: active.state?.undo, redo: active.state?.redo };
    const layout = layoutCommand(layoutOf(this.front.layout).id);
    this.showMenu({ file, recent, chosen: [`navigation-${view.navigation}`, frameCapCommand(view.frameCap), layout] });
    for (const window of this.windows) window.refresh();
  }

  /** The window whose request the file's process is working on, or else the likeliest one that shows it. */
  private windowOf(tab: Tab): EditorWindow {
    const showing = this.showing(tab);
    const asker = showing.find(({ contents }) => contents === tab.process.asker);
    return asker ?? (showing.includes(this.front) ? this.front : (showing[0] ?? this.front));
  }

  private askerOf(tab: Tab): BrowserWindow {
    return this.windowOf(tab).window;
  }

  /** Labels cannot change in place, and a new menu closes an open one, so it is replaced only when it differs. */
  private showMenu(state: MenuState): void {
    const shown = JSON.stringify(state);
    if (shown === this.shownMenu) return;
    this.shownMenu = shown;
    const menu = buildMenu(state, {
      run: (id) => this.front.run(id),
      passed: (id) => {
        if (id === 'undo' || id === 'redo') this.front.contents[id]();
        else if (id === 'select-all') this.front.contents.selectAll();
      },
      openRecent: (path) => this.front.openRecent(path),
    });
    Menu.setApplicationMenu(menu);
  }
}
