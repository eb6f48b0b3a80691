import {
  AFTER_EDITS,
  COMMANDS,
  FRAME_CAPS,
  frameCapCommand,
  presentCommand,
  type Command,
} from '../../shared/commands';
import { messageOf } from '../../shared/errors';
import { layoutCommand, LAYOUTS } from '../../shared/layouts';
import { activeSession, host, menuEvents, showError, useApp } from '../store/app';
import { chooseLayout, setPreferences } from '../store/preferences';
import type { Session } from '../store/session';
import { matches } from './shortcuts';

const pageCommands: Record<string, () => void> = {
  palette: () => useApp.setState(({ paletteOpen }) => ({ paletteOpen: !paletteOpen })),
  preferences: () => useApp.setState({ preferencesOpen: true }),
  'navigation-viewer': () => setPreferences({ navigation: 'viewer' }),
  'navigation-maya': () => setPreferences({ navigation: 'maya' }),
  'navigation-blender': () => setPreferences({ navigation: 'blender' }),
  'navigation-trackpad': () => setPreferences({ navigation: 'trackpad' }),
  ...Object.fromEntries(
    [undefined, ...FRAME_CAPS].map((frameCap) => [frameCapCommand(frameCap), () => setPreferences({ frameCap })]),
  ),
  ...Object.fromEntries(LAYOUTS.map(({ id }) => [layoutCommand(id), () => chooseLayout(id)])),
};

const sessionCommands: Record<string, (session: Session) => unknown> = {
  undo: (session) => session.workspace.call('undo', null),
  redo: (session) => session.workspace.call('redo', null),
};

/** For the commands of panels, which load after the start screen. */
export function provideCommands(commands: typeof sessionCommands): void {
  Object.assign(sessionCommands, commands);
}

/** The command's label and whether it can run, as things stand. */
export function present(command: Command) {
  const session = activeSession(useApp.getState());
  return presentCommand(command, session && (session.store.getState().workspace ?? {}));
}

export async function runCommand(id: string): Promise<void> {
  const session = activeSession(useApp.getState());
  try {
    if (id in pageCommands) pageCommands[id]();
    else if (id.startsWith('library')) await (await import('../library/commands')).libraryCommands[id]();
    else if (id in sessionCommands) await (session && sessionCommands[id](session));
    else {
      if (AFTER_EDITS.includes(id)) await session?.workspace.call('settle', null);
      await host.call('run', id);
    }
  } catch (error) {
    showError(messageOf(error));
  }
}

export function listenForCommands(): void {
  menuEvents.addEventListener('run', (event) => void runCommand((event as MessageEvent<string>).data));
  // Controls swallow keys. Those with Ctrl are taken before they can; a bare key only if no control wanted it.
  const isChord = (event: KeyboardEvent) => event.ctrlKey || event.metaKey;
  window.addEventListener('keydown', (event) => isChord(event) && onKey(event), { capture: true });
  window.addEventListener('keydown', (event) => isChord(event) || event.defaultPrevented || onKey(event));
  keepFocusAfterAltDrags();
  playAfterClicks();
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
    window.addEventListener(type, ({ buttons }) => (isDragging = buttons > 0), { capture: true });
}

/** A drag works from what it took hold of, which an undo would change beneath it. */
let isDragging = false;

/** A click leaves the focus on a button or a row, and Space must still play. It is the control's if Tab led there. */
function playAfterClicks(): void {
  let wasClicked = false;
  const options = { capture: true };
  window.addEventListener('pointerdown', () => (wasClicked = true), options);
  window.addEventListener(
    'keydown',
    (event) => {
      if (event.key === 'Tab') wasClicked = false;
      const isAnimated = activeSession(useApp.getState())?.animator.store.getState().programme.tracks.length;
      if (!wasClicked || !isAnimated || !matches('Space', event)) return;
      onKey(event);
      if (event.defaultPrevented) event.stopPropagation();
    },
    options,
  );
}

/** Letting go of Alt moves the focus to the menu bar, which must not happen after an Alt+drag. */
function keepFocusAfterAltDrags(): void {
  let dragged = false;
  window.addEventListener('pointerdown', ({ altKey }) => (dragged = altKey), { capture: true });
  window.addEventListener('keyup', (event) => {
    if (event.key !== 'Alt') return;
    if (dragged) event.preventDefault();
    dragged = false;
  });
}

const TAKES_KEYS = 'input, textarea, select, [contenteditable], [role=dialog], [role=menu]';
const REPEATS = [
  'undo',
  'redo',
  'next-tab',
  'previous-tab',
  'previous-frame',
  'next-frame',
  'previous-key',
  'next-key',
  'widen-panel',
  'narrow-panel',
  'heighten-panel',
  'shorten-panel',
];

function onKey(event: KeyboardEvent): void {
  const command = COMMANDS.find(({ shortcut, aliases = [] }) =>
    [shortcut, ...aliases].some((accelerator) => accelerator && matches(accelerator, event)),
  );
  const field = event.target instanceof HTMLElement && event.target.closest(TAKES_KEYS) ? event.target : undefined;
  if (!command || (field && !command.whileTyping)) return;
  // A list that is not of nodes has a use of its own for this key.
  if (event.target instanceof HTMLElement && event.target.dataset.takes === command.id) return;
  event.preventDefault();
  if (isDragging && (command.id === 'undo' || command.id === 'redo')) return;
  if (event.repeat && !REPEATS.includes(command.id)) return;
  // Leaving a field commits what was typed, so that a save includes it.
  field?.blur();
  // The labels of undo and redo arrive a moment after an edit, so only the want of a file stops a key.
  if (command.always || useApp.getState().tabs.length) void runCommand(command.id);
}
