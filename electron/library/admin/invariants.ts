import { sql } from 'kysely';
import { flawOf, folderOf, keyOf } from '../../../shared/library/paths';
import type { Library } from '../library';

/** Something that is wrong in a library, and the files, builds or packages that it touches. */
export interface Flaw {
  problem: string;
  affects: string[];
}

const REVISION = `path || ', revision ' || revision`;

/** Each query names what breaks its rule. One statement sees one moment, so others can work meanwhile. */
const RULES: Record<string, string> = {
  'An asset does not show its latest revision.': `
    select path as name from assets a where not exists (
      select 1 from revisions r where r.asset = a.id and r.revision = a.revision and r.path = a.path
        and r.hash is not distinct from a.hash
        and r.revision = (select max(revision) from revisions where asset = a.id))`,
  'A revision does not follow the one before it.': `
    select ${REVISION} as name from revisions r
    where base is distinct from (select max(revision) from revisions where asset = r.asset and revision < r.revision)`,
  'A revision has lost its check-in or its asset.': `
    select ${REVISION} as name from revisions r
    where not exists (select 1 from check_ins where revision = r.revision)
      or not exists (select 1 from assets where id = r.asset)`,
  'Content is missing.': `
    select ${REVISION} as name from revisions r
    where hash is not null and not exists (select 1 from blobs where hash = r.hash)`,
  'A check-in is missing.': `
    select 'revision ' || (revision - 1) as name from check_ins c
    where revision > 1 and not exists (select 1 from check_ins where revision = c.revision - 1)`,
  'A check-in has no files.': `
    select 'revision ' || revision as name from check_ins c
    where not exists (select 1 from revisions where revision = c.revision)`,
  'A branch keeps a revision that its asset does not have.': `
    select path as name from assets a where released is not null and not exists (
      select 1 from revisions where asset = a.id and revision = a.released and hash is not null)`,
  'A deleted asset is checked out.': 'select path as name from assets join locks on asset = id where hash is null',
  "An asset's last change is later than the library's.": `
    select path as name from assets where tick > (select tick from library)`,
};

const ENGINE_RULES: Record<Library['engine'], Record<string, string>> = {
  sqlite: {
    "The library's file is damaged.": `select integrity_check as name from pragma_integrity_check where integrity_check <> 'ok'`,
    'Rows refer to rows that are missing.': `select distinct "table" || ' to ' || parent as name from pragma_foreign_key_check`,
  },
  postgres: {
    'A guard of rights and locks is switched off.': `
      select tgname::text as name from pg_trigger join pg_class c on c.oid = tgrelid
      where relnamespace = 'daedal'::regnamespace and tgenabled = 'D' and not tgisinternal`,
  },
};

export async function* brokenRules({ db, engine }: Library): AsyncGenerator<Flaw> {
  for (const [problem, query] of Object.entries({ ...ENGINE_RULES[engine], ...RULES })) {
    const { rows } = await sql.raw<{ name: string }>(query).execute(db);
    if (rows.length) yield { problem, affects: rows.map(({ name }) => name).sort() };
  }
  const assets = await db.selectFrom('assets').select(['path', 'key', 'folder', 'hash']).orderBy('key').execute();
  const files = new Set(assets.flatMap(({ key, hash }) => (hash ? key : [])));
  const isBelowFile = (folder: string): boolean =>
    folder !== '' && (files.has(folder) || isBelowFile(folderOf(folder)));
  const checks: Record<string, (asset: (typeof assets)[number]) => unknown> = {
    'A path does not fit every system.': ({ path }) => flawOf(path),
    'An asset is filed under another path than its own.': ({ path, key, folder }) =>
      key !== keyOf(path) || folder !== folderOf(key),
    'A file and a folder have one name.': ({ hash, folder }) => hash && isBelowFile(folder),
  };
  for (const [problem, isBroken] of Object.entries(checks)) {
    const affects = assets.filter(isBroken).map(({ path }) => path);
    if (affects.length) yield { problem, affects };
  }
}
