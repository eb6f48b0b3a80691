import { createStore } from 'zustand';
import { messageOf } from '../../shared/errors';
import type { Decisions } from '../../shared/update/types';
import type { Session } from '../store/session';
import { perSession } from '../ui/per-session';

export interface Updating {
  /** The export that is being previewed. */
  from?: { path: string; isOverwrite: boolean };
  isBusy: boolean;
}

export const updatingOf = perSession(() => createStore<Updating>(() => ({ isBusy: false })));

async function step(session: Session, work: () => Promise<Updating['from'] | null>): Promise<void> {
  const store = updatingOf(session);
  if (store.getState().isBusy) return;
  store.setState({ isBusy: true });
  try {
    store.setState({ from: (await work()) ?? undefined });
  } catch (error) {
    store.setState({ from: undefined });
    session.store.setState({ error: messageOf(error) });
  } finally {
    store.setState({ isBusy: false });
  }
}

export const startUpdate = (session: Session, from: 'chosen' | 'overwrite' = 'chosen'): Promise<void> =>
  step(session, () => session.workspace.call('startUpdate', from));

/** Null gives it up. */
export const finishUpdate = (session: Session, decisions: Decisions | null): Promise<void> =>
  step(session, () => session.workspace.call('finishUpdate', decisions).then(() => null));
