import { conversion, frameOf } from '../collada/frame';
import { placeFor } from '../collada/insert';
import { followLink, linkBase } from '../collada/paths';
import { partsOf, pointersIn, respell, type Pointer } from '../collada/pointers';
import { fragmentUri } from '../collada/uri';
import { originsOf } from '../ownership/record';
import { sourceLabel } from '../ownership/stamp';
import { prependMatrix } from '../references/reconcile';
import { copyTo, remove, setAttribute, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { assetsIn, type Item, type Side } from './item';
import type { Source } from './source';

/** Does to the export what embedding has done to the file, so that an update does not take that back. */
export function* asEmbedded(source: Source, there: Side): Steps {
  const { main } = source.side.assets;
  let embedded: Map<string, XmlElement> | undefined;
  function targetOf({ file = '', id = '' }: Pointer): XmlElement | undefined {
    embedded ??= embeddedAssets(main.root);
    const paths = [there.assets.main, main].map((document) => followLink(linkBase(document), file));
    const labels = paths.map((path) => sourceLabel(main, { path }));
    return labels.map((label) => embedded?.get(`${label}#${id}`)).find(Boolean);
  }
  for (const item of there.items) {
    const twin = item.twin?.isDeleted ? undefined : item.twin;
    if (twin && source.file) yield* repeatRepairs(item, twin, source);
    for (const part of partsOf(item.element).filter((each) => there.assets.filesNamedBy(each).length)) {
      const links = pointersIn(there.assets, part).filter(({ form, file }) => form === 'url' && file);
      const inward = links.flatMap((link) =>
        targetOf(link) ? [[link, fragmentUri(targetOf(link)?.id ?? '')] as const] : [],
      );
      if (!inward.length || (twin && stillNames(twin, links[0]))) continue;
      const isInstance = part.parent?.name === 'node';
      const hasIt = twin?.element.all(part.name).some((each) => each.attribute('url') === inward[0][1]);
      if (!isInstance || hasIt) yield* respell(part, inward);
      // It stands in the node itself, or in a node that converts its unit.
      else if (twin?.element.all('node').some((child) => isPlacedByDaedal(source, child))) yield* remove(part);
    }
  }
}

/** By their file and their id there. A scene also goes by its file alone. */
function embeddedAssets(root: XmlElement): Map<string, XmlElement> {
  const entries = assetsIn(root).flatMap((asset) =>
    originsOf(asset).flatMap(({ embedded, file, scene_of: scene, source_id: id }) => {
      const names = scene ? [`${scene}#`, `${scene}#${id}`] : embedded ? [`${file}#${id}`] : [];
      return names.map((name) => [name, asset] as const);
    }),
  );
  return new Map(entries);
}

const stillNames = ({ element, side }: Item, { written }: Pointer) =>
  partsOf(element).some((part) => pointersIn(side.assets, part).some((pointer) => pointer.written === written));

function isPlacedByDaedal({ side, created }: Source, node: XmlElement): boolean {
  const item = side.itemOf(node);
  return !item || created.has(item);
}

/** Embedding names what went by its id, spells out skeletons, and turns the nodes of a scene that stays one. */
function* repeatRepairs({ element, id, name }: Item, twin: Item, source: Source): Steps {
  if (!name && !twin.name && id && twin.element.attribute('name') === id) yield* setAttribute(element, 'name', id);
  for (const [at, instance] of element.all('instance_controller').entries()) {
    const skeletons = instance.child('skeleton') ? [] : twin.element.all('instance_controller')[at]?.all('skeleton');
    for (const skeleton of skeletons ?? []) yield* copyTo(instance, placeFor(instance, 'skeleton'), skeleton);
  }
  const turn = twin.parent?.kind === 'visual_scene' && conversion(source.frame, frameOf(twin.element.document.root));
  if (turn) yield* prependMatrix(element, turn);
}
