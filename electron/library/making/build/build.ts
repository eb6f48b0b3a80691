import { refuse } from '../../../../shared/errors';
import { MANIFEST } from '../../../../shared/library/making';
import { mayActAs } from '../../../../shared/library/types';
import { hashOf } from '../../../files/hash';
import { nextId } from '../../database/batches';
import type { Database, Tables } from '../../database/tables';
import type { Library } from '../../library';
import type { Pieces } from '../../store/chunker';
import { contentOf, download } from '../../store/download';
import { store } from '../../store/upload';
import { assetTypes, checkedPlatform } from '../asset-types';
import { withMaker, type Outcome } from '../maker';
import { choose } from './choose';
import { catalogOf, manifestOf, readManifest } from './manifest';
import { Output, requireOutputFolder, type Written } from './output';

export interface Build extends Written {
  /** Its number. A reader's build has one only if another has made the same. */
  build: number | null;
  platform: string;
  /** The newest check-in that has a part in it. */
  revision: number;
  assets: number;
  warnings: string[];
  leftOut: string[];
}

/** Writes the game into a folder, which is an absolute path. */
export async function build(library: Library, top: string, wanted?: string, onOutcome?: (outcome: Outcome) => void) {
  requireOutputFolder(top);
  const types = await assetTypes(library.db);
  const [platform, catalog] = [checkedPlatform(types, wanted), await catalogOf(library)];
  return withMaker(library, async (maker): Promise<Build> => {
    const { shipped, warnings, leftOut } = await choose(library.db, maker, catalog, { types, platform, onOutcome });
    const manifest = manifestOf(library, platform, catalog, shipped, warnings);
    const written = await writeBuild(top, manifest, (hash) => maker.content(hash));
    return { build: await numberOf(library, manifest, written), ...written, leftOut };
  });
}

/** Writes an earlier build again, byte for byte. No pipeline runs. */
export async function reproduce({ db }: Library, top: string, id: number): Promise<Build> {
  requireOutputFolder(top);
  const row = await db.selectFrom('builds').select('manifest').where('id', '=', id).executeTakeFirst();
  if (!row) refuse(`There is no build ${id}. "daedal library builds" lists them.`);
  const written = await writeBuild(top, await contentOf(db, row.manifest), (hash) => download(db, hash));
  return { build: id, ...written, leftOut: [] };
}

/** Newest first. */
export const buildsOf = (db: Database): Promise<Tables['builds'][]> =>
  db.selectFrom('builds').selectAll().orderBy('id', 'desc').execute();

/** The manifest comes last, so that it never names a file that is not there yet. */
async function writeBuild(top: string, manifest: Buffer, content: (hash: string) => Pieces) {
  const { files, platform, revision, assets, warnings } = readManifest(manifest);
  const own = { path: MANIFEST, hash: hashOf([manifest]), size: manifest.length };
  const written = await new Output(top).write([...files, own], (hash) =>
    hash === own.hash ? [manifest] : content(hash),
  );
  return { platform, revision, assets, ...written, warnings };
}

/** A build that equals the platform's last keeps its number. */
async function numberOf(library: Library, bytes: Buffer, { platform, revision }: Pick<Build, 'platform' | 'revision'>) {
  const manifest = hashOf([bytes]);
  async function sameIn(db: Database) {
    const builds = db.selectFrom('builds').select(['id', 'manifest']).where('platform', '=', platform);
    const last = await builds.orderBy('id', 'desc').limit(1).executeTakeFirst();
    return last?.manifest === manifest ? last.id : null;
  }
  const same = await sameIn(library.db);
  if (same || !mayActAs(library.role, 'artist')) return same;
  await store(library, [bytes]);
  return library.write('artist', 'record a build', async ({ db, user, time }) => {
    const [known, id] = [await sameIn(db), await nextId(db, 'builds')];
    if (!known) await db.insertInto('builds').values({ id, platform, revision, manifest, maker: user, time }).execute();
    return known ?? id;
  });
}
