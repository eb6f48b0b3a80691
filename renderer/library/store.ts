import type { ReactNode } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../shared/errors';
import { PORT, type PortMessage } from '../../shared/ipc/bridge';
import {
  LIBRARY_PORT,
  type LibraryChannels,
  type LibraryState,
  type LibraryViewChannels,
  type Report,
  type Shelf,
} from '../../shared/ipc/library';
import { Peer } from '../../shared/ipc/peer';
import { folderOf } from '../../shared/library/paths';
import type { Query } from '../../shared/library/search';
import { host, showError } from '../store/app';

export type Page = 'info' | 'history' | 'links' | 'game';
export type Filters = Omit<Query, 'words' | 'folder'>;

/** Where the user is in one working folder's library. */
interface Place {
  shelf: Shelf;
  folder: string;
  words: string;
  filters: Filters;
  /** By their paths in the library. The last is the active one. */
  selected: string[];
  dialog?: ReactNode;
}

interface LibraryPage extends Place {
  /** Absent until the library's process has answered. */
  state?: LibraryState;
  hasStopped: boolean;
  /** With no file open, the library takes the start screen's place. */
  isScreenShown: boolean;
  page: Page;
  report?: Report;
}

const TOP: Place = { shelf: 'folder', folder: '', words: '', filters: {}, selected: [], dialog: undefined };

export const useLibrary = create<LibraryPage>(() => ({
  ...TOP,
  hasStopped: false,
  isScreenShown: false,
  page: 'info',
}));

type Library = Peer<LibraryViewChannels, LibraryChannels>;
let connected: (library: Library) => void;
const nextConnection = () => new Promise<Library>((resolve) => (connected = resolve));
let connection = nextConnection();
let isStarted = false;

window.addEventListener('message', ({ source, data, ports: [port] }: MessageEvent<PortMessage | undefined>) => {
  if (source !== window || data?.type !== PORT || data.tab !== LIBRARY_PORT) return;
  const peer: Library = new Peer<LibraryViewChannels, LibraryChannels>(
    {
      post: (message) => port.postMessage(message),
      listen: (receive) => (port.onmessage = ({ data }) => receive(data)),
    },
    { state: takeIn },
  );
  port.addEventListener('close', () => {
    peer.close(new Error('The library’s process stopped unexpectedly.'));
    [connection, isStarted] = [nextConnection(), false];
    useLibrary.setState({ state: undefined, hasStopped: true });
  });
  isStarted = true;
  connected(peer);
});

function takeIn(state: LibraryState): void {
  const before = useLibrary.getState().state?.folder?.root;
  useLibrary.setState({ state, hasStopped: false, ...(before && before !== state.folder?.root && TOP) });
}

/** The process is started when it is first needed. */
export function startLibrary(): Promise<Library> {
  if (!isStarted) host.tell('startLibrary', null);
  isStarted = true;
  return connection;
}

export const ask: Library['call'] = async (channel, argument) => (await startLibrary()).call(channel, argument);

/** Shows what the work has to say, or why it failed. */
export async function attempt(work: Promise<Report | void>): Promise<void> {
  try {
    tell(await work);
  } catch (error) {
    showError(messageOf(error));
  }
}

export function tell(report: Report | void): void {
  if (report?.length) useLibrary.setState({ report });
}

export const showDialog = (dialog: ReactNode): void => useLibrary.setState({ dialog });
export const closeDialog = (): void => showDialog(undefined);

export function goTo(shelf: Shelf, folder = ''): void {
  useLibrary.setState({ shelf, folder, selected: [] });
}

export function reveal(path: string, page: Page = useLibrary.getState().page): void {
  useLibrary.setState({ ...TOP, folder: folderOf(path), selected: [path], page });
}
