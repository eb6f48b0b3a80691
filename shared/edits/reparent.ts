import { describe, nameOf } from '../collada/asset';
import { placeFor } from '../collada/insert';
import { restingWorld, worldConversions } from '../collada/stack';
import { UserError } from '../errors';
import { invert, multiply } from '../scene/matrix';
import { moveTo } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { editType, elementOfKind, key, sharedWarning, type EditContext } from './edit';
import { writeStack } from './place';
import { keepSceneValid } from './remove';

/** `parent` is a node or the scene. The node keeps its place in the world. */
export const reparent = editType({
  fields: { node: key, parent: key },
  label: ({ assets }, { node }) => `Move ${nameOf(assets.element(node))}`,
  warning: ({ assets, users }, { node, parent }) =>
    sharedWarning(users, assets.element(node).parent) ?? sharedWarning(users, assets.element(parent)),
  *steps(context, edit) {
    const node = elementOfKind(context.assets, edit.node, 'node');
    const parent = elementOfKind(context.assets, edit.parent, 'node', 'visual_scene');
    const oldParent = node.parent;
    if (oldParent === parent) return;
    if (oldParent?.name === 'library_nodes') {
      throw new UserError(`The ${describe(node)} is a component. Move the node that instances it instead.`);
    }
    if (parent.document !== node.document) throw new UserError('A node cannot move to another file.');
    if (isShownUnder(context, parent, node)) throw new UserError(`The ${describe(node)} cannot go inside itself.`);
    const world = multiply(worldOf(context, node), worldConversions(node)[0]);
    const toParent = invert(worldOf(context, parent));
    if (!toParent)
      throw new UserError(`The ${describe(parent)} is scaled flat, so nothing can keep its place under it.`);
    const moved = yield* moveTo(parent, placeFor(parent, 'node'), node);
    const [, fromWorld] = worldConversions(moved);
    yield* writeStack(moved, [fromWorld, toParent, world].reduce(multiply));
    yield* keepSceneValid(oldParent);
  },
});

function above({ users }: EditContext, node: XmlElement): XmlElement[] {
  const parents = [node, ...users.instancesOf(node)].flatMap(({ parent }) => parent ?? []);
  return parents.filter(({ name }) => name === 'node');
}

function isShownUnder(context: EditContext, node: XmlElement, top: XmlElement): boolean {
  const reached = new Set([node]);
  for (const each of reached) for (const parent of above(context, each)) reached.add(parent);
  return reached.has(top);
}

/** A component counts where it first shows. */
const worldOf = (context: EditContext, start: XmlElement) =>
  restingWorld(start, (node) => (node.parent?.name === 'visual_scene' ? undefined : above(context, node)[0]));
