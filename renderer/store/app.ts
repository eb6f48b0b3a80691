import { create } from 'zustand';
import type { AppChannels, AppState, PageChannels } from '../../shared/ipc/app';
import { PORT, type Bridge, type PortMessage } from '../../shared/ipc/bridge';
import { LIBRARY_PORT } from '../../shared/ipc/library';
import { Peer } from '../../shared/ipc/peer';
import { setPreferences, usePreferences } from './preferences';
import { Session } from './session';

declare global {
  interface Window {
    daedal: Bridge<File>;
  }
}

interface PageState extends AppState {
  /** By tab. A tab is listed a moment before or after its session arrives. */
  sessions: ReadonlyMap<number, Session>;
  /** While no file is open, the session that the next will get. Its panels wait behind the start screen. */
  spare?: Session;
  /** Failures that belong to no open file, until they are dismissed. */
  errors: string[];
  paletteOpen: boolean;
  preferencesOpen: boolean;
}

export const useApp = create<PageState>(() => ({
  tabs: [],
  recent: [],
  presenting: false,
  sessions: new Map(),
  spare: new Session(),
  errors: [],
  paletteOpen: false,
  preferencesOpen: false,
  settings: { scale: 100, searchPaths: [], toolPrograms: {} },
}));

export const activeSession = ({ sessions, active }: PageState): Session | undefined =>
  active === undefined ? undefined : sessions.get(active);

export function showError(message: string): void {
  useApp.setState(({ errors }) => ({ errors: [...new Set([...errors, message])] }));
}

/** Closing the session's tab asks first, until this is called without `what`. */
export function markUnfinished(session: Session, what?: string): void {
  for (const [tab, each] of useApp.getState().sessions) if (each === session) host.tell('unfinished', { tab, what });
}

/** Emits a `MessageEvent` of the type `run` when a menu item that is the page's to run is chosen. */
export const menuEvents = new EventTarget();

/** The main process. */
export const host = new Peer<PageChannels, AppChannels>(window.daedal, {
  state(state) {
    const { tabs, sessions, spare } = useApp.getState();
    const left = new Map(sessions);
    for (const { id } of tabs) {
      if (state.tabs.some((tab) => tab.id === id)) continue;
      left.get(id)?.close();
      left.delete(id);
    }
    useApp.setState({
      ...state,
      sessions: left.size < sessions.size ? left : sessions,
      spare: spare ?? (left.size ? undefined : new Session()),
    });
  },
  run: (data) => void menuEvents.dispatchEvent(new MessageEvent('run', { data })),
  error: showError,
  preferences: (common) => usePreferences.setState(({ layouts }) => ({ ...common, layouts }), true),
});

export async function connectToHost(): Promise<void> {
  window.addEventListener('message', ({ source, data, ports }: MessageEvent<PortMessage | undefined>) => {
    if (source !== window || data?.type !== PORT || data.tab === LIBRARY_PORT) return;
    const { sessions, spare: session = new Session() } = useApp.getState();
    session.connect(ports[0]);
    useApp.setState({ sessions: new Map(sessions).set(data.tab, session), spare: undefined });
  });
  setPreferences(await host.call('ready', null));
  usePreferences.subscribe((preferences) => host.tell('preferences', preferences));
}
