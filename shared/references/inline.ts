import type { Assets } from '../collada/assets';
import { copyAssets } from '../collada/copy';
import { frameOf } from '../collada/frame';
import { placeFor } from '../collada/insert';
import { instanceTargets } from '../collada/node';
import { recordOf } from '../ownership/record';
import type { Signature } from '../ownership/transfer';
import { moveTo, remove, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { converting, isIdentity, markCreated } from './nodes';

const MOST_REPEATED_NODES = 10_000;

/**
 * Puts a library's node in the place of the instances that show it, where other readers need that. Few can pose or
 * animate a library's node, so one that is shown once always moves. One that is shown several times is repeated only
 * if Blender would lose parts of it, and if nothing acts on it. Meshes and materials stay shared.
 */
export function* inline(
  assets: Assets,
  node: XmlElement,
  instances: XmlElement[],
  isActedOn: boolean,
  signature: Signature,
): Steps {
  const fits = (instance: XmlElement) =>
    !instance.children.length &&
    !instance.lineage().includes(node) &&
    isIdentity(converting(frameOf(node), frameOf(instance)));
  const [first, ...others] = instances;
  if (!instances.every(fits) || (others.length && (isActedOn || !needsRepeating(node, others.length)))) return;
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

/** Below the top of an instanced node, Blender takes only the first object that each node shows. */
function needsRepeating(top: XmlElement, times: number): boolean {
  const nodes = top.subtree().filter(({ name }) => name === 'node');
  const isLossy = (node: XmlElement) => node.child('instance_node') ?? node.children.filter(instanceTargets).length > 1;
  return nodes.length * times <= MOST_REPEATED_NODES && nodes.slice(1).some(isLossy);
}

/** An export has each node once, so a repeat is Daedal's, as a duplicate is. */
function* makeOwn(node: XmlElement, signature: Signature): Steps {
  const record = recordOf(node)?.parent;
  if (record) yield* remove(record);
  yield* markCreated(node, signature);
}
