import type { Item } from '../../../shared/ipc/library';
import type { ListedAsset } from '../../../shared/library/search';
import type { FileStatus } from '../../../shared/library/status';
import type { LibraryAsset } from '../../../shared/library/types';
import { listed } from '../workflow/search';
import { statusOfAssets } from '../working/status';
import type { Desk } from '../working-folder';

const UNSEEN = { local: 'absent', have: null, isOutOfDate: false, isCheckedOut: false } as const;
const NO_FACTS = { thumbnail: null, triangles: null };

export const lacking = (path: string): Item => ({ ...UNSEEN, ...NO_FACTS, path, asset: null });

export async function itemsOfListed(desk: Desk, assets: readonly ListedAsset[]): Promise<Item[]> {
  const statuses = new Map((await statusOfAssets(desk, assets)).map((status) => [status.asset.id, status]));
  return assets.map(({ thumbnail, triangles, ...asset }) => ({
    ...(statuses.get(asset.id) ?? { ...UNSEEN, path: asset.path }),
    asset,
    thumbnail,
    triangles,
  }));
}

export const itemsOfIds = async (desk: Desk, ids: readonly number[]): Promise<Item[]> =>
  itemsOfListed(desk, await listed(desk.library.db, ids));

export const idsOf = (assets: readonly LibraryAsset[]): number[] => assets.map(({ id }) => id);

export async function itemsOfStatuses({ library }: Desk, statuses: readonly FileStatus[]): Promise<Item[]> {
  const assets = await listed(library.db, idsOf(statuses.flatMap(({ asset }) => asset ?? [])));
  const facts = new Map(assets.map(({ id, thumbnail, triangles }) => [id, { thumbnail, triangles }]));
  return statuses.map((status) => ({ ...status, ...NO_FACTS, ...(status.asset && facts.get(status.asset.id)) }));
}
