import { inWords, nameOf } from '../collada/asset';
import { undrawnKind } from '../collada/findings';
import { frameOf } from '../collada/frame';
import { linkOf } from '../collada/links';
import { instanceTargets } from '../collada/node';
import { unitSymbol } from '../lengths';
import type { XmlElement } from '../xml/element';
import { levelSections } from './levels';
import { materialSections } from './material';
import { meshSection, slotFields } from './mesh';
import { morphSections } from './morph';
import { assetSection, colorField, fact, numberField, type Inspection } from './section';
import { transformFields } from './transform';
import type { Field, NumbersField, Section } from './types';

const MOST_INSTANCES = 40;

/** What there is to see and change of an asset. */
export function sectionsOf(context: Inspection, asset: XmlElement): Section[] {
  switch (asset.name) {
    case 'node':
      return nodeSections(context, asset);
    case 'material':
    case 'effect':
      return materialSections(context, asset);
    case 'geometry':
    case 'controller':
      return [...morphSections(context, asset), ...levelSections(context, asset), meshSection(context, asset)];
    case 'light':
      return [assetSection(context, 'Light', asset, valueFields(asset.child('technique_common')?.children[0]))];
    case 'camera':
      return [
        assetSection(context, 'Camera', asset, valueFields(asset.child('optics', 'technique_common')?.children[0])),
      ];
    case 'image':
      return [{ title: 'Image', fields: [{ kind: 'image', image: asset.key }] }];
    default: {
      const kind = undrawnKind(asset);
      return kind
        ? [{ title: inWords(asset.name), fields: [fact('Not drawn', `This is ${kind}. It is kept when you save.`)] }]
        : [];
    }
  }
}

function nodeSections(context: Inspection, node: XmlElement): Section[] {
  const users = context.users.appearances(node);
  const instances = node.children.filter(instanceTargets);
  const shown = instances.slice(0, MOST_INSTANCES);
  const targets = shown.map((instance) => context.assets.resolve(instance, undefined, instanceTargets(instance)));
  const links = shown.flatMap((instance, at) => {
    const target = targets[at];
    if (!target) return fact('Missing', linkOf(instance) ?? '');
    return target.name === 'node' ? fact('Component', nameOf(target), target) : [];
  });
  if (instances.length > shown.length)
    links.push(fact('Not listed', `${instances.length - shown.length} more instances`));
  const held = [...new Set(targets)].flatMap((target) =>
    target && target.name !== 'node' ? sectionsOf(context, target) : [],
  );
  return [
    { title: 'Transform', users, fields: transformFields(node) },
    { title: 'Materials', users, fields: shown.flatMap((instance) => slotFields(context.assets, instance)) },
    { title: 'Instances', fields: links },
    ...held.map((section, at) => ({ ...section, folded: at > 0 && held.length > 2 })),
  ];
}

const ANGLE = { units: ['°'], step: 0.25, min: 0, max: 180 };

const VALUES: Record<string, [label: string, options?: Partial<NumbersField> | 'length']> = {
  constant_attenuation: ['Constant falloff'],
  linear_attenuation: ['Linear falloff'],
  quadratic_attenuation: ['Quadratic falloff', { step: 0.001 }],
  falloff_angle: ['Cone angle', ANGLE],
  falloff_exponent: ['Cone softness'],
  xfov: ['Horizontal view', ANGLE],
  yfov: ['Vertical view', ANGLE],
  xmag: ['Half width', 'length'],
  ymag: ['Half height', 'length'],
  znear: ['Near plane', 'length'],
  zfar: ['Far plane', 'length'],
};

/** The values of a light's or a camera's common technique. */
function valueFields(type: XmlElement | undefined): Field[] {
  if (!type) return [fact('Type', 'Not a common one')];
  const { meter } = frameOf(type);
  const fields = type.children.map((element) => {
    if (element.name === 'color') return colorField('Colour', element);
    const [label, options] = Object.hasOwn(VALUES, element.name) ? VALUES[element.name] : [inWords(element.name)];
    return numberField(label, element, {
      min: 0,
      ...(options === 'length' ? { units: [unitSymbol(meter)], step: 0.01 / meter } : options),
    });
  });
  return [fact('Type', inWords(type.name)), ...fields];
}
