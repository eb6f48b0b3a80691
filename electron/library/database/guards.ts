import { sql } from 'kysely';
import { ROLES } from '../../../shared/library/types';
import type { Database } from './tables';

/** A trigger that refuses a row when one of the conditions holds. It changes nothing, so SQLite needs no twin of it. */
interface Guard {
  name: string;
  on: string;
  refuses: [condition: string, reason: string][];
  /** Checked at the commit, when the transaction's other rows are there. */
  atCommit?: true;
}

const THIS_TRANSACTION = 'xmin = pg_current_xact_id()::xid';
const inThisCheckIn = `exists (select from check_ins where revision = new.revision and ${THIS_TRANSACTION})`;
const heldByOther = (asset: string) => `exists (select from locks where asset = ${asset} and holder <> session_user)`;
const isFinal = `not may('lead') and exists (select from assets where id = new.asset and state = 'final' and released is null)`;
const approvalIn = (row: string) => `coalesce(${row}.metadata::jsonb -> 'approval', 'null')`;
const showsLatest = (asset: string) => `exists (
  select from assets a join revisions r on (r.asset, r.revision, r.path) = (a.id, a.revision, a.path)
  where a.id = ${asset} and r.hash is not distinct from a.hash
    and r.revision = (select max(revision) from revisions where asset = a.id))`;

const signed = (table: string, column: string): Guard => ({
  name: `signed_${table}`,
  on: `insert on ${table}`,
  refuses: [[`new.${column} <> session_user`, 'nobody signs for another']],
});

const personal = (table: string, column: string): Guard => ({
  name: `personal_${table}`,
  on: `insert or update or delete on ${table}`,
  refuses: [
    [
      `(old.${column} <> session_user or new.${column} <> session_user) and not may('lead')`,
      'only a lead changes that for another',
    ],
  ],
});

const GUARDS: Guard[] = [
  signed('check_ins', 'author'),
  signed('events', 'actor'),
  signed('locks', 'holder'),
  signed('products', 'maker'),
  signed('builds', 'maker'),
  personal('people', 'name'),
  personal('subscriptions', 'person'),
  {
    name: 'mailing',
    on: 'update on outbox',
    refuses: [['old.sent is not null', 'mail that was sent stays sent']],
  },
  {
    name: 'ticking',
    on: 'update of tick on library',
    refuses: [['new.tick <> old.tick + 1', 'the count of writes goes up by one']],
  },
  {
    name: 'numbering',
    on: 'insert on check_ins',
    refuses: [['new.revision <> (select coalesce(max(revision), 0) + 1 from check_ins)', 'check-ins go in order']],
  },
  { name: 'locking', on: 'insert on locks', refuses: [[isFinal, 'only a lead checks out a final asset']] },
  {
    name: 'unlocking',
    on: 'delete on locks',
    refuses: [
      [`old.holder <> session_user and not may('lead')`, 'only a lead breaks a lock'],
      [
        `old.holder <> session_user
          and not exists (select from events where asset = old.asset and kind = 'lock-broken' and ${THIS_TRANSACTION})`,
        'a lock is broken on record only',
      ],
    ],
  },
  {
    name: 'revising',
    on: 'insert on revisions',
    refuses: [
      [`not ${inThisCheckIn}`, 'a finished check-in stays as it is'],
      [heldByOther('new.asset'), 'another has the asset checked out'],
      [isFinal, 'only a lead changes a final asset'],
      ['new.base is distinct from (select max(revision) from revisions where asset = new.asset)', 'the copy is stale'],
    ],
  },
  {
    name: 'referring',
    on: 'insert on uses',
    refuses: [[`not ${inThisCheckIn}`, 'a finished check-in stays as it is']],
  },
  {
    name: 'advancing',
    on: 'insert or update on assets',
    refuses: [
      ['new.tick <> (select tick from library)', 'a change to an asset is counted'],
      [
        `not may('lead') and 'final' in (old.state, new.state)
          and (old.state, old.released) is distinct from (new.state, new.released)`,
        'only a lead makes an asset final, branches it or takes that back',
      ],
      [
        `old.revision = new.revision and (old.key, old.folder) <> (new.key, new.folder)`,
        'an asset moves by a check-in only',
      ],
      [
        `new.released is not null and not exists (
          select from revisions where asset = new.id and revision = new.released and hash is not null)`,
        'the game keeps a revision of the asset itself',
      ],
      [
        `(old.state, old.released) is distinct from (new.state, new.released) and ${heldByOther('new.id')}`,
        'another has the asset checked out',
      ],
      [`not may('lead') and ${approvalIn('new')} <> ${approvalIn('old')}`, 'only a lead approves or rejects an asset'],
      ['new.announced < old.announced', 'an asset is announced once'],
    ],
  },
  {
    name: 'asset_shows_latest',
    on: 'insert or update of path, revision, hash on assets',
    refuses: [[`not ${showsLatest('new.id')}`, 'an asset changes by a check-in only']],
    atCommit: true,
  },
  {
    name: 'latest_is_shown',
    on: 'insert on revisions',
    refuses: [[`not ${showsLatest('new.asset')}`, 'an asset shows its latest revision']],
    atCommit: true,
  },
];

/** History and content can be added to, and never changed. An admin owns the tables. */
const GRANTS = {
  reader: ['usage on schema daedal', 'select on all tables in schema daedal'],
  artist: [
    'update (tick) on library',
    'insert on chunks, blobs, check_ins, revisions, uses, events, products, builds, notices',
    'insert, update (path, key, folder, revision, hash, type, state, released, announced, metadata, tick) on assets',
    'insert, delete on locks',
    'insert, update on facts, outbox',
    'insert, update, delete on terms, tags, members, people, subscriptions',
  ],
  lead: [],
  admin: [],
};

// The fixed path keeps a temporary table from standing in for a real one.
const FIXED_PATH = 'set search_path = daedal, pg_temp';

function statementsOf({ name, on, refuses, atCommit }: Guard): string[] {
  const checks = refuses.map(
    ([condition, reason]) => `if ${condition} then raise insufficient_privilege using message = '${reason}'; end if;`,
  );
  const trigger = atCommit
    ? `constraint trigger ${name} after ${on} initially deferred`
    : `trigger ${name} before ${on}`;
  return [
    `drop function if exists guard_${name} cascade`,
    `create function guard_${name}() returns trigger language plpgsql ${FIXED_PATH}
      as $$ begin ${checks.join('\n')} return coalesce(new, old); end $$`,
    `create ${trigger} for each row execute function guard_${name}()`,
  ];
}

/** Makes PostgreSQL itself enforce rights and locks, whatever client speaks to it. */
export async function installGuards(db: Database, roles: string): Promise<void> {
  await sql`create or replace function may(wanted text) returns boolean language sql stable ${sql.raw(FIXED_PATH)}
    as $$ select pg_has_role(session_user, roles || '_' || wanted, 'member') from library $$`.execute(db);
  for (const statement of GUARDS.flatMap(statementsOf)) await sql.raw(statement).execute(db);
  for (const role of ROLES) {
    for (const grant of GRANTS[role]) await sql`grant ${sql.raw(grant)} to ${sql.id(`${roles}_${role}`)}`.execute(db);
  }
}
