import type { Details, Item } from '../../../shared/ipc/library';
import type { LibraryAsset } from '../../../shared/library/types';

/** What each page of the details gets. */
export interface About {
  item: Item;
  asset: LibraryAsset;
  details: Details;
}
