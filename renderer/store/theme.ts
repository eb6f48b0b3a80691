import { create } from 'zustand';
import { usePreferences } from './preferences';

/** The theme that is on show, which with the preference `system` is the system's. */
export const useTheme = create<'dark' | 'light'>(() => 'dark');

export function followTheme(): void {
  const systemIsLight = matchMedia('(prefers-color-scheme: light)');
  function apply(): void {
    const { theme: chosen } = usePreferences.getState();
    const theme = chosen === 'system' ? (systemIsLight.matches ? 'light' : 'dark') : chosen;
    if (document.documentElement.dataset.theme === theme) return;
    document.documentElement.dataset.theme = theme;
    useTheme.setState(theme, true);
  }
  apply();
  usePreferences.subscribe(apply);
  systemIsLight.addEventListener('change', apply);
}
