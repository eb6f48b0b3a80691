import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import {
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
const isMac = process.platform === 'darwin';

/** A lone ampersand would mark a mnemonic. */
const literal = (label: string) => label.replaceAll('&', '&&');

export function buildMenu({ file, recent, chosen }: MenuState, actions: MenuActions): Menu {
  function itemOf(command: Command): Item {
    const { id, shortcut, submenu } = command;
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
    return items;
  }

  const menus = MENUS.map((label): Item => ({ label, submenu: itemsOf(label) }));
  return Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...menus] : menus);
}
