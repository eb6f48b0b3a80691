import { sql } from 'kysely';
import * as v from 'valibot';
import { Refusal, refuse } from '../../../shared/errors';
import { ROLES, type Person, type Role } from '../../../shared/library/types';
import type { Engine } from '../database/migrate';
import type { Database, Tables } from '../database/tables';
import type { Library } from '../library';
import { record } from '../store/events';
import { checkedName } from '../workflow/text';

/** Everybody who has a role or an address, by name. */
export async function peopleIn(db: Database, engine: Engine): Promise<Person[]> {
  const listed = await db.selectFrom('people').select(['name', 'email', 'role']).execute();
  const roles = engine === 'postgres' ? await loginRoles(db) : new Map(listed.map(({ name, role }) => [name, role]));
  const emails = new Map(listed.map(({ name, email }) => [name, email]));
  return [...new Set([...roles.keys(), ...emails.keys()])]
    .sort()
    .map((name) => ({ name, email: emails.get(name) ?? null, role: roles.get(name) ?? null }))
    .filter(({ email, role }) => email ?? role);
}

/** By grants alone, also through groups: asked for its rights, a superuser would be listed in every library. */
async function loginRoles(db: Database): Promise<Map<string, Role>> {
  const { rows } = await sql<{ name: string; rank: number }>`
    with recursive holders (id, rank) as (
      select oid, rank from pg_roles, library, unnest(${[...ROLES]}::text[]) with ordinality as each (role, rank)
        where rolname = roles || '_' || role
      union select member, rank from pg_auth_members join holders on roleid = id
    )
    select rolname::text as name, max(rank) as rank from holders join pg_roles on oid = id
    where rolcanlogin group by rolname`.execute(db);
  return new Map(rows.map(({ name, rank }) => [name, ROLES[rank - 1]]));
}

export const hasLogin = async (db: Database, name: string): Promise<boolean> =>
  (await sql`select from pg_roles where rolname::text = ${name} and rolcanlogin`.execute(db)).rows.length > 0;

/** Leaves a login with that one of PostgreSQL's roles for the library, or with none. */
export async function grantRole(db: Database, name: string, role: Role | null): Promise<void> {
  const { roles } = await db.selectFrom('library').select('roles').executeTakeFirstOrThrow();
  const [login, named] = [sql.id(name), (each: Role) => sql.id(`${roles}_${each}`)];
  // The grant comes first, as admins who step down lose the right to it.
  if (role)
    await sql`grant ${named(role)} to ${login} ${sql.raw(role === 'admin' ? 'with admin option' : '')}`.execute(db);
  await sql`revoke ${sql.join(ROLES.filter((each) => each !== role).map(named))} from ${login}`.execute(db);
}

export async function putPerson(db: Database, person: Pick<Person, 'name'> & Partial<Tables['people']>): Promise<void> {
  await db
    .insertInto('people')
    .values(person)
    .onConflict((conflict) => conflict.column('name').doUpdateSet(person))
    .execute();
}

/** Null takes the role away. On SQLite, whoever gives out the first role becomes the admin. */
export function setRole(library: Library, person: string, role: Role | null): Promise<void> {
  const { engine, user } = library;
  return library.write('admin', 'give out roles', async (writing) => {
    const [{ db }, name] = [writing, checkedName(person, "A person's name")];
    const before = await peopleIn(db, engine);
    if (before.some((each) => each.name === name && each.role === role)) return;
    if (engine === 'sqlite' && role && !before.some((each) => each.role)) {
      await putPerson(db, { name: user, role: 'admin' });
    }
    await record(writing, [{ kind: 'role', asset: null, detail: { person: name, role: role ?? 'none' } }]);
    await putPerson(db, { name, role });
    if (engine === 'postgres') {
      if (!(await hasLogin(db, name))) refuse(`The server has no login "${name}". PostgreSQL's createuser makes one.`);
      if (name === user && !before.some((each) => each.role === 'admin' && each.name !== user)) refuseLastAdmin();
      await grantRole(db, name, role);
      if (name === user && !role) return;
    }
    const after = await peopleIn(db, engine);
    if (after.some((each) => each.role) && !after.some((each) => each.role === 'admin')) refuseLastAdmin();
    const kept = after.find((each) => each.name === name)?.role ?? null;
    if (kept !== role) throw new Refusal(`${name} would stay ${kept}, by a grant that only SQL can take back.`);
  });
}

function refuseLastAdmin(): never {
  throw new Refusal('That would leave the library without an admin. Make another one first.');
}

export const emailAddress = v.pipe(v.string(), v.rfcEmail('That is no e-mail address.'));

/** Null takes the address away. */
export function setEmail(library: Library, person: string, email: string | null): Promise<void> {
  const isOwn = person === library.user;
  const deed = isOwn ? 'change an address (a lead can do it for you)' : "change another's address";
  return library.write(isOwn ? 'artist' : 'lead', deed, async ({ db }) => {
    if (email !== null && !v.is(emailAddress, email)) refuse(`"${email}" is no e-mail address.`);
    await putPerson(db, { name: checkedName(person, "A person's name"), email });
  });
}
