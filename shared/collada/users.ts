import type { XmlElement } from '../xml/element';
import { assetOf } from './asset';
import type { Assets } from './assets';
import { linkOf } from './links';
import { percentDecode } from './uri';

/** Links to images are bare ids in 1.4. */
function urlOf(element: XmlElement): string | undefined {
  if (element.name === 'init_from' && element.parent?.name === 'surface') return `#${element.text}`;
  return element.name === 'texture' ? `#${element.attribute('texture')}` : linkOf(element);
}

/** Who links to what. It is built when first asked, and from then on follows the edits. */
export class Users {
  private byId?: Map<string, Set<XmlElement>>;

  constructor(private readonly assets: Assets) {}

  /** Takes note of new and changed elements. Links that are gone are weeded out when they are met. */
  learn(elements: Iterable<XmlElement>): void {
    if (!this.byId) return;
    for (const element of elements) {
      const url = urlOf(element);
      const id = url && percentDecode(url.slice(url.indexOf('#') + 1));
      if (id) this.byId.set(id, (this.byId.get(id) ?? new Set<XmlElement>()).add(element));
    }
  }

  /** The elements that link to the target. */
  of(target: XmlElement): XmlElement[] {
    const { assets } = this;
    if (!this.byId) {
      this.byId = new Map();
      for (const document of assets.documents) this.learn(document.root.subtree());
    }
    const links = this.byId.get(target.id ?? '') ?? new Set();
    for (const link of links) if (assets.keys.find(link.key) !== link) links.delete(link);
    return [...links].filter((link) => assets.resolve(link, urlOf(link), [target.name]) === target);
  }

  /** In how many places of the scenes an asset shows, with instances expanded. */
  appearances(asset: XmlElement, known = new Map<XmlElement, number>()): number {
    if (asset.name === 'visual_scene') return 1;
    const counted = known.get(asset);
    if (counted !== undefined) return counted;
    known.set(asset, 0);
    const links = asset.name === 'node' ? [asset, ...this.instancesOf(asset)] : this.of(asset);
    let count = 0;
    for (const { parent } of links) {
      const user = parent && assetOf(parent);
      if (user) count += this.appearances(user, known);
    }
    known.set(asset, count);
    return count;
  }

  instancesOf(node: XmlElement): XmlElement[] {
    return this.of(node).filter(({ name }) => name === 'instance_node');
  }
}
