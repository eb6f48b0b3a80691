import { assetOf, describe, nameOf } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { linkBase } from '../collada/paths';
import { pointersIn, respell, type Pointer } from '../collada/pointers';
import { fileName, fragmentUri, relativeUri } from '../collada/uri';
import { UserError } from '../errors';
import { groupBy } from '../group-by';
import { insertAt, remove, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { gatherChosen, isStaged } from './extract';
import { drivenBy, gather, removeAsset, removeChannels } from './gather';
import { addBinding, impliedBindings, type ImpliedBinding } from './implied';
import { nodeTag } from './nodes';
import { instanceTag } from './place-file';

/** The schema lets these lead only within their own file. */
const isConfined = ({ form, element }: Pointer) => form === 'id' || /^(input|channel)$/.test(element.name);

export interface MovePlan {
  /** The assets that go. What the rest of the file still needs, and was not chosen, stays as well as being copied. */
  leaving: XmlElement[];
  /** The channels that drive them, in animations that stay. */
  channels: XmlElement[];
  /** What stays and points at them. */
  links: Pointer[];
  /** Those of what stays that the move would undo. */
  bindings: ImpliedBinding[];
}

/** It refuses a move that would break a link. */
export function planMove(assets: Assets, chosen: readonly XmlElement[]): MovePlan {
  const copied = gatherChosen(assets, chosen);
  const { document } = chosen[0];
  if (!assets.own.includes(document)) {
    throw new UserError(`The ${describe(chosen[0])} is in ${fileName(document.path)}. Open that file to move it.`);
  }
  const partsOf = (tops: readonly XmlElement[]) =>
    new Set<XmlElement | undefined>(tops.flatMap((top) => top.subtree()));
  const wanted = new Set(chosen);
  // A skeleton goes with its skin: a copy of it would no longer follow the scene's.
  const certain = copied.filter((asset) => isStaged(asset) || asset.subtree().some((part) => wanted.has(part)));
  const [inCopied, inCertain] = [partsOf(copied), partsOf(certain)];
  const everything = document.root.subtree();
  const channels = everything.filter(({ name }) => name === 'channel');
  const outside = everything.filter((element) => !inCopied.has(element) && element.name !== 'channel');
  const used = outside
    .flatMap((element) => pointersIn(assets, element))
    .flatMap(({ target }) => (target && assetOf(target)) ?? []);
  const needed = partsOf(gather(assets, used, (asset) => inCopied.has(asset) && !inCertain.has(asset)));
  const drivesOthers = (animation: XmlElement) =>
    animation.subtree().some((part) => part.name === 'channel' && !inCopied.has(drivenBy(assets, part)));
  const leaving = copied.filter((asset) => inCertain.has(asset) || !(needed.has(asset) || drivesOthers(asset)));
  const gone = partsOf(leaving);
  const orphans = new Set(channels.filter((channel) => !gone.has(channel) && gone.has(drivenBy(assets, channel))));
  const staying = everything.filter((element) => !gone.has(element) && !orphans.has(element));
  const links = staying
    .flatMap((element) => pointersIn(assets, element))
    .filter(({ target }) => target && gone.has(target));
  const confined = links.find(isConfined);
  if (confined?.target) {
    const [user, target] = [confined.element, confined.target].map((element) => describe(assetOf(element) ?? element));
    throw new UserError(`The ${user} needs the ${target} in its own file. Move both, or make a copy instead.`);
  }
  const bindings = staying.flatMap((element) => impliedBindings(assets, element));
  return {
    leaving,
    channels: [...orphans],
    links,
    bindings: bindings.filter(({ geometry, material }) => gone.has(geometry) || gone.has(material)),
  };
}

/** Removes what has been extracted to `path`, and references it there. `idThere` gives an element's id in that file. */
export function* referToMoved(
  { leaving, channels, links, bindings }: MovePlan,
  path: string,
  idThere: (element: XmlElement) => string | undefined,
): Steps {
  const [{ document }] = leaving;
  const urlOf = (target?: XmlElement) =>
    relativeUri(linkBase(document), path) + fragmentUri((target && idThere(target)) ?? '');
  for (const [element, pointers] of groupBy(links, (link) => link.element)) {
    yield* respell(
      element,
      pointers.map((pointer) => [pointer, urlOf(pointer.target)]),
    );
  }
  const gone = new Set(leaving);
  for (const { instance, symbol, material } of bindings) {
    yield* addBinding(instance, symbol, gone.has(material) ? urlOf(material) : fragmentUri(material.id ?? ''));
  }
  yield* removeChannels(channels);
  for (const asset of leaving) {
    const { parent } = asset;
    if (asset.name !== 'node' || !parent || parent.name === 'library_nodes') yield* removeAsset(asset);
    else {
      const standIn = nodeTag(document, `${nameOf(asset)}_reference`, [instanceTag(asset, urlOf(asset))]);
      yield* insertAt(parent, parent.children.indexOf(asset), standIn);
      yield* remove(asset);
    }
  }
}
