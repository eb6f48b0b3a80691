import { userInfo } from 'node:os';
import { sql } from 'kysely';
import { refuse } from '../../../shared/errors';
import { connect, isPostgres, withoutPassword } from '../database/connect';
import { explained } from '../database/failures';
import { forgetSecret, secretOf, storeSecret } from './key-store';

/** A login belongs to a server, so one password serves all of that server's libraries. */
export function accountOf(address: string): string {
  if (!isPostgres(address)) refuse('A library in an SQLite file needs no password.');
  const { username, hostname, port, searchParams } = new URL(withoutPassword(address));
  const { PGUSER, PGHOST, PGPORT } = process.env;
  // In the order that the driver reads them, or a password could go to another server than it was stored for.
  const given = (name: string) => searchParams.getAll(name).at(-1);
  const user = given('user') || username || PGUSER || userInfo().username;
  return `postgres://${user}@${given('host') || hostname || PGHOST || 'localhost'}:${given('port') || port || PGPORT || 5432}`;
}

export function withPassword(address: string, password: string): string {
  const url = new URL(withoutPassword(address));
  url.searchParams.set('password', password);
  return url.href;
}

/** The address with the key store's password, unless it has its own or PGPASSWORD gives one. */
export async function withStoredPassword(address: string): Promise<string> {
  if (!isPostgres(address) || process.env.PGPASSWORD || withoutPassword(address) !== new URL(address).href) {
    return address;
  }
  const password = await secretOf(accountOf(address));
  return password ? withPassword(address, password) : address;
}

/** Stores the password once the server has taken it. Throws `NotAdmitted` or `NoKeyStore`. */
export async function logIn(address: string, password: string): Promise<void> {
  const account = accountOf(address);
  if (!password) refuse('The password is empty.');
  const db = await connect(withPassword(address, password));
  await sql`select 1`
    .execute(db)
    .catch((error: unknown) => Promise.reject(explained(error)))
    .finally(() => db.destroy());
  await storeSecret(account, password, 'Give the password in PGPASSWORD or ~/.pgpass.');
}

/** Whether a password was stored. */
export const logOut = (address: string): Promise<boolean> => forgetSecret(accountOf(address));
