import type { BrowserWindow } from 'electron';
import { basename } from 'node:path';
import { messageOf } from '../../shared/errors';
import { realPathOf } from '../files/paths';
import { ask, chooseTarget, showFailure } from './dialogs';
import type { Tab } from './tabs';

interface SavingEvents {
  holderOf(realPath: string): Tab | undefined;
  show(tab: Tab): void;
  changed(): void;
  savedAs(path: string): void;
}

/** From whichever window. */
const underWay = new Map<Tab, Promise<boolean>>();

const savedName = ({ state, path }: Tab) => basename(state?.savesTo ?? path);

/** Saving and closing, with their prompts in one window. Each method answers whether it went through. */
export class Saving {
  constructor(
    private readonly window: BrowserWindow,
    private readonly events: SavingEvents,
  ) {}

  save(tab: Tab): Promise<boolean> {
    return this.inTurn(tab, () => this.toOwnFile(tab));
  }

  saveAs(tab: Tab): Promise<boolean> {
    return this.inTurn(tab, () => this.toChosenFile(tab));
  }

  /** Whether the tab may close: it has no changes, or they are now saved or given up. */
  release(tab: Tab): Promise<boolean> {
    return this.inTurn(tab, async () => {
      const name = `“${basename(tab.path)}”`;
      if (tab.state?.dirty && !(await this.offer(tab, `the changes to “${savedName(tab)}”`, () => this.toOwnFile(tab))))
        return false;
      return (
        !tab.state?.unsavedTours || this.offer(tab, `the viewpoints and tours of ${name}`, () => this.saveTours(tab))
      );
    });
  }

  private async offer(tab: Tab, subject: string, save: () => Promise<boolean>): Promise<boolean> {
    if (!tab.process.alive) return true;
    this.events.show(tab);
    const answer = await ask(this.window, {
      message: `Save ${subject}?`,
      detail: 'They are lost if you do not save them.',
      choices: [
        { id: 'save', label: 'Save' },
        { id: 'discard', label: 'Don’t Save' },
      ],
    });
    return answer === 'save' ? save() : answer === 'discard';
  }

  private saveTours(tab: Tab): Promise<boolean> {
    return tab.process.peer.call('saveTours', null).catch(async (error) => {
      await showFailure(this.window, 'The tours were not saved.', messageOf(error));
      return false;
    });
  }

  /** One at a time for each tab, so that a close never ends a process in the middle of a save. */
  private inTurn(tab: Tab, work: () => Promise<boolean>): Promise<boolean> {
    const turn = (underWay.get(tab) ?? Promise.resolve()).then(work, work).finally(() => {
      if (underWay.get(tab) === turn) underWay.delete(tab);
    });
    underWay.set(tab, turn);
    return turn;
  }

  private toOwnFile(tab: Tab): Promise<boolean> {
    return tab.state?.imported ? this.toChosenFile(tab) : this.write(tab, {});
  }

  private async toChosenFile(tab: Tab): Promise<boolean> {
    const target = tab.state && (await chooseTarget(this.window, tab.path));
    if (!target) return false;
    const path = realPathOf(target);
    const holder = this.events.holderOf(path);
    if (holder === tab) return this.write(tab, { overwrite: true });
    if (!holder) return this.write(tab, { path, overwrite: true });
    await showFailure(this.window, `“${basename(path)}” is open in another tab.`, 'Close it, or choose another name.');
    return false;
  }

  private async write(tab: Tab, options: { path?: string; overwrite?: boolean }): Promise<boolean> {
    if (!tab.state) return false;
    try {
      if ((await this.whileSaving(tab, tab.process.peer.call('save', options))) === 'changed-on-disk') {
        return await this.settleConflict(tab);
      }
    } catch (error) {
      const name = options.path ? basename(options.path) : savedName(tab);
      if (tab.process.alive) await showFailure(this.window, `“${name}” was not saved.`, messageOf(error));
      return false;
    }
    if (options.path) {
      tab.path = options.path;
      this.events.savedAs(tab.path);
    }
    return true;
  }

  private whileSaving<Result>(tab: Tab, work: Promise<Result>): Promise<Result> {
    const mark = (saving: boolean) => {
      tab.saving = saving;
      this.events.changed();
    };
    mark(true);
    return work.finally(() => mark(false));
  }

  private async settleConflict(tab: Tab): Promise<boolean> {
    const answer = await ask(this.window, {
      message: `Another program has changed “${savedName(tab)}” since you opened it.`,
      detail: 'Overwriting the file discards that program’s changes.',
      choices: [
        { id: 'save-as', label: 'Save As…' },
        { id: 'overwrite', label: 'Overwrite' },
      ],
    });
    if (answer === 'save-as') return this.toChosenFile(tab);
    return answer === 'overwrite' && this.write(tab, { overwrite: true });
  }
}
