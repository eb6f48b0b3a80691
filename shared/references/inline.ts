import { isAsset } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { copyAssets } from '../collada/copy';
import { frameOf } from '../collada/frame';
import { placeFor } from '../collada/insert';
import { recordOf } from '../ownership/record';
import type { Signature } from '../ownership/transfer';
import { moveTo, remove, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { converting, isIdentity, markCreated } from './nodes';

const MOST_REPEATED_NODES = 10_000;

/**
 * Puts a library's node in the place of the instances that show it. Few readers can pose or animate a library's node,
 * and Blender misplaces or loses what lies below one. For several instances it is repeated, if that is allowed and
 * there would not be too many. Meshes and materials stay shared.
 */
export function* inline(
  assets: Assets,
  node: XmlElement,
  instances: XmlElement[],
  mayRepeat: boolean,
  signature: Signature,
): Steps {
  const fits = (instance: XmlElement) =>
    !instance.children.length &&
    !instance.lineage().includes(node) &&
    isIdentity(converting(frameOf(node), frameOf(instance)));
  const [first, ...others] = instances;
  const repeated = others.length * node.subtree().filter(isAsset).length;
  if (!instances.every(fits) || (others.length && (!mayRepeat || repeated > MOST_REPEATED_NODES))) return;
  for (const instance of others) {
    const parent = instance.parent ?? instance;
    yield* remove(instance);
    const copies = yield* copyAssets(assets, [node], node.document, { place: () => ({ parent }) });
    for (const copy of copies.values()) if (copy.name === 'node') yield* makeOwn(copy, signature);
  }
  const [parent, library] = [first.parent ?? first, node.parent];
  yield* remove(first);
  yield* moveTo(parent, placeFor(parent, 'node'), node);
  if (library && !library.children.length) yield* remove(library);
}

/** An export has each node once, so a repeat is Daedal's, as a duplicate is. */
function* makeOwn(node: XmlElement, signature: Signature): Steps {
  const record = recordOf(node)?.parent;
  if (record) yield* remove(record);
  yield* markCreated(node, signature);
}
