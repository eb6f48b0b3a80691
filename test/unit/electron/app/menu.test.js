import { expect, test, vi } from 'vitest';
import { menuTemplate } from '../../../../electron/app/menu.ts';
import { commandOf, COMMANDS, MENUS, spellShortcut } from '../../../../shared/commands.ts';

vi.mock('electron', () => ({ Menu: {} }));

const menusOf = (isMac) => menuTemplate({ file: {}, recent: [], chosen: [] }, {}, isMac);
const itemsIn = (items) => items.flatMap((item) => (item.submenu ? itemsIn(item.submenu) : item));
const namesIn = (items) => itemsIn(items).flatMap(({ id, role }) => id ?? role ?? []);

test.each([true, false])('each command is in the menus once, with a key that the page knows (macOS: %s)', (isMac) => {
  const items = itemsIn(menusOf(isMac)).filter(({ id }) => id);
  expect(items.map(({ id }) => id).sort()).toEqual(COMMANDS.map(({ id }) => id).sort());
  for (const { id, accelerator } of items.filter(({ accelerator }) => accelerator)) {
    const { shortcut, aliases = [] } = commandOf(id);
    expect([shortcut, ...aliases]).toContain(accelerator);
  }
});

test('macOS has the menu of the app, and the keys of text fields', () => {
  const menus = menusOf(true);
  expect(namesIn(menus[0].submenu).join(' ')).toBe('about preferences services hide hideOthers unhide quit');
  expect(namesIn(menus)).toEqual(expect.arrayContaining(['cut', 'copy', 'paste', 'minimize']));
  expect(itemsIn(menus).filter(({ accelerator = '' }) => /F11|^Delete|^Cmd(OrCtrl)?\+[HM]$/.test(accelerator))).toEqual(
    [],
  );
  expect(spellShortcut('Alt+H', true)).toBe('Option+H');
});

test('Windows and Linux have neither', () => {
  const menus = menusOf(false);
  expect(menus.map(({ label }) => label)).toEqual(MENUS);
  expect(itemsIn(menus).filter(({ role, accelerator = '' }) => role || /Cmd\+/.test(accelerator))).toEqual([]);
});
