import { inWords, isAsset, isLibrary, nameOf } from '../collada/asset';
import { undrawnKind } from '../collada/findings';
import { borrowedName } from '../collada/titles';
import type { EditContext } from '../edits/edit';
import { ownerOf } from '../ownership/owner';
import type { XmlElement } from '../xml/element';
import type { Contents } from './types';

export function contentsOf({ assets, users }: EditContext): Contents {
  const groups = new Map<string, Contents[number]['items']>();
  const counted = new Map<XmlElement, number>();
  for (const library of assets.own.flatMap(({ root }) => root.children.filter(isLibrary))) {
    const title = inWords(library.name.slice('library_'.length));
    const items = library.children.filter(isAsset).map((item) => {
      const kind = undrawnKind(item);
      const count = users.appearances(item, counted) || users.of(item).length;
      return {
        key: item.key,
        name: borrowedName(item, users) ?? nameOf(item),
        id: item.id,
        owner: ownerOf(item),
        // An animation plays whether or not anything names it.
        users: item.name.startsWith('animation') ? undefined : count,
        note: kind && `${kind}: kept, not drawn`,
      };
    });
    groups.set(title, [...(groups.get(title) ?? []), ...items]);
  }
  return [...groups].flatMap(([title, items]) => (items.length ? { title, items } : []));
}
