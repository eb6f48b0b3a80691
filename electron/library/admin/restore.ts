import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { sql } from 'kysely';
import { Refusal, refuse } from '../../../shared/errors';
import { userName } from '../../files/user';
import { batchesOf } from '../database/batches';
import { connect, isPostgres, withoutPassword } from '../database/connect';
import { explained } from '../database/failures';
import { migrate, versionIn, type Engine } from '../database/migrate';
import { MIGRATIONS } from '../database/schema';
import type { Database } from '../database/tables';
import { record } from '../store/events';
import { latestRevision } from '../store/history';
import { framesIn } from './backup-file';
import { withStoredPassword } from './login';
import { grantRole, hasLogin, putPerson } from './people';
import { tablesIn } from './rows';

/** Under both databases' limits on parameters. */
const MOST_CELLS = 30_000;

export interface Restored {
  revision: number;
  /** When the backup was made. */
  time: string;
  notes: string[];
}

type Frames = ReturnType<typeof framesIn>;

/** Makes a backup's library at an address that has none, whole or not at all. Whoever does it is an admin there. */
export async function restore(path: string, address: string, migrations = MIGRATIONS): Promise<Restored> {
  const engine = isPostgres(address) ? 'postgres' : 'sqlite';
  const [frames, isNewFile] = [framesIn(path), engine === 'sqlite' && !existsSync(address)];
  let db: Database | undefined;
  try {
    const { value: start } = await frames.next();
    if (start?.kind !== 'start') return refuse(`${path} is damaged: it does not say what it holds.`);
    if (start.schema > migrations.length) refuse(`A newer Daedal wrote ${path}. Use that one.`);
    if (isNewFile) mkdirSync(dirname(address), { recursive: true });
    db = await connect(await withStoredPassword(address));
    const restored: Restored = { revision: 0, time: start.time, notes: [] };
    const fill = { version: start.schema, run: (db: Database) => fillFrom(frames, db, engine, restored) };
    if ((await versionIn(db, engine)) || (await migrate(db, engine, { migrations, fill }))) {
      const remedy = 'Restore to a new file or an empty database.';
      throw new Refusal(`There is a library in ${withoutPassword(address)} already. ${remedy}`);
    }
    return restored;
  } catch (error) {
    throw explained(error);
  } finally {
    await frames.return(undefined);
    await db?.destroy().catch(() => {});
    if (isNewFile && existsSync(address) && !statSync(address).size) rmSync(address);
  }
}

async function fillFrom(frames: Frames, db: Database, engine: Engine, restored: Restored) {
  const { roles } = await db.deleteFrom('library').returning('roles').executeTakeFirstOrThrow();
  const tables = await tablesIn(db, engine);
  for await (const frame of frames) {
    if (frame.kind !== 'rows') continue;
    const { table, columns, rows } = frame;
    if (!tables.includes(table)) refuse(`The backup has a table "${table}" that this Daedal does not know.`);
    for (const batch of batchesOf(rows, Math.floor(MOST_CELLS / columns.length))) {
      await sql`insert into ${sql.id(table)} (${sql.join(columns.map((column) => sql.id(column)))})
        values ${sql.join(batch.map((row) => sql`(${sql.join(row)})`))}`.execute(db);
    }
  }
  // Working folders may have seen later ticks than the backup has. No library counts as fast as the clock.
  const former = await db.selectFrom('library').select('tick').executeTakeFirstOrThrow();
  const tick = Math.max(former.tick + 1, Date.now());
  await db.updateTable('library').set({ tick, roles }).execute();
  await db.updateTable('assets').set({ tick }).execute();
  const user = engine === 'postgres' ? await grantRoles(db, roles, restored.notes) : await admitRestorer(db);
  restored.revision = await latestRevision(db);
  await record({ db, tick, user, role: 'admin', time: new Date().toISOString() }, [
    { kind: 'restored', asset: null, detail: { revision: restored.revision, backup: restored.time } },
  ]);
  if (engine === 'postgres') for (const table of tables) await sql`analyze ${sql.id(table)}`.execute(db);
}

const withRoles = (db: Database) => db.selectFrom('people').selectAll().where('role', 'is not', null).execute();

async function admitRestorer(db: Database): Promise<string> {
  if ((await withRoles(db)).length) await putPerson(db, { name: userName(), role: 'admin' });
  return userName();
}

/** Gives the login that restores. */
async function grantRoles(db: Database, roles: string, notes: string[]): Promise<string> {
  const [{ user }] = (await sql<{ user: string }>`select session_user as user`.execute(db)).rows;
  // The login itself has the right to give out the admins' role, which that role lacks.
  await sql`set local role none`.execute(db);
  for (const { name, role } of await withRoles(db)) {
    if (name === user) continue;
    if (await hasLogin(db, name)) await grantRole(db, name, role);
    else notes.push(`The server has no login "${name}". Make one, and give it the role ${role}.`);
  }
  await sql`set local role ${sql.id(`${roles}_admin`)}`.execute(db);
  return user;
}
