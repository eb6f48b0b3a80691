import { create } from 'zustand';
import { usualView, type ViewPreferences } from '../../shared/preferences';

export type NavigationPreset = ViewPreferences['navigation'];

/** The editor fills this from the preferences file, and stores every change there. */
export const usePreferences = create<ViewPreferences>(usualView);

export const setPreferences = (changes: Partial<ViewPreferences>): void => usePreferences.setState(changes);

export const chooseLayout = (active: string): void =>
  usePreferences.setState(({ layouts }) => ({ layouts: { ...layouts, active } }));
