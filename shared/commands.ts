import { layoutCommand, LAYOUTS } from './layouts';
import { PANELS } from './panels';

export const MENUS = ['File', 'Edit', 'View', 'Animation', 'Tour', 'Library', 'Window', 'Help'] as const;

export interface Command {
  id: string;
  label: string;
  menu: (typeof MENUS)[number];
  submenu?: string;
  /** An Electron accelerator. The page, not the menu, listens for it, so it never fires while typing. */
  shortcut?: string;
  /** More accelerators, which menus do not show. */
  aliases?: string[];
  /** Starts a new section of its menu. */
  section?: true;
  /** Works with no file open. */
  always?: true;
  /** Its shortcut means nothing to a text field, and so works there too. */
  whileTyping?: true;
}

const anywhere = { always: true, whileTyping: true } as const;

export const FRAME_CAPS = [60, 30, 24, 15, 5, 1];
export const frameCapCommand = (cap: number | undefined): string => `frame-cap-${cap ?? 'none'}`;

/** The native menus, the palette and the shortcuts are all made from this list, in its order. */
// prettier-ignore
export const COMMANDS: Command[] = [
  { id: 'open', label: 'Open…', menu: 'File', shortcut: 'CmdOrCtrl+O', ...anywhere },
  { id: 'open-sample', label: 'Open Sample', menu: 'File', always: true },
  { id: 'clear-recent', label: 'Clear Recent Files', menu: 'File', submenu: 'Open Recent', always: true },
  { id: 'save', label: 'Save', menu: 'File', shortcut: 'CmdOrCtrl+S', section: true, whileTyping: true },
  { id: 'save-as', label: 'Save As…', menu: 'File', shortcut: 'CmdOrCtrl+Shift+S', whileTyping: true },
  { id: 'update', label: 'Update from Export…', menu: 'File', shortcut: 'CmdOrCtrl+U', section: true },
  { id: 'import', label: 'Import…', menu: 'File', shortcut: 'CmdOrCtrl+I', section: true },
  { id: 'export', label: 'Export…', menu: 'File', shortcut: 'CmdOrCtrl+E' },
  { id: 'extract', label: 'Extract Selection…', menu: 'File' },
  { id: 'pack', label: 'Pack…', menu: 'File' },
  { id: 'export-collision-unreal', label: 'Export Collision for Unreal…', menu: 'File', submenu: 'Collision' },
  { id: 'export-collision-godot', label: 'Export Collision for Godot…', menu: 'File', submenu: 'Collision' },
  { id: 'export-collision-torque', label: 'Export Collision for Torque…', menu: 'File', submenu: 'Collision' },
  { id: 'add-reference', label: 'Add a Reference…', menu: 'File', submenu: 'References' },
  { id: 'relink', label: 'Relink From a Folder…', menu: 'File', submenu: 'References' },
  { id: 'reload-references', label: 'Reload All References', menu: 'File', submenu: 'References' },
  { id: 'embed', label: 'Embed All References…', menu: 'File', submenu: 'References' },
  { id: 'compare', label: 'Compare With a File…', menu: 'File', submenu: 'Versions' },
  { id: 'compare-commit', label: 'Compare With the Last Commit', menu: 'File', submenu: 'Versions' },
  { id: 'merge', label: 'Merge a File In…', menu: 'File', submenu: 'Versions' },
  { id: 'merge-conflict', label: 'Settle a Git Conflict', menu: 'File', submenu: 'Versions' },
  { id: 'close-tab', label: 'Close Tab', menu: 'File', shortcut: 'CmdOrCtrl+W', section: true, whileTyping: true },
  { id: 'quit', label: 'Quit', menu: 'File', shortcut: 'CmdOrCtrl+Q', ...anywhere },

  { id: 'undo', label: 'Undo', menu: 'Edit', shortcut: 'CmdOrCtrl+Z' },
  { id: 'redo', label: 'Redo', menu: 'Edit', shortcut: 'CmdOrCtrl+Shift+Z', aliases: ['CmdOrCtrl+Y'] },
  { id: 'rename', label: 'Rename', menu: 'Edit', shortcut: 'F2', section: true },
  { id: 'duplicate', label: 'Duplicate', menu: 'Edit', shortcut: 'CmdOrCtrl+D' },
  { id: 'delete', label: 'Delete', menu: 'Edit', shortcut: 'Delete', aliases: ['Cmd+Backspace'] },
  { id: 'cut-nodes', label: 'Cut Nodes', menu: 'Edit' },
  { id: 'paste-nodes', label: 'Paste Nodes as Children', menu: 'Edit' },
  { id: 'add-collision', label: 'New Collision Node', menu: 'Edit', section: true },
  { id: 'rebuild-collision', label: 'Rebuild Stale Collision', menu: 'Edit' },
  { id: 'select-all', label: 'Select All Nodes', menu: 'Edit', shortcut: 'CmdOrCtrl+A', section: true },
  { id: 'select-none', label: 'Select None', menu: 'Edit', shortcut: 'CmdOrCtrl+Shift+A', aliases: ['Alt+A'] },
  { id: 'select-parent', label: 'Select Parent', menu: 'Edit', shortcut: 'P' },
  { id: 'hide', label: 'Hide Selection', menu: 'Edit', shortcut: 'H', section: true },
  { id: 'isolate', label: 'Isolate Selection', menu: 'Edit', shortcut: 'Shift+H' },
  { id: 'show-all', label: 'Show All', menu: 'Edit', shortcut: 'Alt+H' },
  { id: 'tool-select', label: 'Select', menu: 'Edit', submenu: 'Tool', shortcut: 'Q', section: true },
  { id: 'tool-translate', label: 'Move', menu: 'Edit', submenu: 'Tool', shortcut: 'W' },
  { id: 'tool-rotate', label: 'Rotate', menu: 'Edit', submenu: 'Tool', shortcut: 'E' },
  { id: 'tool-scale', label: 'Scale', menu: 'Edit', submenu: 'Tool', shortcut: 'R' },
  { id: 'toggle-local', label: 'Local Axes', menu: 'Edit', submenu: 'Tool', shortcut: 'L' },
  { id: 'toggle-snap', label: 'Snap', menu: 'Edit', submenu: 'Tool', shortcut: 'X' },
  { id: 'new-material', label: 'New Material', menu: 'Edit', submenu: 'Materials' },
  { id: 'add-library', label: 'Add a Material Library…', menu: 'Edit', submenu: 'Materials' },
  { id: 'merge-materials', label: 'Merge Duplicate Materials', menu: 'Edit', submenu: 'Materials' },
  { id: 'delete-unused-materials', label: 'Delete Unused Materials', menu: 'Edit', submenu: 'Materials' },
  { id: 'preferences', label: 'Preferences…', menu: 'Edit', shortcut: 'CmdOrCtrl+,', section: true, ...anywhere },

  { id: 'palette', label: 'Command Palette…', menu: 'View', shortcut: 'CmdOrCtrl+K', aliases: ['CmdOrCtrl+Shift+P', 'F3'], ...anywhere },
  { id: 'frame-selection', label: 'Frame Selection', menu: 'View', shortcut: 'F', aliases: ['numdec'], section: true },
  { id: 'frame-all', label: 'Frame All', menu: 'View', shortcut: 'Home' },
  { id: 'view-front', label: 'Front', menu: 'View', submenu: 'Look From', shortcut: 'num1' },
  { id: 'view-back', label: 'Back', menu: 'View', submenu: 'Look From', shortcut: 'CmdOrCtrl+num1' },
  { id: 'view-right', label: 'Right', menu: 'View', submenu: 'Look From', shortcut: 'num3' },
  { id: 'view-left', label: 'Left', menu: 'View', submenu: 'Look From', shortcut: 'CmdOrCtrl+num3' },
  { id: 'view-top', label: 'Top', menu: 'View', submenu: 'Look From', shortcut: 'num7' },
  { id: 'view-bottom', label: 'Bottom', menu: 'View', submenu: 'Look From', shortcut: 'CmdOrCtrl+num7' },
  { id: 'toggle-orthographic', label: 'Orthographic', menu: 'View', shortcut: 'num5', aliases: ['O'] },
  { id: 'next-camera', label: 'Look Through Next Camera', menu: 'View', shortcut: 'num0', aliases: ['C'] },
  { id: 'views-1', label: 'One View', menu: 'View', submenu: 'Views', shortcut: 'Alt+1' },
  { id: 'views-2', label: 'Two Views', menu: 'View', submenu: 'Views', shortcut: 'Alt+2' },
  { id: 'views-4', label: 'Four Views', menu: 'View', submenu: 'Views', shortcut: 'Alt+4' },
  { id: 'next-view', label: 'Go to Next View', menu: 'View', submenu: 'Views', shortcut: 'F6' },
  { id: 'mode-lit', label: 'Lit', menu: 'View', submenu: 'Mode', shortcut: '1', section: true },
  { id: 'mode-unlit', label: 'Unlit', menu: 'View', submenu: 'Mode', shortcut: '2' },
  { id: 'mode-wireframe', label: 'Wireframe', menu: 'View', submenu: 'Mode', shortcut: '3' },
  { id: 'mode-normals', label: 'Normals', menu: 'View', submenu: 'Mode', shortcut: '4' },
  { id: 'mode-uv', label: 'UV Checker', menu: 'View', submenu: 'Mode', shortcut: '5' },
  { id: 'mode-edges', label: 'Wire over Shaded', menu: 'View', submenu: 'Mode', shortcut: '6' },
  { id: 'mode-sides', label: 'Back Faces', menu: 'View', submenu: 'Mode', shortcut: '7' },
  { id: 'toggle-file-lights', label: 'Use the File’s Lights', menu: 'View' },
  { id: 'toggle-transparency', label: 'Invert Transparency', menu: 'View' },
  { id: 'toggle-markers', label: 'Show Lights, Cameras and Joints', menu: 'View' },
  { id: 'toggle-collision', label: 'Always Show Collision', menu: 'View' },
  { id: 'toggle-collision-only', label: 'Show Collision Only', menu: 'View' },
  { id: 'toggle-grid', label: 'Show Grid', menu: 'View', shortcut: 'G' },
  { id: 'toggle-bounds', label: 'Show Bounds and Size', menu: 'View', shortcut: 'M' },
  { id: 'pause-drawing', label: 'Pause or Resume Drawing', menu: 'View', submenu: 'Drawing', shortcut: 'Shift+F5' },
  { id: 'refresh-drawing', label: 'Refresh the Picture', menu: 'View', submenu: 'Drawing', shortcut: 'F5' },
  { id: frameCapCommand(undefined), label: 'No Frame Rate Cap', menu: 'View', submenu: 'Frame Rate', always: true },
  ...FRAME_CAPS.map((cap): Command => ({ id: frameCapCommand(cap), label: `Cap at ${cap} fps`, menu: 'View', submenu: 'Frame Rate', always: true })),
  { id: 'navigation-viewer', label: 'Viewer', menu: 'View', submenu: 'Navigation', always: true },
  { id: 'navigation-maya', label: 'Maya', menu: 'View', submenu: 'Navigation', always: true },
  { id: 'navigation-blender', label: 'Blender', menu: 'View', submenu: 'Navigation', always: true },
  { id: 'navigation-trackpad', label: 'Trackpad', menu: 'View', submenu: 'Navigation', always: true },

  { id: 'play', label: 'Play or Pause', menu: 'Animation', shortcut: 'Space' },
  { id: 'go-to-start', label: 'Go to the Start', menu: 'Animation', shortcut: 'Shift+Space' },
  { id: 'previous-frame', label: 'Previous Frame', menu: 'Animation', shortcut: ',' },
  { id: 'next-frame', label: 'Next Frame', menu: 'Animation', shortcut: '.' },
  { id: 'previous-key', label: 'Previous Key', menu: 'Animation', shortcut: 'Shift+,' },
  { id: 'next-key', label: 'Next Key', menu: 'Animation', shortcut: 'Shift+.' },
  { id: 'toggle-loop', label: 'Loop', menu: 'Animation' },
  { id: 'toggle-rest-pose', label: 'Rest Pose', menu: 'Animation' },
  { id: 'key-selection', label: 'Key the Selection', menu: 'Animation', shortcut: 'K', aliases: ['I'], section: true },
  { id: 'key-shown', label: 'Key Shown', menu: 'Animation' },
  { id: 'key-hidden', label: 'Key Hidden', menu: 'Animation' },
  { id: 'toggle-auto-key', label: 'Auto-Key', menu: 'Animation', shortcut: 'Shift+K' },
  { id: 'bake', label: 'Bake to Matrices…', menu: 'Animation', section: true },
  { id: 'decompose', label: 'Split into Curves…', menu: 'Animation' },
  { id: 'reduce-keys', label: 'Reduce Keys…', menu: 'Animation' },
  { id: 'reference-animation', label: 'Reference Another File’s Animation…', menu: 'Animation', section: true },
  { id: 'embed-animation', label: 'Embed Another File’s Animation…', menu: 'Animation' },

  { id: 'save-viewpoint', label: 'Save Viewpoint', menu: 'Tour', shortcut: 'B' },
  { id: 'make-tour', label: 'Make a Tour of the Viewpoints', menu: 'Tour' },
  { id: 'play-tour', label: 'Play or Pause the Tour', menu: 'Tour', shortcut: 'Shift+T', section: true },
  { id: 'turntable', label: 'Turntable', menu: 'Tour', shortcut: 'T' },
  { id: 'demo', label: 'Demo Mode', menu: 'Tour', shortcut: 'CmdOrCtrl+Shift+T' },
  { id: 'record', label: 'Record…', menu: 'Tour', section: true },
  { id: 'write-tour', label: 'Write the Tour into the File as a Camera', menu: 'Tour' },
  { id: 'load-tours', label: 'Load Tours…', menu: 'Tour', section: true },
  { id: 'save-tours', label: 'Save Viewpoints and Tours…', menu: 'Tour' },
  { id: 'save-tour-plist', label: 'Save the Tour as a Property List…', menu: 'Tour' },

  { id: 'library', label: 'Show the Library', menu: 'Library', shortcut: 'CmdOrCtrl+L', ...anywhere },
  { id: 'library-get-latest', label: 'Get Latest', menu: 'Library', shortcut: 'CmdOrCtrl+Shift+G', section: true, always: true },
  { id: 'library-check-in', label: 'Check In…', menu: 'Library', shortcut: 'CmdOrCtrl+Shift+I', always: true },
  { id: 'library-add', label: 'Add Files to the Library…', menu: 'Library', always: true },
  { id: 'library-add-folder', label: 'Add a Folder to the Library…', menu: 'Library', always: true },
  { id: 'library-check-out', label: 'Check Out This File', menu: 'Library', shortcut: 'CmdOrCtrl+Shift+O', section: true },
  { id: 'library-revert', label: 'Revert This File…', menu: 'Library' },
  { id: 'library-history', label: 'History of This File', menu: 'Library' },
  { id: 'library-make', label: 'Make a Library…', menu: 'Library', section: true, always: true },
  { id: 'library-join', label: 'Join a Library…', menu: 'Library', always: true },
  { id: 'library-open', label: 'Open a Working Folder…', menu: 'Library', always: true },

  ...LAYOUTS.map(({ id, title }, at): Command => ({ id: layoutCommand(id), label: title, menu: 'Window', submenu: 'Layout', shortcut: `CmdOrCtrl+${at + 1}`, whileTyping: true })),
  { id: 'reset-layout', label: 'Reset This Layout', menu: 'Window' },
  ...PANELS.map(({ id, title }, at): Command => ({ id: `panel-${id}`, label: title, menu: 'Window', ...(!at && { section: true }) })),
  { id: 'next-panel', label: 'Go to Next Panel', menu: 'Window', shortcut: 'F7', section: true, whileTyping: true },
  { id: 'previous-panel', label: 'Go to Previous Panel', menu: 'Window', shortcut: 'Shift+F7', whileTyping: true },
  { id: 'widen-panel', label: 'Wider', menu: 'Window', submenu: 'This Panel', shortcut: 'CmdOrCtrl+Shift+Right' },
  { id: 'narrow-panel', label: 'Narrower', menu: 'Window', submenu: 'This Panel', shortcut: 'CmdOrCtrl+Shift+Left' },
  { id: 'heighten-panel', label: 'Taller', menu: 'Window', submenu: 'This Panel', shortcut: 'CmdOrCtrl+Shift+Up' },
  { id: 'shorten-panel', label: 'Shorter', menu: 'Window', submenu: 'This Panel', shortcut: 'CmdOrCtrl+Shift+Down' },
  { id: 'dock-left', label: 'Dock to the Left', menu: 'Window', submenu: 'This Panel' },
  { id: 'dock-right', label: 'Dock to the Right', menu: 'Window', submenu: 'This Panel' },
  { id: 'dock-up', label: 'Dock Above', menu: 'Window', submenu: 'This Panel' },
  { id: 'dock-down', label: 'Dock Below', menu: 'Window', submenu: 'This Panel' },
  { id: 'new-window', label: 'New Window on This File', menu: 'Window', shortcut: 'CmdOrCtrl+Shift+N', section: true, whileTyping: true },
  { id: 'close-window', label: 'Close Window', menu: 'Window', shortcut: 'CmdOrCtrl+Shift+W', ...anywhere },
  { id: 'next-tab', label: 'Next Tab', menu: 'Window', shortcut: 'Ctrl+Tab', section: true, whileTyping: true },
  { id: 'previous-tab', label: 'Previous Tab', menu: 'Window', shortcut: 'Ctrl+Shift+Tab', whileTyping: true },
  { id: 'interface-larger', label: 'Larger Interface', menu: 'Window', shortcut: 'CmdOrCtrl+=', section: true, ...anywhere },
  { id: 'interface-smaller', label: 'Smaller Interface', menu: 'Window', shortcut: 'CmdOrCtrl+-', ...anywhere },
  { id: 'interface-reset', label: 'Normal Interface Size', menu: 'Window', shortcut: 'CmdOrCtrl+0', ...anywhere },
  { id: 'full-screen', label: 'Full Screen', menu: 'Window', shortcut: 'F11', aliases: ['Ctrl+Cmd+F'], ...anywhere },
  { id: 'present', label: 'Present the Viewport Alone', menu: 'Window', shortcut: 'Shift+F11', aliases: ['Ctrl+Cmd+Shift+F'], whileTyping: true },

  { id: 'about', label: 'About Daedal', menu: 'Help', always: true },
];

export const commandOf = (id: string): Command | undefined => COMMANDS.find((command) => command.id === id);

/** The main process runs these, so they would overtake edits that the page has sent, unless the page waits for those. */
export const AFTER_EDITS = ['save', 'save-as'];

/** What decides how commands are shown: the active file, if there is one. */
export type CommandContext = { undo?: string; redo?: string } | undefined;

export function presentCommand({ id, label, always }: Command, file: CommandContext) {
  if (id !== 'undo' && id !== 'redo') return { label, enabled: Boolean(always ?? file) };
  const step = file?.[id];
  return { label: step ? `${label} ${step}` : label, enabled: Boolean(step) };
}

export function spellShortcut(accelerator: string, isMac: boolean): string {
  return accelerator
    .replace('CmdOrCtrl', isMac ? 'Cmd' : 'Ctrl')
    .replace('Alt', isMac ? 'Option' : 'Alt')
    .replace('numdec', 'num.')
    .replace('num', 'Num ');
}
