import type { BrowserWindow } from 'electron';
import type { SettingChange } from '../../shared/preferences';
import type { Desk } from './desk';
import { choosePath } from './dialogs';

/** The page names no path. Folders and programs come from a native dialog, and so from the user. */
export async function changeSetting(desk: Desk, window: BrowserWindow, change: SettingChange): Promise<void> {
  const { preferences } = desk;
  switch (change.kind) {
    case 'scale':
      return desk.scaleInterface(change.percent);
    case 'add-search-path': {
      const folder = await choosePath(window, { purpose: 'folder', title: 'Always search for missing files in' });
      return folder ? desk.searchIn([...new Set([...preferences.values.searchPaths, folder])]) : undefined;
    }
    case 'remove-search-path':
      return desk.searchIn(preferences.values.searchPaths.filter((folder) => folder !== change.folder));
    case 'choose-program': {
      const { tool } = change;
      const suggestion = tool ? preferences.values.toolPrograms[tool] : preferences.values.imageEditor;
      const title = tool ? `The program for ${tool}` : 'Edit images with';
      const program = await choosePath(window, { purpose: 'open', title, suggestion });
      return program ? setProgram(desk, tool, program) : undefined;
    }
    case 'forget-program':
      return setProgram(desk, change.tool, undefined);
  }
}

function setProgram(desk: Desk, tool: string | undefined, program: string | undefined): void {
  const { preferences } = desk;
  const others = Object.entries(preferences.values.toolPrograms).filter(([name]) => name !== tool);
  if (tool) preferences.set({ toolPrograms: Object.fromEntries(program ? [...others, [tool, program]] : others) });
  else preferences.set({ imageEditor: program });
  desk.refresh();
}
