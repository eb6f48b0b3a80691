import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { Refusal, refuse } from '../../../shared/errors';
import { ROLES } from '../../../shared/library/types';
import { installGuards } from './guards';
import { installJobs, JOB_SCHEMA } from './job-schema';
import { MIGRATIONS } from './schema';
import type { Database } from './tables';

export type Engine = 'sqlite' | 'postgres';

export interface Migrating {
  migrations?: string[];
  /** Fills a new library once its schema has that version, in the transaction that makes it and before the guards. */
  fill?: { version: number; run(db: Database): Promise<void> };
}

/** The version of the schema; 0 where there is no library yet. */
export async function versionIn(db: Database, engine: Engine): Promise<number> {
  const found =
    engine === 'sqlite'
      ? sql`select 1 from sqlite_schema where name = 'library'`
      : sql`select 1 from pg_tables where schemaname = 'daedal' and tablename = 'library'`;
  if (!(await found.execute(db)).rows.length) return 0;
  // Named in full, as PostgreSQL would otherwise hide it from a login without rights, not refuse it.
  const library = (engine === 'sqlite' ? db : db.withSchema('daedal')).selectFrom('library');
  return (await library.select('version').executeTakeFirstOrThrow()).version;
}

/** Makes the library or brings its schema up to date, whole or not at all. Gives the version that it had. */
export function migrate(db: Database, engine: Engine, { migrations = MIGRATIONS, fill }: Migrating = {}) {
  return db.transaction().execute(async (db): Promise<number> => {
    if (engine === 'postgres') await sql`select pg_advisory_xact_lock(hashtext('daedal'))`.execute(db);
    const version = await versionIn(db, engine);
    if (version >= migrations.length) return version;
    if (engine === 'sqlite' && !version) await requireEmpty(db);
    const roles = engine === 'postgres' ? await becomeAdmin(db, version) : '';
    const first = version || (fill?.version ?? migrations.length);
    if (!version) {
      await apply(db, engine, migrations.slice(0, first));
      await db.insertInto('library').values({ id: randomUUID(), version, tick: 0, roles }).execute();
      await fill?.run(db);
    }
    await apply(db, engine, migrations.slice(first));
    await db.updateTable('library').set({ version: migrations.length }).execute();
    if (engine === 'postgres') await installGuards(db, roles);
    if (engine === 'postgres' && !version) await installJobs(db, roles);
    return version;
  });
}

async function apply(db: Database, engine: Engine, migrations: string[]) {
  for (const statement of migrations.flatMap((migration) => migration.split(';'))) {
    await sql.raw(engine === 'sqlite' ? statement.replaceAll(' collate "C"', '') : statement).execute(db);
  }
}

async function requireEmpty(db: Database) {
  const { rows } = await sql`select 1 from sqlite_schema`.execute(db);
  if (rows.length) refuse('That file is the database of another program.');
}

/** The admins' role owns the tables, so that any admin can migrate them. Gives the prefix of the roles. */
async function becomeAdmin(db: Database, version: number): Promise<string> {
  const { roles } = version
    ? await db.selectFrom('library').select('roles').executeTakeFirstOrThrow()
    : await found(db);
  await sql`set local role ${sql.id(`${roles}_admin`)}`.execute(db).catch(() => {
    throw new Refusal("The library's schema is older than this Daedal. It is upgraded when an admin opens it.");
  });
  return roles;
}

/** Roles are shared by a whole server, so they are named after the database. */
async function found(db: Database): Promise<{ roles: string }> {
  const { rows } = await sql<{ roles: string; login: string; existing: string[]; admin: boolean }>`
    select left(current_database(), 50) as roles, session_user as login,
      array(select rolname::text from pg_roles) as existing,
      exists (select from pg_roles where rolname = left(current_database(), 50) || '_admin'
        and pg_has_role(oid, 'member')) as admin`.execute(db);
  const { roles, login, existing, admin } = rows[0]!;
  const names = ROLES.map((role) => `${roles}_${role}`);
  try {
    for (const [rank, name] of names.entries()) {
      if (existing.includes(name)) continue;
      await sql`create role ${sql.id(name)}`.execute(db);
      // The admins' role may give out the others, so that an admin needs no CREATEROLE.
      const option = sql.raw(name === names.at(-1) ? 'with admin option' : '');
      for (const lower of names.slice(0, rank))
        await sql`grant ${sql.id(lower)} to ${sql.id(name)} ${option}`.execute(db);
    }
    if (!admin) await sql`grant ${sql.id(names.at(-1)!)} to ${sql.id(login)}`.execute(db);
    for (const schema of ['daedal', JOB_SCHEMA]) {
      await sql`create schema ${sql.id(schema)} authorization ${sql.id(names.at(-1)!)}`.execute(db);
    }
  } catch (error) {
    if ((error as { code?: string }).code !== '42501') throw error;
    throw new Refusal(`This database has no library yet. To make one, ${login} must own it and have CREATEROLE.`);
  }
  return { roles };
}
