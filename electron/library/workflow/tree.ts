import { folderOf, keyOf } from '../../../shared/library/paths';
import type { LibraryFolder } from '../../../shared/library/search';
import type { Database } from '../database/tables';

/** Every folder that holds an asset. Where its assets spell it in several ways, the oldest decides. */
export async function folderTree(db: Database): Promise<LibraryFolder> {
  const counts = db
    .selectFrom('assets')
    .select(({ fn }) => [fn.min('id').as('oldest'), fn.countAll<number>().as('count')])
    .where('hash', 'is not', null)
    .groupBy('folder');
  const rows = await db
    .selectFrom(counts.as('counts'))
    .innerJoin('assets', 'assets.id', 'counts.oldest')
    .select(['path', 'count'])
    .orderBy('oldest')
    .execute();
  const top: LibraryFolder = { path: '', count: 0, folders: [] };
  const folders = new Map([['', top]]);

  function countIn(path: string, count: number): LibraryFolder {
    const parent = path ? countIn(folderOf(path), count) : undefined;
    let folder = folders.get(keyOf(path));
    if (!folder) {
      folders.set(keyOf(path), (folder = { path, count: 0, folders: [] }));
      parent!.folders.push(folder);
    }
    folder.count += count;
    return folder;
  }

  for (const { path, count } of rows) countIn(folderOf(path), count);
  const { compare } = new Intl.Collator('en', { numeric: true });
  for (const folder of folders.values()) folder.folders.sort((a, b) => compare(a.path, b.path));
  return top;
}
