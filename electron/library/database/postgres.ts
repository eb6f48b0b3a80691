import { userInfo } from 'node:os';
import { CompiledQuery, PostgresDialect, type Dialect } from 'kysely';
import pg from 'pg';

export const SCHEMA = 'daedal';

const CONNECT_MS = 10_000;

// The time-out frees the library from a client whose machine vanished in the middle of a write.
const SESSION = `set search_path = ${SCHEMA}; set synchronous_commit = on; set idle_in_transaction_session_timeout = '2min'`;

/** What the URL leaves out comes from `password`, then from the standard PG variables and `.pgpass`. */
export function postgresSettings(url: string, password?: string): pg.PoolConfig {
  const address = new URL(url);
  if (address.host && password && !address.password) address.password = encodeURIComponent(password);
  pg.defaults.user ??= userInfo().username;
  return { connectionString: address.href, connectionTimeoutMillis: CONNECT_MS, keepAlive: true };
}

export function postgresDialect(url: string, password?: string): Dialect {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ ...postgresSettings(url, password), types, max: 4, allowExitOnIdle: true });
  // A lost connection also fails the query that uses it, and that is where it is reported.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return new PostgresDialect({
    pool,
    onCreateConnection: async (connection) => void (await connection.executeQuery(CompiledQuery.raw(SESSION))),
  });
}
