import { findNamed } from '../../shared/collada/address';
import { describe } from '../../shared/collada/asset';
import type { Assets } from '../../shared/collada/assets';
import { UserError } from '../../shared/errors';
import { slotFields } from '../../shared/inspect/mesh';
import type { SlotField } from '../../shared/inspect/types';
import type { XmlElement } from '../../shared/xml/element';
import { changeFile, type ChangeOptions } from './change';

export const bind = (file: string, node: string, symbol: string, material: string, options: ChangeOptions) =>
  changeFile(file, options, ({ assets }) => {
    const element = findNamed(assets, node, ['node'], (each) =>
      ownSlots(assets, each).some((slot) => slot.symbol === symbol),
    );
    const slots = slotsOf(assets, element);
    const chosen = slots.filter((slot) => slot.symbol === symbol);
    if (!chosen.length) {
      const known = [...new Set(slots.map((slot) => `"${slot.symbol}"`))].join(', ');
      throw new UserError(`The ${describe(element)} has no material slot "${symbol}".${known && ` It has ${known}.`}`);
    }
    const { key } = findNamed(assets, material, ['material']);
    return chosen.map(({ instance }) => ({ kind: 'bind', instance, symbol, material: key }));
  });

const ownSlots = (assets: Assets, node: XmlElement) =>
  node.children.flatMap((instance) => slotFields(assets, instance));

/** The node's own slots. One with no mesh of its own has those of the components that it instances. */
function slotsOf(assets: Assets, start: XmlElement): SlotField[] {
  const nodes = new Set([start]);
  return Array.from(nodes, (node) => {
    const own = ownSlots(assets, node);
    const components = own.length ? [] : node.all('instance_node');
    for (const instance of components) nodes.add(assets.resolve(instance, undefined, ['node']) ?? node);
    return own;
  }).flat();
}
