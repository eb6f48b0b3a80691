import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { dataFolder } from './saved-copies';

const preferences = v.object({ searchPaths: v.array(v.string()) });

/** The folders chosen in the window's preferences, so that a command finds the files that the window does. */
export function storedSearchPaths(): string[] {
  try {
    return v.parse(preferences, JSON.parse(readFileSync(join(dataFolder(), 'preferences.json'), 'utf8'))).searchPaths;
  } catch {
    // There are none yet, or they are damaged, which is the window's to report.
    return [];
  }
}
