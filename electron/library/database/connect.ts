import { Kysely } from 'kysely';
import { refuse } from '../../../shared/errors';
import type { Database } from './tables';

/** An address is a PostgreSQL URL, or the path of an SQLite file. */
export const isPostgres = (address: string): boolean => /^postgres(ql)?:\/\//i.test(address);

/** The address as it may be shown or stored. */
export function withoutPassword(address: string): string {
  if (!isPostgres(address)) return address;
  if (!URL.canParse(address)) refuse('That is no PostgreSQL URL. Write it as postgres://user@host:5432/database.');
  const url = new URL(address);
  url.password = '';
  if (url.searchParams.has('password')) url.searchParams.delete('password');
  return url.href;
}

export async function connect(address: string, password?: string): Promise<Database> {
  const dialect = isPostgres(address)
    ? (await import('./postgres')).postgresDialect(address, password)
    : (await import('./sqlite')).sqliteDialect(address);
  return new Kysely({ dialect });
}
