import { groupBy } from '../../../shared/group-by';
import type { HistoryEntry, LibraryAsset, Use } from '../../../shared/library/types';
import { inBatches } from '../database/batches';
import type { Database } from '../database/tables';
import { assetsById } from '../store/catalog';
import { historyFrom, selectHistory } from '../store/history';

/** The revision of an asset that an in-game version is made from. */
export interface Source extends Pick<HistoryEntry, 'revision' | 'path' | 'size'> {
  asset: LibraryAsset;
  hash: string;
  uses: Use[];
}

/** The game keeps a branched asset's released revision, and a deleted one's last, for those that still use it. */
export type View = 'latest' | 'game';

/** Chooses one revision of each asset, and follows what those use. */
export class Sources {
  private readonly assets: Map<number, LibraryAsset>;
  /** Nothing for an asset that has no revision to give. */
  private readonly chosen = new Map<number, Source | undefined>();

  /** Give it the assets that were read already, so that all are of one moment. */
  constructor(
    private readonly db: Database,
    private readonly view: View,
    known: readonly LibraryAsset[] = [],
  ) {
    this.assets = new Map(known.map((asset) => [asset.id, asset]));
  }

  get(id: number): Source | undefined {
    return this.chosen.get(id);
  }

  /** These with all that they use, at any depth, and these first. They must be loaded. */
  closure(ids: Iterable<number>): Source[] {
    const all = new Set(ids);
    for (const id of all) for (const { target } of this.get(id)?.uses ?? []) if (target) all.add(target);
    return [...all].flatMap((id) => this.get(id) ?? []);
  }

  async load(ids: readonly number[]): Promise<void> {
    const fresh = [...new Set(ids)].filter((id) => !this.chosen.has(id));
    if (!fresh.length) return;
    const unknown = fresh.filter((id) => !this.assets.has(id));
    for (const asset of await assetsById(this.db, unknown)) this.assets.set(asset.id, asset);
    const found: Source[] = [];
    for (const asset of fresh.flatMap((id) => this.assets.get(id) ?? [])) {
      const { revision, released, path, hash, size } = asset;
      const isLatest = this.view === 'latest' || (hash && (released ?? revision) === revision);
      const source = isLatest
        ? hash && { asset, revision, path, hash, size, uses: [] }
        : await this.upTo(asset, released ?? revision);
      this.chosen.set(asset.id, source || undefined);
      if (source) found.push(source);
    }
    await this.follow(found);
  }

  /** Chooses the revision before the chosen one, if there is any. */
  async stepBack({ asset, revision }: Source): Promise<void> {
    const source = await this.upTo(asset, revision - 1);
    this.chosen.set(asset.id, source);
    if (source) await this.follow([source]);
  }

  private async upTo(asset: LibraryAsset, last: number): Promise<Source | undefined> {
    const history = selectHistory(this.db).where('revisions.asset', '=', asset.id);
    const alive = history.where('revisions.hash', 'is not', null);
    const [entry] = await historyFrom(alive.where('revisions.revision', '<=', last).limit(1));
    return (
      entry && { asset, revision: entry.revision, path: entry.path, hash: entry.hash!, size: entry.size, uses: [] }
    );
  }

  private async follow(sources: Source[]): Promise<void> {
    const rows = groupBy(
      await inBatches(sources, (batch) => this.usesOf(batch)),
      ({ asset, revision }) => `${asset} ${revision}`,
    );
    for (const source of sources) {
      source.uses = (rows.get(`${source.asset.id} ${source.revision}`) ?? []).map(({ path, target }) => ({
        path,
        target,
      }));
    }
    await this.load(sources.flatMap(({ uses }) => uses.flatMap(({ target }) => target ?? [])));
  }

  /** A use leads to its asset, wherever that has moved. If that is deleted, one that has taken its path comes first. */
  private usesOf(sources: Source[]) {
    return this.db
      .selectFrom('uses')
      .leftJoin('assets as own', (join) => join.onRef('own.id', '=', 'uses.target').on('own.hash', 'is not', null))
      .leftJoin('assets as later', (join) => join.onRef('later.key', '=', 'uses.key').on('later.hash', 'is not', null))
      .select(['uses.asset', 'uses.revision', 'uses.path'])
      .select(({ fn }) => fn.coalesce('own.id', 'later.id', 'uses.target').as('target'))
      .where(
        'uses.asset',
        'in',
        sources.map(({ asset }) => asset.id),
      )
      .where('uses.revision', '>=', Math.min(...sources.map(({ revision }) => revision)))
      .orderBy('uses.key')
      .execute();
  }
}
