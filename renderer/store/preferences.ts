import { create } from 'zustand';
import type { ViewPreferences } from '../../shared/ipc/app';

export type NavigationPreset = ViewPreferences['navigation'];

/** The editor fills this from the preferences file, and stores every change there. */
export const usePreferences = create<ViewPreferences>(() => ({ navigation: 'viewer' }));

export const setPreferences = (changes: Partial<ViewPreferences>): void => usePreferences.setState(changes);
