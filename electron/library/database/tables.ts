import type { Generated, Kysely } from 'kysely';
import type { Lock, Revision, Role, State } from '../../../shared/library/types';

/** Times are ISO 8601 text in UTC, flags are 0 or 1, and structures are JSON text, so that both databases agree. */
export interface Tables {
  /** One row. `tick` counts the writes; `roles` is the prefix of PostgreSQL's roles. */
  library: { id: string; version: number; tick: number; roles: string };
  chunks: { hash: string; data: Uint8Array };
  /** `chunks` is the hashes of its chunks, 32 bytes each. */
  blobs: { hash: string; size: number; chunks: Uint8Array };
  check_ins: { revision: number; author: string; place: string; time: string; comment: string };
  /** `path`, `revision` and `hash` repeat the latest revision. `key` and `folder` are folded by `keyOf`. */
  assets: {
    id: number;
    path: string;
    key: string;
    folder: string;
    revision: number;
    hash: string | null;
    type: string;
    state: Generated<State>;
    released: number | null;
    announced: Generated<number>;
    metadata: Generated<string>;
    tick: number;
  };
  revisions: Revision & { base: number | null };
  uses: { asset: number; revision: number; path: string; key: string; target: number | null };
  locks: Lock & { asset: number };
  events: { id: number; time: string; actor: string; kind: string; asset: number | null; detail: string };
  settings: { name: string; value: string };

  /** What was found in a revision. `thumbnail` is a blob's hash. */
  facts: { asset: number; revision: number; triangles: number | null; thumbnail: string | null; details: string };
  /** The folded names inside an asset's latest revision, for searches. */
  terms: { kind: string; term: string; asset: number };
  products: {
    id: number;
    asset: number;
    revision: number;
    platform: string;
    recipe: string;
    steps: string;
    versions: string;
    files: string;
    links: string;
    notes: string;
    error: string | null;
    maker: string;
    time: string;
  };
  builds: { id: number; platform: string; revision: number; manifest: string; maker: string; time: string };

  tags: { tag: string; asset: number };
  /** `object` is a group's name, and `key` that name folded. */
  members: { object: string; key: string; asset: number; part: string };
  /** On PostgreSQL, `role` is not read. */
  people: { name: string; email: string | null; role: Role | null };
  /** To a folder, or to one asset. */
  subscriptions: { person: string; folder: string | null; asset: number | null };
  notices: { id: number; person: string; asset: number | null; time: string; text: string };
  outbox: { notice: number; attempts: number; due: string; sent: string | null; error: string | null };
}

/** The database, or a transaction on it. */
export type Database = Kysely<Tables>;
