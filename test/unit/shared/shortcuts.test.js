import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { COMMANDS, MENUS, spellShortcut } from '../../../shared/commands.ts';

const PAGE = fileURLToPath(new URL('../../../docs/shortcuts.md', import.meta.url));
const HEADING = '## Commands';

const keysOf = ({ shortcut, aliases = [] }) => (shortcut ? [shortcut, ...aliases] : []);

function tableOf(menu) {
  const rows = COMMANDS.filter((command) => command.menu === menu && command.shortcut).map((command) => {
    const keys = keysOf(command).map((each) => `\`${spellShortcut(each, false)}\``);
    return `| ${[command.submenu, command.label].filter(Boolean).join(' › ')} | ${keys.join(' or ')} |`;
  });
  return rows.length ? [`| ${menu} | Keys |`, '| - | - |', ...rows].join('\n') : [];
}

test('the manual lists every shortcut; run this test with --update to write the list anew', async () => {
  const [written] = readFileSync(PAGE, 'utf8').split(HEADING);
  const page = [written + HEADING, ...MENUS.flatMap(tableOf)].join('\n\n');
  await expect(await format(page, { parser: 'markdown' })).toMatchFileSnapshot(PAGE);
});

test('no two commands have the same keys', () => {
  const keys = COMMANDS.flatMap(keysOf).map((each) => spellShortcut(each, false));
  expect(keys.filter((each, at) => keys.indexOf(each) !== at)).toEqual([]);
});
