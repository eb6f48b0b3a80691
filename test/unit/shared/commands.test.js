import { expect, test } from 'vitest';
import { COMMANDS, presentCommand } from '../../../shared/commands.ts';

const repeated = (values) => values.filter((value, index) => values.indexOf(value) !== index);
const command = (id) => COMMANDS.find((command) => command.id === id);

test('no two commands share an id or a shortcut', () => {
  expect(repeated(COMMANDS.map(({ id }) => id))).toEqual([]);
  expect(repeated(COMMANDS.flatMap(({ shortcut = [], aliases = [] }) => aliases.concat(shortcut)))).toEqual([]);
});

test('undo names its step, and is off without one', () => {
  expect(presentCommand(command('undo'), { undo: 'Rename' })).toEqual({ label: 'Undo Rename', enabled: true });
  expect(presentCommand(command('undo'), {})).toEqual({ label: 'Undo', enabled: false });
});

test('with no file, Open works and Save does not', () => {
  expect(['open', 'save'].map((id) => presentCommand(command(id), undefined).enabled)).toEqual([true, false]);
});
