import { isAsset, nameOf } from '../collada/asset';
import { insert } from '../collada/insert';
import { fileName } from '../collada/uri';
import { remove, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { tag, type Markup } from '../xml/markup';
import { ownerOf } from './owner';
import { DAEDAL } from './tools';

/** Of the elements under `<technique profile="Daedal">`. docs/ownership.md describes them. */
const VERSION = 1;

/** The attributes of an `<origin>` or a `<deleted>`. */
export type Origin = Markup['attributes'];

export const NEW: Origin = { version: VERSION, new: 'true' };

export function recordOf(element: XmlElement): XmlElement | undefined {
  const techniques = element.all('extra').flatMap((extra) => extra.all('technique'));
  return techniques.find((technique) => technique.attribute('profile') === DAEDAL);
}

export function recordedOrigin(asset: XmlElement): Origin | undefined {
  const origin = recordOf(asset)?.child('origin');
  return origin && Object.fromEntries(origin.attributes);
}

/** What a later export of the asset's owner can be matched by. */
export function originOf(asset: XmlElement): Origin {
  const above = asset.lineage().slice(1).filter(isAsset).reverse();
  const formerName = (element: XmlElement) => String(recordedOrigin(element)?.name ?? nameOf(element));
  return {
    version: VERSION,
    tool: ownerOf(asset),
    file: fileName(asset.document.path),
    id: asset.id,
    name: asset.attribute('name'),
    parent: above.map((element) => formerName(element).replace(/[%/]/g, encodeURIComponent)).join('/') || undefined,
    parent_id: above.at(-1)?.id,
  };
}

export function* addToRecord(element: XmlElement, entries: Markup[]): Steps {
  const record = recordOf(element);
  if (record) for (const entry of entries) yield* insert(record, entry);
  else if (entries.length) yield* insert(element, tag('extra', {}, [tag('technique', { profile: DAEDAL }, entries)]));
}

/** Keeps each property's first value. One that is back at that value needs no entry. */
export function* recordFormer(
  asset: XmlElement,
  changed: [property: string, before?: string, after?: string][],
): Steps {
  const entries = new Map(
    recordOf(asset)
      ?.all('former')
      .map((entry) => [entry.attribute('property'), entry]),
  );
  for (const [property, before, after] of changed) {
    const entry = entries.get(property);
    if (!entry) yield* addToRecord(asset, [tag('former', { property, value: before })]);
    else if (entry.attribute('value') === after) yield* remove(entry);
  }
}
