import { InputError, refuse } from '../../../shared/errors';
import type { Details } from '../../../shared/ipc/library';
import { changeWords, diffDocuments } from '../../../shared/merge/diff';
import { subjectWords } from '../../../shared/merge/words';
import { extensionOf } from '../../files/extension';
import { documentOf, readVersion } from '../../files/versions';
import { factsOf } from '../making/facts';
import { productsOf } from '../making/products';
import { assetsById } from '../store/catalog';
import { contentOf } from '../store/download';
import { historyOf } from '../store/history';
import { usersOf, usesOf } from '../store/uses';
import { groupsIn } from '../workflow/groups';
import { metadataOf } from '../workflow/metadata';
import { Holdings } from '../working/holdings';
import { diskPath, type Desk } from '../working-folder';
import { statsOf } from '../working/stamps';
import { idsOf, itemsOfIds, lacking } from './items';

/** A larger file would keep the dialog waiting. */
const LARGEST_COMPARED = 32 << 20;

export async function detailsOf(desk: Desk, id: number): Promise<Details> {
  const { db } = desk.library;
  const asset = (await assetsById(db, [id])).at(0) ?? refuse('The library has no such asset.');
  const metadata = (await metadataOf(db, [id])).get(id)!;
  const facts = await db.selectFrom('facts').select(['revision', 'thumbnail']).where('asset', '=', id).execute();
  const thumbnails = new Map(facts.map(({ revision, thumbnail }) => [revision, thumbnail]));
  const uses = await usesOf(db, id, asset.revision);
  const targets = uses.flatMap(({ target }) => target ?? []);
  return {
    metadata,
    facts: await factsOf(db, id, asset.revision),
    products: await productsOf(db, id, asset.released ?? asset.revision),
    groups: (await Promise.all(metadata.groups.map(({ group }) => groupsIn(db, group)))).flat(),
    history: (await historyOf(db, id)).map((entry) => ({
      ...entry,
      thumbnail: thumbnails.get(entry.revision) ?? null,
    })),
    uses: [...uses.flatMap(({ path, target }) => (target ? [] : lacking(path))), ...(await itemsOfIds(desk, targets))],
    usedBy: await itemsOfIds(desk, idsOf(await usersOf(db, asset))),
  };
}

/** How a local file differs from the revision that it started from. */
export async function differencesIn({ folder, library }: Desk, path: string): Promise<string[] | null> {
  const [file, held] = [diskPath(folder, path), new Holdings(folder).at([path]).get(path)];
  if (!held || extensionOf(path) !== 'dae' || (statsOf(file)?.size ?? Infinity) > LARGEST_COMPARED) return null;
  try {
    const before = documentOf({ path: file, bytes: await contentOf(library.db, held.hash) });
    return diffDocuments(before, documentOf(await readVersion(file))).map(
      ({ difference }) =>
        `${subjectWords(difference)}: ${difference.changes.map(changeWords).join('; ') || difference.status}`,
    );
  } catch (error) {
    if (error instanceof InputError) return [`It cannot be read: ${error.reason}`];
    throw error;
  }
}
