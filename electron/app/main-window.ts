import { screen, type BrowserWindow, type Rectangle } from 'electron';
import { resource } from './paths';
import type { Preferences } from './preferences';
import { openSecureWindow } from './secure-window';

/** Opens the editor's window where it last was. */
export function openMainWindow(preferences: Preferences): BrowserWindow {
  const { bounds, maximized } = preferences.values;
  const window = openSecureWindow('index.html', {
    ...(bounds ? onScreen(bounds) : firstSize()),
    minWidth: 720,
    minHeight: 480,
    title: 'Daedal',
    icon: resource('icon.png'),
    backgroundColor: '#17181a',
  });
  if (maximized) window.maximize();
  window.on('page-title-updated', (event) => event.preventDefault());
  window.on('close', () => preferences.set({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  window.webContents.on('did-navigate', () => window.webContents.setZoomLevel(preferences.values.zoom));
  return window;
}

function firstSize() {
  const { width, height } = screen.getPrimaryDisplay().workAreaSize;
  return { width: Math.min(1440, width), height: Math.min(900, height) };
}

/** The display that it was on may be gone. */
function onScreen(bounds: Rectangle): Rectangle {
  const area = screen.getDisplayMatching(bounds).workArea;
  const width = Math.min(bounds.width, area.width);
  const height = Math.min(bounds.height, area.height);
  const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width));
  const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height));
  return { x, y, width, height };
}
