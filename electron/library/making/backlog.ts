import { version } from '../../../package.json';
import type { LibraryAsset } from '../../../shared/library/types';
import type { Database } from '../database/tables';
import { assetsFrom, selectAssets } from '../store/catalog';
import { assetTypes, checkedPlatform, platformsOf } from './asset-types';
import { isForGame } from './build/manifest';
import type { Maker, Outcome } from './maker';
import { Ordering, type Order } from './orders';
import { Sources, type View } from './sources';
import { isSettled, survey, type Acceptance, type Standing } from './survey';

/** What is to be brought up to date. It is plain data, so that it can go through the queue. */
export interface Wish {
  /** By default all. */
  assets?: number[];
  platform?: string;
  /** Products with a lower id are made again, whatever their recipe. */
  firstProduct?: number;
}

const isOlder = (other = '0') => other.localeCompare(version, 'en', { numeric: true }) < 0;

const acceptance =
  ({ firstProduct = 0 }: Wish): Acceptance =>
  ({ id, versions }) =>
    id >= firstProduct && !isOlder(versions.daedal);

/** For each platform, an asset's latest revision, and the one that the game keeps if that differs. */
export async function standingsOf(db: Database, wish: Wish): Promise<Standing[]> {
  const types = await assetTypes(db);
  const platforms = wish.platform ? [checkedPlatform(types, wish.platform)] : platformsOf(types);
  const known: LibraryAsset[] = wish.assets ? [] : await assetsFrom(selectAssets(db));
  const ids = wish.assets ?? known.filter(({ hash }) => hash).map(({ id }) => id);
  const orders = new Map<string, Order>();
  for (const view of ['latest', 'game'] satisfies View[]) {
    const sources = new Sources(db, view, known);
    await sources.load(ids);
    const wanted = ids
      .flatMap((id) => sources.get(id) ?? [])
      .filter(({ asset }) => view === 'latest' || isForGame(asset));
    for (const ordering of platforms.map((platform) => new Ordering(sources, types, platform))) {
      for (const order of wanted.map((source) => ordering.orderFor(source))) {
        const name = `${order.source.asset.id} ${order.source.revision} ${order.platform} ${order.recipe}`;
        if (!orders.has(name)) orders.set(name, order);
      }
    }
  }
  return survey(db, [...orders.values()], acceptance(wish));
}

export const backlogOf = async (db: Database, wish: Wish): Promise<Standing[]> =>
  (await standingsOf(db, wish)).filter((each) => !isSettled(each));

/** Doing it twice, or on two machines at once, costs only time. */
export const catchUp = async (db: Database, maker: Maker, wish: Wish, onOutcome?: (outcome: Outcome) => void) =>
  maker.make(await backlogOf(db, wish), onOutcome);
