import { percentDecode, splitUrl } from '../collada/uri';
import { propertiesOf } from '../ownership/properties';
import type { Item } from './item';

/** Warns where the export takes the place of another file, as of one that assets were moved out to. */
export function droppedLinks(replaced: Item[]): string[] {
  return replaced.flatMap((item) => {
    const files = filesUsedBy(item);
    const kept = files.size && item.twin ? filesUsedBy(item.twin) : new Set();
    return [...files]
      .filter((file) => !kept.has(file))
      .map((file) => `The ${item.description} loses its link to ${file}. Changes made there no longer show in it.`);
  });
}

function filesUsedBy({ element }: Item): Set<string> {
  const links = [...propertiesOf(element, 0)].filter(([property]) => /instance_[^/]*@(url|target)$/.test(property));
  return new Set(links.map(([, url]) => percentDecode(splitUrl(url).file)).filter(Boolean));
}
