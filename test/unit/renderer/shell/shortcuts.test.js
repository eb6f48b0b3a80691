import { expect, test } from 'vitest';
import { matches, spell } from '../../../../renderer/shell/shortcuts.ts';

const stroke = (key, code, held = {}) => ({
  key,
  code,
  ctrlKey: false,
  metaKey: false,
  altKey: false,
  shiftKey: false,
  ...held,
});

test('a shortcut needs exactly its modifiers', () => {
  expect(matches('CmdOrCtrl+Z', stroke('z', 'KeyZ', { ctrlKey: true }), false)).toBe(true);
  expect(matches('CmdOrCtrl+Z', stroke('Z', 'KeyZ', { ctrlKey: true, shiftKey: true }), false)).toBe(false);
  expect(matches('W', stroke('w', 'KeyW', { ctrlKey: true }), false)).toBe(false);
});

test('macOS uses Cmd', () => {
  expect(matches('CmdOrCtrl+S', stroke('s', 'KeyS', { metaKey: true }), true)).toBe(true);
  expect(matches('CmdOrCtrl+S', stroke('s', 'KeyS', { ctrlKey: true }), true)).toBe(false);
  expect(spell('CmdOrCtrl+S', true)).toBe('Cmd+S');
});

test('the number pad is itself without Num Lock', () => {
  expect(matches('num7', stroke('Home', 'Numpad7'))).toBe(true);
  expect(matches('Home', stroke('Home', 'Numpad7'))).toBe(false);
});

test('a letter follows the layout, or its place where the layout has no Latin letters', () => {
  expect(matches('W', stroke('w', 'KeyZ'))).toBe(true);
  expect(matches('W', stroke('z', 'KeyW'))).toBe(false);
  expect(matches('W', stroke('ц', 'KeyW'))).toBe(true);
});
