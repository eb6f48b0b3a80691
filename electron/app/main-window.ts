import { nativeTheme, screen, type BrowserWindow, type Rectangle } from 'electron';
import { resource } from './paths';
import type { Preferences } from './preferences';
import { openSecureWindow } from './secure-window';

/** In pixels, so that a new window does not hide the one that it came from. */
const STAGGER = 40;

/** Opens a window of the editor where the first one last was, or a little off `beside`. */
export function openMainWindow(preferences: Preferences, beside?: BrowserWindow): BrowserWindow {
  const { bounds, maximized } = beside
    ? { bounds: staggered(beside.getNormalBounds()), maximized: false }
    : preferences.values;
  nativeTheme.themeSource = preferences.values.view.theme;
  const window = openSecureWindow('index.html', {
    ...(bounds ? onScreen(bounds) : firstSize()),
    minWidth: 720,
    minHeight: 480,
    title: 'Daedal',
    icon: resource('icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181a' : '#e4e5e8',
  });
  if (maximized) window.maximize();
  window.on('page-title-updated', (event) => event.preventDefault());
  window.webContents.on('did-navigate', () => window.webContents.setZoomLevel(preferences.values.zoom));
  return window;
}

const staggered = (bounds: Rectangle) => ({ ...bounds, x: bounds.x + STAGGER, y: bounds.y + STAGGER });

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
