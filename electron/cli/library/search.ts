import { refuse } from '../../../shared/errors';
import type { ListedAsset, Query } from '../../../shared/library/search';
import { describeLock } from '../../../shared/library/types';
import { checkedState, STATE_WORDS } from '../../../shared/library/workflow';
import { search as find } from '../../library/workflow/search';
import { answer, say, type Common } from '../command';
import { atDesk, requireKnown } from './here';

interface Options extends Common, Pick<Query, 'type' | 'group' | 'material' | 'node' | 'texture'> {
  in?: string;
  tag?: string[];
  state?: string;
  minTriangles?: string;
  maxTriangles?: string;
  placeholder?: boolean;
  locked?: boolean;
  branched?: boolean;
  limit?: string;
}

function countFrom(flag: string, text: string | undefined): number | undefined {
  if (text !== undefined && !/^\d{1,15}$/.test(text)) refuse(`${flag} takes a whole number, not "${text}".`);
  return text === undefined ? text : Number(text);
}

export const search = (words: string[], options: Options): Promise<void> =>
  atDesk(options.in ? [options.in] : [], async (desk, [folder]) => {
    await requireKnown(desk, [folder]);
    const query: Query = {
      ...options,
      words,
      folder,
      tags: options.tag,
      state: options.state === undefined ? undefined : checkedState(options.state),
      minTriangles: countFrom('--min-triangles', options.minTriangles),
      maxTriangles: countFrom('--max-triangles', options.maxTriangles),
      isPlaceholder: options.placeholder,
      isLocked: options.locked,
      isBranched: options.branched,
    };
    const { assets, total } = await find(desk.library.db, query, {
      limit: countFrom('--limit', options.limit) ?? Infinity,
    });
    for (const asset of assets) answer(options, { json: asset, text: spell(asset) });
    if (!total) say('Nothing matches.');
    else if (total > assets.length) say(`Those are ${assets.length} of ${total}.`);
  });

function spell({ path, type, state, released, triangles, lock }: ListedAsset): string {
  const words = [type, STATE_WORDS[state], released && 'branched', triangles !== null && `${triangles} triangles`];
  return `${path}: ${[...words, lock && describeLock(lock)].filter(Boolean).join(', ')}`;
}
