import { inherited, metadataOf, nests } from '../collada/asset';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { toolName } from './tools';

/** The tools that the element's own `<asset>` names, as written, oldest first. */
export function authoringTools(element: XmlElement): string[] {
  const contributors = metadataOf(element)?.all('contributor') ?? [];
  return contributors.flatMap((contributor) => contributor.child('authoring_tool')?.text || []);
}

/** The tool that owns an asset or a document. With none, it is free to edit. */
export function ownerOf(element: XmlElement): string | undefined {
  const own = lastTool(element);
  return own ? toolName(own) : element.parent && ownerBelow(element.parent);
}

/** As `ownerOf`, but as the file spells it. */
export function writtenOwner(element: XmlElement): string | undefined {
  const holder = element.parent && holderOf(element.parent);
  return lastTool(element) ?? (holder && writtenOwner(holder));
}

const lastTool = (element: XmlElement) => metadataOf(element) && authoringTools(element).at(-1);

/** A record on a node or an animation covers that element alone. */
function holderOf(parent: XmlElement): XmlElement | undefined {
  let holder: XmlElement | undefined = parent;
  while (holder && nests(holder.name)) holder = holder.parent;
  return holder;
}

const ownerBelow: (parent: XmlElement) => string | undefined = inherited((parent) => {
  const holder = holderOf(parent);
  return holder && ownerOf(holder);
});

/** What wrote the file, as written. Its quirks stay, whoever owns the assets now. */
export const exporterOf = (document: XmlDocument): string => authoringTools(document.root)[0] ?? '';
