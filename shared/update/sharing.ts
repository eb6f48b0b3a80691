import { copyAssets } from '../collada/copy';
import { partsOf, retarget } from '../collada/pointers';
import { fragmentUri } from '../collada/uri';
import { formersOf, readOrigin, recordOf, removeEntries } from '../ownership/record';
import { setAttribute, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import type { Item } from './item';
import type { Plan } from './plan';
import type { Source } from './source';

// Embedding keeps one copy of what several files have alike. An update of one of them must leave the others theirs.

const originEntries = (asset: XmlElement) => recordOf(asset)?.all('origin') ?? [];

export const isShared = ({ element }: Item): boolean => originEntries(element).length > 1;

/** The source no longer has the asset. Its other sources do. */
export const release = (source: Source, asset: XmlElement): Steps =>
  removeEntries(originEntries(asset).filter((entry) => source.covers(readOrigin(entry))));

/** Gives the source its own copy of each shared asset that the plan changes. True if there were any: plan again. */
export function* unshare(plan: Plan, source: Source): Steps<boolean> {
  const { assets } = plan;
  const { items } = source.side;
  const parting = new Set(plan.changes.map(({ item }) => item).filter(isShared));
  if (!parting.size) return false;
  const shared = items.filter(isShared);
  for (const item of parting) for (const user of shared) if (user.links.includes(item)) parting.add(user);
  const originals = [...parting].map(({ element }) => element);
  const copies = yield* copyAssets(assets, originals, assets.main);
  const urls = new Map(originals.map((each) => [fragmentUri(each.id ?? ''), fragmentUri(copies.get(each)?.id ?? '')]));
  for (const original of originals) {
    const entries = originEntries(copies.get(original) ?? original);
    yield* removeEntries(entries.filter((entry) => !source.covers(readOrigin(entry))));
    yield* release(source, original);
  }
  for (const { element } of items.filter((item) => !item.isDeleted && !parting.has(item))) {
    for (const part of partsOf(element)) yield* retarget(assets, part, ({ target }) => target && copies.get(target));
    for (const former of formersOf(element).values()) {
      const url = urls.get(former.attribute('value') ?? '');
      if (url) yield* setAttribute(former, 'value', url);
    }
  }
  return true;
}
