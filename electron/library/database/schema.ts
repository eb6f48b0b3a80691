/**
 * Each entry takes the schema one version further, and never changes once released.
 * The SQL is PostgreSQL's, and SQLite reads it too once the collations are dropped.
 */
export const MIGRATIONS = [
  `
  create table library (id text primary key, version integer not null, tick bigint not null, roles text not null);
  create table chunks (hash text primary key, data bytea not null);
  create table blobs (hash text primary key, size bigint not null, chunks bytea not null);
  create table check_ins (
    revision integer primary key, author text not null, place text not null, time text not null, comment text not null
  );
  create table assets (
    id integer primary key,
    path text not null,
    key text collate "C" not null,
    folder text collate "C" not null,
    revision integer not null references check_ins,
    hash text references blobs,
    type text not null,
    state text not null default 'not-ready' check (state in ('not-ready', 'ready', 'final')),
    released integer references check_ins,
    announced integer not null default 0,
    metadata text not null default '{}',
    tick bigint not null
  );
  create unique index assets_alive on assets (key) where hash is not null;
  create index assets_by_key on assets (key);
  create index assets_by_folder on assets (folder, key);
  create index assets_by_tick on assets (tick);
  create table revisions (
    asset integer not null references assets,
    revision integer not null references check_ins,
    base integer,
    path text not null check ('/' || path || '/' not like '%/../%' and path not like '/%'),
    hash text references blobs,
    primary key (asset, revision)
  );
  create index revisions_by_check_in on revisions (revision);
  create table uses (
    asset integer not null,
    revision integer not null,
    path text not null,
    key text collate "C" not null,
    target integer references assets,
    primary key (asset, revision, key),
    foreign key (asset, revision) references revisions
  );
  create index uses_by_target on uses (target, key);
  create table locks (
    asset integer primary key references assets,
    holder text not null, folder text not null, place text not null, since text not null
  );
  create table events (
    id integer primary key, time text not null, actor text not null, kind text not null,
    asset integer references assets, detail text not null
  );
  create index events_by_asset on events (asset, kind);
  create table settings (name text primary key, value text not null);

  create table facts (
    asset integer not null, revision integer not null,
    triangles bigint, thumbnail text references blobs, details text not null,
    primary key (asset, revision),
    foreign key (asset, revision) references revisions
  );
  create table terms (
    kind text not null, term text collate "C" not null, asset integer not null references assets,
    primary key (term, kind, asset)
  );
  create index terms_by_asset on terms (asset, kind, term);
  create table products (
    id integer primary key, asset integer not null, revision integer not null,
    platform text not null, recipe text not null, steps text not null, versions text not null,
    files text not null, links text not null, notes text not null, error text, maker text not null, time text not null,
    foreign key (asset, revision) references revisions
  );
  create index products_by_revision on products (asset, revision, platform);
  create table builds (
    id integer primary key, platform text not null, revision integer not null,
    manifest text not null references blobs, maker text not null, time text not null
  );

  create table tags (tag text collate "C" not null, asset integer not null references assets, primary key (tag, asset));
  create index tags_by_asset on tags (asset);
  create table members (
    object text not null, key text collate "C" not null, asset integer not null references assets, part text not null,
    primary key (key, asset)
  );
  create index members_by_asset on members (asset);
  create table people (name text primary key, email text, role text);
  create table subscriptions (
    person text not null, folder text, asset integer references assets, check ((folder is null) <> (asset is null))
  );
  create table notices (
    id integer primary key, person text not null, asset integer references assets, time text not null, text text not null
  );
  create index notices_by_person on notices (person, id);
  create table outbox (
    notice integer primary key references notices, attempts integer not null, due text not null, sent text, error text
  );
  create index outbox_waiting on outbox (due) where sent is null
  `,
];
