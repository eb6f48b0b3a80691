import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import {
  commandOf,
  COMMANDS,
  MENUS,
  presentCommand,
  spellShortcut,
  type Command,
  type CommandContext,
} from '../../shared/commands';

export interface MenuState {
  file: CommandContext;
  recent: string[];
  /** The commands that stand for the present preferences. */
  chosen: string[];
}

export interface MenuActions {
  run(command: string): void;
  /** The page has let a shortcut pass, as it does while the user types. Only macOS reports this. */
  passed(command: string): void;
  openRecent(path: string): void;
}

const SEPARATOR: Item = { type: 'separator' };
const CHOICES: unknown[] = ['Navigation', 'Frame Rate', 'Layout'];
/** On macOS these are in the menu that has the app's name. */
const OF_THE_APP = ['about', 'preferences', 'quit'];
/** In place of keys that a Mac's keyboard lacks, or that macOS takes for itself. They are the commands' aliases. */
const MAC_KEYS: Record<string, string | undefined> = {
  delete: 'Cmd+Backspace',
  'full-screen': 'Ctrl+Cmd+F',
  present: 'Ctrl+Cmd+Shift+F',
};

/** A lone ampersand would mark a mnemonic. */
const literal = (label: string) => label.replaceAll('&', '&&');

export const buildMenu = (state: MenuState, actions: MenuActions): Menu =>
  Menu.buildFromTemplate(menuTemplate(state, actions, process.platform === 'darwin'));

export function menuTemplate({ file, recent, chosen }: MenuState, actions: MenuActions, isMac: boolean): Item[] {
  function itemOf(command: Command): Item {
    const { id, submenu } = command;
    const shortcut = (isMac && MAC_KEYS[id]) || command.shortcut;
    const { label, enabled } = presentCommand(command, file);
    // A native menu shows a key of the number pad as a plain digit, which is another command's shortcut.
    const padKey = shortcut?.includes('num') && spellShortcut(shortcut, isMac);
    return {
      id,
      label: literal(padKey ? `${label} (${padKey})` : label),
      enabled,
      accelerator: padKey ? undefined : shortcut,
      registerAccelerator: false,
      ...(CHOICES.includes(submenu) && { type: 'radio', checked: chosen.includes(id) }),
      click: (_item, _window, event) => (event?.triggeredByAccelerator ? actions.passed(id) : actions.run(id)),
    };
  }

  function recentItems(): Item[] {
    const files = recent.map((path) => ({ label: literal(path), click: () => actions.openRecent(path) }));
    return files.length ? [...files, SEPARATOR] : [];
  }

  function itemsOf(menu: string): Item[] {
    const items: Item[] = [];
    const submenus = new Map<string | undefined, Item[]>([[undefined, items]]);
    for (const command of COMMANDS.filter((command) => command.menu === menu)) {
      if (isMac && OF_THE_APP.includes(command.id)) continue;
      const { submenu: label, section } = command;
      let siblings = submenus.get(label);
      if (section) (siblings ?? items).push(SEPARATOR);
      if (!siblings) {
        submenus.set(label, (siblings = label === 'Open Recent' ? recentItems() : []));
        items.push({ label, submenu: siblings });
      }
      siblings.push(itemOf(command));
    }
    // On macOS, text fields get these keys only through the menu.
    if (isMac && menu === 'Edit') items.push(SEPARATOR, { role: 'cut' }, { role: 'copy' }, { role: 'paste' });
    if (isMac && menu === 'Window') items.unshift({ role: 'minimize' }, { role: 'zoom' }, SEPARATOR);
    return items;
  }

  const menus = MENUS.map((label): Item => ({ label, submenu: itemsOf(label) }));
  if (!isMac) return menus;
  const [about, preferences, quit] = OF_THE_APP.map((id) => itemOf(commandOf(id)!));
  const system: Item[] = [
    { role: 'services' },
    SEPARATOR,
    { role: 'hide' },
    { role: 'hideOthers' },
    { role: 'unhide' },
  ];
  const own = { label: 'Daedal', submenu: [about, SEPARATOR, preferences, SEPARATOR, ...system, SEPARATOR, quit] };
  return [own, ...menus.filter(({ submenu }) => (submenu as Item[]).length)];
}
