import { createStore } from 'zustand';
import { messageOf } from '../../shared/errors';
import type { Choices, Comparison, VersionSource } from '../../shared/ipc/compare';
import { Scene } from '../../shared/scene/scene';
import type { Session } from '../store/session';
import type { Tint } from '../store/tint';
import { perSession } from '../ui/per-session';
import { tintOf, type Shown } from './tint';

interface ComparerState {
  comparison?: Comparison;
  choices: Choices;
  shown: Shown;
  /** An answer is on its way, so what is on show may be out of date. */
  isBusy: boolean;
}

const IDLE: ComparerState = { comparison: undefined, choices: {}, shown: 'both', isBusy: false };

/** A tab's comparison or merge. It follows the edits and colours the viewport, whether or not its panel shows. */
class Comparer {
  readonly store = createStore<ComparerState>(() => IDLE);
  private other?: Scene;
  private tint?: Tint;
  /** Counts the questions, so that an answer that was overtaken is dropped. */
  private asked = 0;

  constructor(private readonly session: Session) {
    session.store.subscribe(({ workspace }, before) => {
      if (this.other && workspace?.revision !== before.workspace?.revision) void this.refresh();
    });
  }

  async start(channel: 'startComparing' | 'startMerging', source: VersionSource): Promise<void> {
    const { workspace } = this.session;
    await this.busy(async () => {
      if (!(await workspace.call(channel, source))) return {};
      const scene = new Scene();
      for (let index = 0, piece; (piece = await workspace.call('otherScene', index)); index++) scene.apply(piece);
      this.other = scene;
      return { ...IDLE, comparison: await workspace.call('comparison', {}) };
    });
  }

  show(shown: Shown): void {
    this.store.setState({ shown });
    this.paint();
  }

  choose(choices: Choices): Promise<void> {
    this.store.setState((state) => ({ choices: { ...state.choices, ...choices } }));
    return this.refresh();
  }

  apply(): Promise<void> {
    const { other } = this;
    // The merge is an edit, after which there is nothing left to ask about.
    this.other = undefined;
    return this.busy(async () => {
      await this.session.workspace.call('applyMerge', this.store.getState().choices).catch((error) => {
        this.other = other;
        throw error;
      });
      return IDLE;
    });
  }

  stop(): Promise<void> {
    this.other = undefined;
    return this.busy(() => this.session.workspace.call('stopComparing', null).then(() => IDLE));
  }

  private refresh(): Promise<void> {
    const { choices } = this.store.getState();
    return this.busy(async () => ({ comparison: await this.session.workspace.call('comparison', choices) }));
  }

  private async busy(task: () => Promise<Partial<ComparerState>>): Promise<void> {
    const turn = ++this.asked;
    this.store.setState({ isBusy: true });
    const state = await task().catch((error) => {
      if (turn === this.asked) this.session.store.setState({ error: messageOf(error) });
      return {};
    });
    if (turn !== this.asked) return;
    this.store.setState({ ...state, isBusy: false });
    this.paint();
  }

  private paint(): void {
    const { comparison, shown } = this.store.getState();
    const isOnShow = this.session.store.getState().tint === this.tint;
    this.tint = comparison && this.other && shown !== 'materials' ? tintOf(comparison, this.other, shown) : undefined;
    if (this.tint || isOnShow) this.session.store.setState({ tint: this.tint });
  }
}

export const comparerOf = perSession((session) => new Comparer(session));
