import { join } from 'node:path';
import { messageOf, refuse, UserError } from '../../../shared/errors';
import { RECORDS } from '../../../shared/library/paths';
import { openSqlite } from '../database/node-sqlite';
import type { WorkingFolder } from '../working-folder';

const VERSION = 1;

/** The revision of an asset that a working folder has. */
export interface Held {
  asset: number;
  revision: number;
  path: string;
  hash: string;
  /** While the file has this stamp, it has that content. */
  stamp: number | null;
}

const SCHEMA = `
  create table if not exists held (
    asset integer primary key, revision integer not null, path text not null unique, hash text not null, stamp integer
  );
  create table if not exists seen (tick integer not null);
  pragma user_version = ${VERSION}`;

/** What a working folder has fetched. The window and commands may use it at once, so no call here waits in the middle. */
export class Holdings {
  constructor(private readonly folder: WorkingFolder) {}

  of(assets: readonly number[]): Map<number, Held> {
    const rows = this.rows<Held>('select * from held where asset in (select value from json_each(?))', assets);
    return new Map(rows.map((held) => [held.asset, held]));
  }

  at(paths: readonly string[]): Map<string, Held> {
    const rows = this.rows<Held>('select * from held where path in (select value from json_each(?))', paths);
    return new Map(rows.map((held) => [held.path, held]));
  }

  /** Every file and its stamp, or -2, which no file has. Two values cross from SQLite many times faster than 40,000 rows. */
  stamps(): Map<string, number> {
    const query = 'select group_concat(path, char(10)) as paths, group_concat(ifnull(stamp, -2)) as stamps from held';
    const [{ paths, stamps }] = this.rows<{ paths: string | null; stamps: string | null }>(query);
    const [all, numbers] = [new Map<string, number>(), JSON.parse(`[${stamps ?? ''}]`) as number[]];
    paths?.split('\n').forEach((path, at) => all.set(path, numbers[at]));
    return all;
  }

  /** The folder had the latest of everything at this count of the library's writes. */
  get seen(): number {
    return this.rows<{ tick: number }>('select tick from seen')[0]?.tick ?? 0;
  }

  set seen(tick: number) {
    this.change((database) => database.exec(`delete from seen; insert into seen values (${tick})`));
  }

  put(rows: readonly Held[], dropped: readonly number[] = []): void {
    if (!rows.length && !dropped.length) return;
    this.change((database) => {
      const drop = database.prepare('delete from held where asset = ?');
      const put = database.prepare('replace into held values (?, ?, ?, ?, ?)');
      for (const asset of dropped) drop.run(asset);
      for (const { asset, revision, path, hash, stamp } of rows) put.run(asset, revision, path, hash, stamp);
    });
  }

  private rows<Row>(query: string, list?: readonly unknown[]): Row[] {
    return this.use((database) => database.prepare(query).all(...(list ? [JSON.stringify(list)] : [])) as Row[]);
  }

  private change(work: (database: NodeSqlite.Database) => void): void {
    this.use((database) => {
      database.exec('begin immediate');
      work(database);
      database.exec('commit');
    });
  }

  private use<T>(work: (database: NodeSqlite.Database) => T): T {
    const path = join(this.folder.root, RECORDS, 'files.sqlite');
    let database: NodeSqlite.Database | undefined;
    try {
      database = openSqlite(path);
      const [{ user_version: version }] = database.prepare('pragma user_version').all() as { user_version: number }[];
      if (version > VERSION) refuse(`A newer Daedal wrote ${path}. Use that one.`);
      if (!version) database.exec(`begin immediate; ${SCHEMA}; commit`);
      return work(database);
    } catch (error) {
      if (error instanceof UserError) throw error;
      const remedy = 'If it is damaged, delete it and run "daedal library sync", which changes no file of yours.';
      return refuse(`${path} cannot be used (${messageOf(error)}). ${remedy}`);
    } finally {
      database?.close();
    }
  }
}
