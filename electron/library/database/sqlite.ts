import {
  CompiledQuery,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type Dialect,
  type SqliteDatabase,
  type TransactionSettings,
} from 'kysely';
import { openSqlite } from './node-sqlite';

export function sqliteDialect(path: string): Dialect {
  const config = { database: async () => adapt(open(path)) };
  return Object.assign(new SqliteDialect(config), { createDriver: () => new Driver(config) });
}

function open(path: string): NodeSqlite.Database {
  const database = openSqlite(path);
  // The journal stays a rollback journal: a write-ahead log needs shared memory, which a network drive lacks.
  database.exec('pragma synchronous = extra; pragma foreign_keys = on; pragma trusted_schema = off');
  // A search meets the assets out of their stored order, and would read each page many times with the usual 2 MB.
  database.exec('pragma cache_size = -32768');
  return database;
}

const adapt = (database: NodeSqlite.Database): SqliteDatabase => ({
  close: () => database.close(),
  get inTransaction() {
    return database.isTransaction;
  },
  prepare(sql) {
    const statement = database.prepare(sql);
    return {
      reader: statement.columns().length > 0,
      all: (values) => statement.all(...values),
      run: (values) => statement.run(...values),
      iterate: (values) => statement.iterate(...values),
    };
  },
});

class Driver extends SqliteDriver {
  /** A transaction that read before it wrote would fail at once when another writes, where this one waits. */
  override async beginTransaction(connection: DatabaseConnection, settings?: TransactionSettings): Promise<void> {
    await connection.executeQuery(
      CompiledQuery.raw(settings?.accessMode === 'read only' ? 'begin' : 'begin immediate'),
    );
  }
}
