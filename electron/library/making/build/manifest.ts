import * as v from 'valibot';
import { refuse } from '../../../../shared/errors';
import { groupBy } from '../../../../shared/group-by';
import type { BuiltFile } from '../../../../shared/library/making';
import type { LibraryAsset } from '../../../../shared/library/types';
import type { Database } from '../../database/tables';
import type { Library } from '../../library';
import { assetsFrom, selectAssets } from '../../store/catalog';
import { metadataOf } from '../../workflow/metadata';
import type { Outcome } from '../maker';

const VERSION = 1;

export const isForGame = ({ hash, state }: LibraryAsset): boolean => hash !== null && state !== 'not-ready';

/** All that a build reads of what can change, as of one moment. */
export const catalogOf = (library: Library) => library.snapshot(readCatalog);

async function readCatalog(db: Database) {
  const assets = await assetsFrom(selectAssets(db));
  const ids = assets.map(({ id }) => id);
  return { assets, metadata: await metadataOf(db, ids) };
}

export type Catalog = Awaited<ReturnType<typeof readCatalog>>;

/** The same order on every machine and database. */
const sortedBy = <T>(all: readonly T[], textOf: (each: T) => string) =>
  all.toSorted((a, b) => Number(textOf(a) > textOf(b)) - Number(textOf(a) < textOf(b)));

/** It holds no time and no build number, so that the same content gives the same bytes. */
export function manifestOf(
  library: Library,
  platform: string,
  catalog: Catalog,
  shipped: Outcome[],
  warnings: string[],
) {
  const members: { group: string; member: object }[] = [];
  const assets = sortedBy(shipped, ({ files }) => files[0].path).map(({ order: { source }, files, links }) => {
    const { id, path, type, state } = source.asset;
    const { groups, ...metadata } = catalog.metadata.get(id)!;
    const file = files[0].path;
    for (const { group, part } of groups) members.push({ group, member: { part, id, file } });
    return { id, path, revision: source.revision, type, state, file, files, uses: links.toSorted(), metadata };
  });
  const groups = sortedBy([...groupBy(members, ({ group }) => group)], ([name]) => name).map(([name, own]) => ({
    name,
    members: own.map(({ member }) => member),
  }));
  const revision = assets.reduce((last, each) => Math.max(last, each.revision), 0);
  const manifest = { version: VERSION, library: library.id, platform, revision, assets, groups, warnings };
  return Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);
}

const stored = v.object({
  version: v.literal(VERSION),
  platform: v.string(),
  revision: v.number(),
  assets: v.array(v.object({ files: v.array(v.object({ path: v.string(), hash: v.string(), size: v.number() })) })),
  warnings: v.array(v.string()),
});

/** With every file of the build but the manifest itself. */
export function readManifest(bytes: Buffer) {
  const { success, output } = v.safeParse(stored, JSON.parse(bytes.toString()));
  if (!success) refuse("That build's manifest is of a newer Daedal. Install that one.");
  const files: BuiltFile[] = output.assets.flatMap(({ files }) => files);
  return { ...output, assets: output.assets.length, files };
}
