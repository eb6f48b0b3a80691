import { libraryItems } from '../../shared/collada/asset';
import type { Assets } from '../../shared/collada/assets';
import { keepNodes } from '../../shared/conditioners/keep-only';
import { gatherChosen } from '../../shared/references/extract';
import { drivenBy } from '../../shared/references/gather';
import { concat } from '../../shared/xml/bytes';
import type { XmlElement } from '../../shared/xml/element';
import { apply } from '../../shared/xml/primitives';
import type { FileWrites } from '../files/write';
import { extractionFiles } from '../references/extract';
import { openFile } from '../workspace/loader';
import type { Workspace } from '../workspace/workspace';

/**
 * The nodes as a document of their own. An extraction folds their ancestors into one matrix, which cannot move. So
 * ancestors that are animated are extracted too, and then emptied of all else.
 */
export async function selectionFiles(workspace: Workspace, chosen: XmlElement[], path: string): Promise<FileWrites> {
  const carriers = animatedAncestors(workspace.assets, chosen);
  const { extraction, files } = await extractionFiles(workspace, [...chosen, ...carriers], path);
  if (!carriers.length) return files;
  const { assets } = await openFile(path, concat(extraction.document.pieces()));
  const [written, read] = [extraction.document, assets.main].map(({ root }) => root.subtree());
  const copies = new Set(chosen.map((node) => extraction.copies.get(node)));
  const kept = read.filter((_, at) => copies.has(written[at]));
  for (const primitive of keepNodes(assets, kept)) apply(assets, primitive);
  return files.set(path, assets.main.pieces());
}

/** Those of the nodes, and of the skeletons that they need. */
function animatedAncestors(assets: Assets, chosen: XmlElement[]): XmlElement[] {
  const nodes = gatherChosen(assets, chosen).filter(({ name }) => name === 'node');
  const channels = libraryItems(chosen[0].document, 'animation')
    .flatMap((animation) => animation.subtree())
    .filter(({ name }) => name === 'channel');
  const animated = new Set(channels.map((channel) => drivenBy(assets, channel)?.closest('node')));
  return [...new Set(nodes.flatMap(({ parent }) => parent?.lineage() ?? []))].filter((above) => animated.has(above));
}
