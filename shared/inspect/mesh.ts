import { inWords, nameOf } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { bindingElements, symbolsOf, geometryOf, MESH_INSTANCES } from '../collada/binding';
import { deformationOf } from '../collada/controller';
import { frameOf } from '../collada/frame';
import { primitivesOf, shapeOf } from '../collada/geometry';
import { unitSymbol } from '../lengths';
import { toDigits } from '../numbers';
import { subtract } from '../scene/matrix';
import type { Mesh, MeshPart } from '../scene/types';
import type { XmlElement } from '../xml/element';
import { assetSection, fact, type Inspection, type MeshFacts } from './section';
import type { Section, SlotField } from './types';

export function factsOf({ parts, box }: Mesh): MeshFacts {
  const sum = (count: (part: MeshPart) => number) => parts.reduce((total, part) => total + count(part), 0);
  const most = (count: (part: MeshPart) => number) => parts.reduce((best, part) => Math.max(best, count(part)), 0);
  const corners = (mode: MeshPart['mode']) => sum((part) => (part.mode === mode ? part.indices.length : 0));
  return {
    triangles: corners('triangles') / 3,
    lines: corners('lines') / 2,
    points: corners('points'),
    vertices: sum(({ positions }) => positions.length / 3),
    uvSets: most(({ uvs }) => uvs.length),
    colorSets: most(({ colors }) => colors.length),
    size: box && subtract(box.max, box.min),
  };
}

export function meshSection(context: Inspection, asset: XmlElement): Section {
  const { geometry, deformers } = deformationOf(context.assets, asset);
  const facts = context.meshFacts.get(asset.key);
  const shape = geometry && shapeOf(geometry);
  const forms = geometry ? [...new Set(primitivesOf(geometry).map(({ name }) => name))] : [];
  const counts = facts && {
    Triangles: facts.triangles,
    Lines: facts.lines,
    Points: facts.points,
    Vertices: facts.vertices,
    'UV sets': facts.uvSets,
    'Colour sets': facts.colorSets,
  };
  const size = facts?.size?.map((side) => toDigits(side, 4)).join(' × ');
  const { meter } = frameOf(geometry ?? asset);
  const metres = facts?.size?.map((side) => side * meter);
  return assetSection(context, 'Geometry', asset, [
    ...Object.entries(counts ?? {}).flatMap(([label, count]) => (count ? fact(label, count) : [])),
    ...(size ? [{ ...fact('Size', `${size} ${unitSymbol(meter)}`), metres }] : []),
    fact(
      'Written as',
      shape?.name === 'brep' ? 'B-rep: kept, not drawn' : forms.join(', ') || (shape?.name ?? 'nothing'),
    ),
    ...deformers.map((deformer) => fact(inWords(deformer.name), nameOf(deformer.parent ?? deformer), deformer.parent)),
    ...(geometry && deformers.length ? [fact('Base mesh', nameOf(geometry), geometry)] : []),
  ]);
}

/** The symbols that the instance's faces use. Where its mesh is missing, those that it binds. */
export function slotFields(assets: Assets, instance: XmlElement): SlotField[] {
  if (!MESH_INSTANCES.includes(instance.name)) return [];
  const bindings = bindingElements(instance);
  const geometry = geometryOf(assets, instance);
  const symbols = geometry ? symbolsOf(geometry) : bindings.map((binding) => binding.attribute('symbol'));
  return symbols.map((symbol = '') => {
    const binding = bindings.find((each) => each.attribute('symbol') === symbol);
    const material = assets.resolve(binding ?? geometry ?? instance, binding ? undefined : symbol, ['material']);
    return {
      kind: 'slot',
      instance: instance.key,
      symbol,
      material: material?.key,
      missing: material ? undefined : binding?.attribute('target'),
    };
  });
}
