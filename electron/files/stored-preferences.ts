import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { dataFolder } from './saved-copies';

/** What the window has chosen, for a command. If it is damaged, that is the window's to report. */
function stored<Value>(schema: v.GenericSchema<unknown, Value>): Value | undefined {
  try {
    return v.parse(schema, JSON.parse(readFileSync(join(dataFolder(), 'preferences.json'), 'utf8')));
  } catch {
    return undefined;
  }
}

/** So that a command finds the files that the window does. */
export const storedSearchPaths = (): string[] =>
  stored(v.object({ searchPaths: v.array(v.string()) }))?.searchPaths ?? [];

export const storedTheme = (): string =>
  stored(v.object({ view: v.object({ theme: v.string() }) }))?.view.theme ?? 'dark';
