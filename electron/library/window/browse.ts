import * as v from 'valibot';
import { refuse } from '../../../shared/errors';
import { IMAGE_EXTENSIONS } from '../../../shared/formats/image-file';
import { SHELVES, type BrowseChannels, type Item, type Shelf } from '../../../shared/ipc/library';
import { keyOf } from '../../../shared/library/paths';
import type { Query } from '../../../shared/library/search';
import type { FileStatus } from '../../../shared/library/status';
import { STATES } from '../../../shared/library/types';
import { assetTypes } from '../making/asset-types';
import { assetsAt } from '../store/catalog';
import { contentOf } from '../store/download';
import { noticesFor } from '../workflow/notices';
import { allTags } from '../workflow/metadata';
import { search } from '../workflow/search';
import { subscriptionsIn } from '../workflow/subscriptions';
import { folderTree } from '../workflow/tree';
import { deletedAmong } from '../working/delete';
import { statsOf } from '../working/stamps';
import { statusOfFile } from '../working/status';
import { diskPath, type Desk } from '../working-folder';
import { detailsOf, differencesIn } from './details';
import { idsOf, itemsOfIds, itemsOfListed, itemsOfStatuses } from './items';
import { viewable } from './ktx2';
import { count, path, paths, text, texts } from './schemas';
import type { Feature } from './service';

const LARGEST_PICTURE = 256 << 20;

const query = v.partial(
  v.object({
    words: texts,
    folder: path,
    tags: texts,
    type: text,
    state: v.picklist(STATES),
    group: text,
    material: text,
    node: text,
    texture: text,
    minTriangles: count,
    maxTriangles: count,
    isPlaceholder: v.boolean(),
  }),
);

const NARROWING: Partial<Record<Shelf, Query>> = {
  textures: { extensions: IMAGE_EXTENSIONS },
  locked: { isLocked: true },
};

export const browsing: Feature<BrowseChannels> = {
  schemas: {
    overview: v.null(),
    subscriptions: v.null(),
    notices: v.null(),
    tally: v.null(),
    browse: v.object({ shelf: v.picklist(SHELVES), query, offset: count, limit: count }),
    items: paths,
    details: count,
    picture: v.pipe(v.string(), v.hexadecimal()),
    differences: path,
  },
  handlers(service) {
    const status = service.perVersion(({ statusThread }) => statusThread.status());

    async function browse(desk: Desk, shelf: Shelf, query: Query, offset: number, limit: number) {
      // Some of these files are not in the library, so their names are all that can be searched.
      const pageOf = async <Each extends { path: string }>(all: Each[], show: (page: Each[]) => Promise<Item[]>) => {
        const found = all.filter(({ path }) => (query.words ?? []).every((word) => keyOf(path).includes(keyOf(word))));
        return { items: await show(found.slice(offset, offset + limit)), total: found.length };
      };
      if (shelf === 'changes') return pageOf((await status()).changes, (page) => itemsOfStatuses(desk, page));
      if (shelf === 'deleted') return pageOf(await deletedAmong(desk, ['']), (page) => itemsOfIds(desk, idsOf(page)));
      const { assets, total } = await search(desk.library.db, { ...query, ...NARROWING[shelf] }, { offset, limit });
      return { items: await itemsOfListed(desk, assets), total };
    }

    return {
      async overview() {
        const { db } = service.desk.library;
        return {
          tree: await folderTree(db),
          types: (await assetTypes(db)).map(({ name }) => name),
          tags: (await allTags(db)).map(({ tag }) => tag),
        };
      },
      async subscriptions() {
        const { db, user } = service.desk.library;
        return (await subscriptionsIn(db, user)).map(({ path }) => path);
      },
      notices: () => noticesFor(service.desk),
      async tally() {
        const { changes, behind } = await status();
        return { changes: changes.length, behind };
      },
      browse: ({ shelf, query, offset, limit }) => browse(service.desk, shelf, query, offset, limit),
      async items(paths) {
        const { desk } = service;
        const known = await assetsAt(desk.library.db, paths);
        const isOnDisk = (path: string) => statsOf(diskPath(desk.folder, path)) !== undefined;
        const strangers = paths.filter((path) => !known.get(keyOf(path))?.hash && isOnDisk(path));
        const local: FileStatus[] = [];
        for (const path of strangers) local.push(await statusOfFile(desk, path));
        for (const path of strangers) known.delete(keyOf(path));
        return [...(await itemsOfIds(desk, idsOf([...known.values()]))), ...(await itemsOfStatuses(desk, local))];
      },
      details: (asset) => detailsOf(service.desk, asset),
      async picture(hash) {
        const { db } = service.desk.library;
        const blob = await db.selectFrom('blobs').select('size').where('hash', '=', hash).executeTakeFirst();
        if (blob && blob.size > LARGEST_PICTURE) refuse('That picture is too large to show.');
        return viewable(await contentOf(db, hash));
      },
      differences: (path) => differencesIn(service.desk, path),
    };
  },
};
