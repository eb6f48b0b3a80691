import type { XmlElement } from '../xml/element';
import { assetOf } from './asset';
import { imagePathElement } from './links';
import { fileName, percentDecode } from './uri';
import type { Users } from './users';

/** From a mesh through a morph and a skin to a node is as far as a name is worth fetching. */
const MOST_STEPS = 3;

/** What an artist would call an asset that has only an id: an image by its file, and others by what uses them. */
export function borrowedName(asset: XmlElement, users: Users): string | undefined {
  if (asset.attribute('name') || /^(node|material)$/.test(asset.name)) return undefined;
  if (asset.name === 'visual_scene') return fileName(asset.document.path);
  const path = asset.name === 'image' ? imagePathElement(asset)?.text : undefined;
  if (path && !path.startsWith('data:')) return fileName(percentDecode(path));
  let user: XmlElement | undefined = asset;
  for (let step = 0; user && step < MOST_STEPS; step++) {
    const link: XmlElement | undefined = users.of(user)[0];
    user = link && assetOf(link);
    if (user?.attribute('name')) return user.attribute('name');
  }
  return undefined;
}
