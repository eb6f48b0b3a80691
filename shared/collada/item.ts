import { ownerOf } from '../ownership/owner';
import type { XmlElement } from '../xml/element';
import { nameOf } from './asset';
import type { Assets } from './assets';

export const referenceOf = ({ own }: Assets, { document }: XmlElement): string | undefined =>
  own.includes(document) ? undefined : document.path;

/** What every item of the scene says about its element. */
export const named = (assets: Assets, element: XmlElement) => ({
  key: element.key,
  name: nameOf(element),
  id: element.id,
  owner: ownerOf(element),
  reference: referenceOf(assets, element),
});
