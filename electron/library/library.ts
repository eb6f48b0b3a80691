import { existsSync } from 'node:fs';
import { sql } from 'kysely';
import { Refusal, refuse } from '../../shared/errors';
import { mayActAs, ROLES, type Role } from '../../shared/library/types';
import { userName } from '../files/user';
import { withPassword, withStoredPassword } from './admin/login';
import { connect, isPostgres, withoutPassword } from './database/connect';
import { explained, Unreachable } from './database/failures';
import { migrate, versionIn, type Engine, type Migrating } from './database/migrate';
import { MIGRATIONS } from './database/schema';
import type { Database } from './database/tables';

export interface Opening extends Migrating {
  /** Make the library if there is none. */
  create?: boolean;
  password?: string;
  /** Who works, on SQLite. On PostgreSQL that is the login. */
  user?: string;
}

/** One write, which happens whole or not at all. */
export interface Writing {
  db: Database;
  /** Goes into each row of `assets` that the write changes, so that clients can ask what is new. */
  tick: number;
  user: string;
  role: Role;
  time: string;
}

/** One person's connection to a library. */
export class Library {
  private constructor(
    readonly db: Database,
    readonly engine: Engine,
    /** It may hold a password: show and store `withoutPassword` of it. */
    readonly address: string,
    readonly id: string,
    readonly user: string,
    readonly role: Role,
    /** Whether this opening made it. */
    readonly isNew: boolean,
  ) {}

  static async open(address: string, opening: Opening = {}): Promise<Library> {
    const [engine, shown] = [isPostgres(address) ? 'postgres' : 'sqlite', withoutPassword(address)] as const;
    if (engine === 'sqlite' && !opening.create && !existsSync(address)) {
      throw new Unreachable(`The library's file cannot be reached: ${shown} is not there.`);
    }
    if (!opening.password) address = await withStoredPassword(address);
    else if (engine === 'postgres') address = withPassword(address, opening.password);
    const db = await connect(address);
    try {
      const latest = (opening.migrations ?? MIGRATIONS).length;
      let version = await versionIn(db, engine);
      if (!version && !opening.create) refuse(`There is no library in ${shown}.`);
      if (version < latest) version = await migrate(db, engine, opening);
      if (version > latest) refuse(`The library in ${shown} was upgraded by a newer Daedal. Install that one.`);
      const { id } = await db.selectFrom('library').select('id').executeTakeFirstOrThrow();
      const { user, role } = await (engine === 'postgres' ? loginOf(db) : personIn(db, opening.user ?? userName()));
      return new Library(db, engine, address, id, user, role, !version);
    } catch (error) {
      await db.destroy().catch(() => {});
      throw explained(error);
    }
  }

  /** Refuses in plain words what PostgreSQL would refuse anyway. `deed` is as in "break a lock". */
  require(role: Role, deed: string): void {
    if (!mayActAs(this.role, role)) {
      throw new Refusal(`${this.user} has the role ${this.role}, and it takes the role ${role} to ${deed}.`);
    }
  }

  /** Writes take turns across the whole library, so keep `work` short. It must use its own `db` alone. */
  async write<T>(role: Role, deed: string, work: (writing: Writing) => Promise<T>): Promise<T> {
    this.require(role, deed);
    return this.db
      .transaction()
      .execute(async (db) => {
        const counting = db.updateTable('library').set({ tick: sql`tick + 1` });
        const { tick } = await counting.returning('tick').executeTakeFirstOrThrow();
        return work({ db, tick, user: this.user, role: this.role, time: new Date().toISOString() });
      })
      .catch((error: unknown) => Promise.reject(explained(error)));
  }

  /** All that `work` reads is of one moment. On SQLite, writers wait for it. */
  snapshot<T>(work: (db: Database) => Promise<T>): Promise<T> {
    return this.db.transaction().setAccessMode('read only').setIsolationLevel('repeatable read').execute(work);
  }

  /** Goes up with every write. */
  async tick(): Promise<number> {
    return (await this.db.selectFrom('library').select('tick').executeTakeFirstOrThrow()).tick;
  }

  close(): Promise<void> {
    return this.db.destroy();
  }
}

async function loginOf(db: Database): Promise<{ user: string; role: Role }> {
  const ranks = sql.join(ROLES.map((role) => sql`may(${role})`));
  const { rows } = await sql<{ user: string; may: boolean[] }>`
    select session_user as user, array[${ranks}] as may`.execute(db);
  return { user: rows[0]!.user, role: ROLES[rows[0]!.may.lastIndexOf(true)] ?? 'reader' };
}

/** Whoever can write an SQLite file can do anything with it, so there a role only guards against slips. */
async function personIn(db: Database, user: string): Promise<{ user: string; role: Role }> {
  const people = await db.selectFrom('people').select(['name', 'role']).where('role', 'is not', null).execute();
  return { user, role: people.find(({ name }) => name === user)?.role ?? (people.length ? 'reader' : 'admin') };
}
