import { dialog, MessageChannelMain, shell, utilityProcess, type UtilityProcess } from 'electron';
import { chmodSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { refuse } from '../../shared/errors';
import { PORT } from '../../shared/ipc/bridge';
import { LIBRARY_PORT, type LibraryHostChannels, type LibraryHostedChannels } from '../../shared/ipc/library';
import { Peer, type Handlers } from '../../shared/ipc/peer';
import { CONNECT } from '../../shared/ipc/workspace';
import { isWebLink } from '../../shared/library/workflow';
import { rootOf } from '../library/root';
import type { Desk } from './desk';
import { ask, choosePath } from './dialogs';
import type { EditorWindow } from './editor-window';
import { openInImageEditor } from './image-editor';
import { built } from './paths';
import { openInTool } from './programs';
import type { Saving } from './saving';
import type { Tab } from './tabs';
import { appDataFolder } from './workspace-process';

/** A window's library process, started when it is first needed, and what that may ask of the window. */
export class Librarian {
  private running?: { child: UtilityProcess; peer: Peer<LibraryHostChannels, LibraryHostedChannels> };
  private isConnected = false;
  private activeFile?: string;
  private managedFile: string | null = null;

  constructor(
    private readonly desk: Desk,
    private readonly editor: EditorWindow,
    private readonly saving: Saving,
  ) {}

  /** Gives the page a port, unless it has one. */
  start(): void {
    const { child } = (this.running ??= this.fork());
    if (this.isConnected || !this.editor.page.listening) return;
    this.isConnected = true;
    const { port1, port2 } = new MessageChannelMain();
    child.postMessage(CONNECT, [port1]);
    this.editor.contents.postMessage(PORT, LIBRARY_PORT, [port2]);
  }

  pageLoaded(): void {
    this.isConnected = false;
    if (this.running) this.start();
  }

  /** A file in a working folder needs the library, to tell how it stands. */
  follow(file: string | undefined): void {
    if (file === this.activeFile) return;
    this.activeFile = file;
    this.managedFile = file && rootOf(file) ? file : null;
    if (this.running) this.running.peer.tell('follow', this.managedFile);
    else if (this.managedFile) this.start();
  }

  async dropped(files: string[]): Promise<void> {
    await this.running?.peer.call('dropped', files);
    this.editor.page.peer.tell('run', 'library-add-dropped');
  }

  end(): void {
    const { child } = this.running ?? {};
    // A process that is still starting cannot be killed yet.
    if (child && !child.kill()) child.once('spawn', () => child.kill());
  }

  private fork() {
    const child = utilityProcess.fork(built('main/library.cjs'), [], {
      serviceName: 'Daedal library',
      env: { ...process.env, DAEDAL_DATA: appDataFolder() },
    });
    const peer = new Peer<LibraryHostChannels, LibraryHostedChannels>(
      { post: (message) => child.postMessage(message), listen: (receive) => child.on('message', receive) },
      this.handlers(),
    );
    child.once('exit', () => {
      [this.running, this.isConnected] = [undefined, false];
      peer.close(new Error('The library’s process stopped unexpectedly.'));
    });
    peer.tell('follow', this.managedFile);
    return { child, peer };
  }

  private handlers(): Handlers<LibraryHostChannels> {
    const { desk, editor } = this;
    const { window, page, strip } = editor;
    return {
      choosePath: (request) => choosePath(window, request),
      async chooseAdditions(defaultPath) {
        const options = { title: 'Add files to the library', defaultPath };
        return (await dialog.showOpenDialog(window, { ...options, properties: ['openFile', 'multiSelections'] }))
          .filePaths;
      },
      openFiles: () => desk.tabs.all.map(({ path, state }) => ({ file: path, isDirty: !!state?.dirty })),
      saveFirst: ({ file, why }) => this.saveFirst(file, why),
      async replaced({ file, by, discards }) {
        const tab = desk.tabs.byPath(file);
        if (!tab || (tab.state?.dirty && !discards)) return;
        if (by !== file) return desk.tabs.replace(tab, by);
        // The call also fails when the tab has gone over to a new process.
        await tab.process.peer.call('reload', null).catch(() => tab.process.alive && desk.tabs.replace(tab, file));
      },
      open: async (file) => void (await this.show(file)),
      compare: async ({ file, ...version }) => {
        await (await this.show(file)).process.peer.call('offerVersion', version);
        page.peer.tell('run', 'compare-offered');
      },
      recover: async (file) => {
        // It finds what Daedal had saved only as it opens.
        const tab = desk.tabs.byPath(file);
        if (tab && !tab.state?.dirty) desk.tabs.replace(tab, file);
        await this.show(file);
        page.peer.tell('run', 'update-overwritten');
      },
      openInTool({ file, tool }) {
        const { imageEditor, toolPrograms } = desk.preferences.values;
        return tool ? openInTool(toolPrograms, tool, file) : openInImageEditor(file, imageEditor);
      },
      reveal: (file) => shell.showItemInFolder(file),
      useTexture: ({ file, target }) =>
        (strip.active ?? refuse('Open a model first.')).process.peer.call('droppedImage', { path: file, target }),
      openLink: (link) => (isWebLink(link) ? shell.openExternal(link) : refuse('That is no web address.')),
    };
  }

  private async show(file: string): Promise<Tab> {
    const [tab] = await this.desk.tabs.open([file]);
    this.editor.strip.show(tab);
    await tab.opening;
    return tab;
  }

  private async saveFirst(file: string, detail: string): Promise<boolean> {
    const tab = this.desk.tabs.byPath(file);
    if (!tab) return true;
    const message = `Save the changes to “${basename(file)}” first?`;
    if ((await ask(this.editor.window, { message, detail, choices: [{ id: 'save', label: 'Save' }] })) !== 'save')
      return false;
    if (!tab.state?.imported) chmodSync(file, statSync(file).mode | 0o200);
    return this.saving.save(tab);
  }
}
