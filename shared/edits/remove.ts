import { dropChannels } from '../animation/drop';
import { channelsToDrop } from '../animation/follow';
import { assetOf, describe, nameOf } from '../collada/asset';
import { insert } from '../collada/insert';
import { instanceTargets } from '../collada/node';
import { UserError } from '../errors';
import { remove as removeElement, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { tag } from '../xml/markup';
import { editType, key, sharedWarning, type EditContext } from './edit';

/** A node, or one instance element in a node. */
export function nodeOrInstance({ assets }: EditContext, target: number): XmlElement {
  const element = assets.element(target);
  if (element.name === 'node' || instanceTargets(element)) return element;
  throw new UserError(`That cannot be done with the ${describe(element)}.`);
}

/** An instance is known by what it shows. */
export const shownName = ({ assets }: EditContext, element: XmlElement): string =>
  nameOf(assets.resolve(element) ?? element);

/** The schema allows no scene without a node, and no empty library. */
export function* keepSceneValid(parent: XmlElement | undefined): Steps {
  if ((parent?.name !== 'visual_scene' && parent?.name !== 'library_nodes') || parent.child('node')) return;
  yield* parent.name === 'visual_scene' ? insert(parent, tag('node', { name: 'Empty' })) : removeElement(parent);
}

export const remove = editType({
  fields: { element: key },
  label: (context, { element }) => `Delete ${shownName(context, nodeOrInstance(context, element))}`,
  warning({ assets, users }, edit) {
    const element = assets.element(edit.element);
    const inside = new Set(element.subtree());
    const links = [...inside].flatMap((each) => users.of(each)).filter((link) => !inside.has(link));
    if (!links.length) return sharedWarning(users, element.parent);
    const others = links.length > 1 ? ` and ${links.length - 1} more` : '';
    return `The ${describe(assetOf(links[0]) ?? links[0])}${others} will lose the link to the ${describe(element)}.`;
  },
  *steps(context, edit) {
    const element = nodeOrInstance(context, edit.element);
    const { parent } = element;
    yield* dropChannels(context.assets, channelsToDrop(context.assets, element));
    yield* removeElement(element);
    yield* keepSceneValid(parent);
  },
});
