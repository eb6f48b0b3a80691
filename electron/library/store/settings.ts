import * as v from 'valibot';
import { refuse } from '../../../shared/errors';
import type { Database } from '../database/tables';
import type { Library } from '../library';
import { record } from './events';

/** Something that an admin sets for the whole studio. */
export interface Setting<T> {
  name: string;
  schema: v.GenericSchema<unknown, T>;
  initial: T;
}

function checked<T>({ name, schema }: Setting<T>, value: unknown): T {
  const { success, output, issues } = v.safeParse(schema, value);
  return success ? output : refuse(`The library's setting "${name}" is wrong: ${v.summarize(issues)}`);
}

export async function readSetting<T>(db: Database, setting: Setting<T>): Promise<T> {
  const row = await db.selectFrom('settings').select('value').where('name', '=', setting.name).executeTakeFirst();
  return row ? checked(setting, JSON.parse(row.value)) : setting.initial;
}

export function changeSetting<T>(library: Library, setting: Setting<T>, change: (value: T) => T): Promise<T> {
  return library.write('admin', "change the library's settings", async (writing) => {
    const changed = checked(setting, change(await readSetting(writing.db, setting)));
    const row = { name: setting.name, value: JSON.stringify(changed) };
    await writing.db
      .insertInto('settings')
      .values(row)
      .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
      .execute();
    await record(writing, [{ kind: 'setting', asset: null, detail: { name: setting.name } }]);
    return changed;
  });
}
