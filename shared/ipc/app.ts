import * as v from 'valibot';
import { COMMANDS } from '../commands';
import {
  settingChange,
  viewPreferences,
  type SettingChange,
  type Settings,
  type ViewPreferences,
} from '../preferences';
import type { Schemas } from './peer';

export interface TabSummary {
  id: number;
  name: string;
  path: string;
  dirty: boolean;
  saving: boolean;
}

export interface AppState {
  tabs: TabSummary[];
  active?: number;
  recent: { name: string; folder: string; path: string }[];
  /** The viewport alone fills the screen. */
  presenting: boolean;
  settings: Settings;
}

/** What the page asks of the main process. */
export interface AppChannels {
  /** The page is listening. It gets the state, and a port for each tab. */
  ready(none: null): ViewPreferences;
  run(command: string): void;
  /** A PNG of the page itself, for the eyedropper. */
  capture(none: null): Uint8Array;
  activate(tab: number): void;
  /** Also cancels an open that is under way. */
  close(tab: number): void;
  /** Names the work that the page alone holds for a tab, so that closing asks first. Without `what`, there is none. */
  unfinished(work: { tab: number; what?: string }): void;
  /** Only a path from the list of recent files. */
  openRecent(path: string): void;
  preferences(preferences: ViewPreferences): void;
  changeSetting(change: SettingChange): void;
  /** The page gets a port to the library's process, unless it has one. */
  startLibrary(none: null): void;
}

export const appSchemas: Schemas<AppChannels> = {
  ready: v.null(),
  run: v.picklist(COMMANDS.map(({ id }) => id)),
  capture: v.null(),
  activate: v.number(),
  close: v.number(),
  unfinished: v.object({ tab: v.number(), what: v.optional(v.pipe(v.string(), v.maxLength(200))) }),
  openRecent: v.string(),
  preferences: viewPreferences,
  changeSetting: settingChange,
  startLibrary: v.null(),
};

/** What the main process tells the page. */
export interface PageChannels {
  state(state: AppState): void;
  run(command: string): void;
  error(message: string): void;
  /** Another window has changed them. */
  preferences(preferences: Omit<ViewPreferences, 'layouts'>): void;
}
