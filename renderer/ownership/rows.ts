import type { OwnedAsset, Owners } from '../../shared/ownership/listing';
import type { Tone } from '../store/tint';
import { matcher } from '../ui/search';
import { tonesOf } from './tint';

/** An owner's heading, or one of its assets. */
export type Row = { tone: Tone; assets: OwnedAsset[]; asset?: undefined } | { asset: OwnedAsset };

export function rowsOf(owners: Owners, query: string, folded: ReadonlySet<string>): Row[] {
  const matches = matcher(query);
  const shown = owners.assets.filter(({ kind, name, usedBy = '', owner = '' }) =>
    matches(`${kind} ${name} ${usedBy} ${owner}`),
  );
  return [...tonesOf(owners)].flatMap(([owner, tone]): Row[] => {
    const assets = shown.filter((asset) => asset.owner === owner).sort((a, b) => a.kind.localeCompare(b.kind));
    if (!assets.length) return [];
    return [{ tone, assets }, ...(folded.has(tone.label) ? [] : assets.map((asset) => ({ asset })))];
  });
}
