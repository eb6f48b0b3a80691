import { IDENTITY, multiply, transpose } from '../scene/matrix';
import type { XmlElement } from '../xml/element';
import { numberList } from '../xml/numbers';
import { describe, nameOf } from './asset';
import type { Assets } from './assets';
import { conversion, frameOf } from './frame';
import { geometryParts, shapeOf, WIDTHS } from './geometry';
import type { InputRecipe, MeshRecipe, Morph, PartRecipe, SkinRecipe, SourceRecipe } from './mesh/recipe';
import { Sources } from './mesh/sources';
import type { Reading } from './reading';
import { countAttribute, inputOf, sourceNames, sourceRecipe } from './source';

export const DEFORMABLE = ['geometry', 'controller'];

const deformerOf = (controller: XmlElement) => controller.child('skin') ?? controller.child('morph');

/** The skins and morphs between a controller and its geometry, outermost first. A geometry has none. */
export function deformation(top: XmlElement, follow: (deformer: XmlElement) => XmlElement | undefined) {
  const deformers: XmlElement[] = [];
  let element: XmlElement | undefined = top;
  while (element?.name === 'controller') {
    const deformer = deformerOf(element);
    if (!deformer || deformers.includes(deformer)) return { deformers, geometry: undefined, skin: undefined };
    deformers.push(deformer);
    element = follow(deformer);
  }
  return { deformers, geometry: element, skin: deformers.find(({ name }) => name === 'skin') };
}

export const deformationOf = (assets: Assets, top: XmlElement) =>
  deformation(top, (deformer) => assets.resolve(deformer, undefined, DEFORMABLE));

export function meshRecipe(reading: Reading, top: XmlElement): MeshRecipe {
  const { deformers, geometry, skin } = deformation(top, (deformer) => reading.read(deformer, DEFORMABLE));
  if (!geometry)
    reading.report(
      'error',
      'controller/no-geometry',
      top,
      `The ${describe(top)} leads to no geometry, so it is not drawn.`,
    );
  let parts = geometry ? geometryParts(reading, geometry) : [];
  let skinned: SkinRecipe | undefined;
  for (const deformer of geometry ? deformers.toReversed() : []) {
    if (deformer === skin) skinned = geometry && skinRecipe(reading, skin, geometry);
    else if (deformer.name === 'morph' && !skinned) parts = morphed(readMorph(reading, deformer), parts);
    else if (deformer.name === 'morph' && skinned && !skinned.morph)
      skinned.morph = readMorph(reading, deformer)('POSITION');
    else
      reading.report(
        'warning',
        'controller/nested',
        deformer,
        `This ${deformer.name} is one too many in its chain, so it is not drawn.`,
      );
  }
  return { key: top.key, name: nameOf(top), parts, skin: skinned };
}

export const jointNames = (reading: Reading, skin: XmlElement) =>
  sourceNames(reading, inputOf(skin.child('joints'), 'JOINT'));

function skinRecipe(reading: Reading, skin: XmlElement, geometry: XmlElement): SkinRecipe {
  const { names } = jointNames(reading, skin);
  const weights = skin.child('vertex_weights');
  const [joint, weight] = [inputOf(weights, 'JOINT'), inputOf(weights, 'WEIGHT')];
  const inverseBinds = inputOf(skin.child('joints'), 'INV_BIND_MATRIX');
  const [vcount, v] = [weights?.child('vcount'), weights?.child('v')];
  const bindShape = transpose(reading.numbers(skin.child('bind_shape_matrix'), IDENTITY));
  const offsets = weights?.all('input').map((input) => countAttribute(input, 'offset') ?? 0) ?? [];
  return {
    key: skin.key,
    bindShape: multiply(bindShape, conversion(frameOf(geometry), frameOf(skin)) ?? IDENTITY),
    jointCount: names.length,
    inverseBinds: inverseBinds && sourceRecipe(reading, inverseBinds, 16),
    weights: weight && sourceRecipe(reading, weight, 1),
    vcount: vcount && numberList(vcount),
    v: v && numberList(v),
    stride: Math.max(0, ...offsets) + 1,
    jointOffset: countAttribute(joint, 'offset') ?? 0,
    weightOffset: countAttribute(weight, 'offset') ?? 1,
    jointOrder: sourceNames(reading, joint).names.map((name, at) => (names[at] === name ? at : names.indexOf(name))),
  };
}

type MorphOf = (semantic: keyof typeof WIDTHS) => Morph;

/** A morph blends the inputs of `<vertices>`, and nothing else. */
function readMorph(reading: Reading, morph: XmlElement): MorphOf {
  const list = morph.child('targets');
  const weightInput = inputOf(list, 'MORPH_WEIGHT') ?? inputOf(list, 'WEIGHT');
  const weightSource = weightInput && sourceRecipe(reading, weightInput, 1);
  const weights = weightSource ? new Sources((finding) => reading.note(finding)).read(weightSource, 1) : [];
  const targets = sourceNames(reading, inputOf(list, 'MORPH_TARGET')).names.flatMap((id, at) => {
    const target = reading.read(morph, DEFORMABLE, id.includes('#') ? id : `#${id}`);
    const geometry = target && deformationOf(reading.assets, target).geometry;
    return geometry && weights[at] ? [{ vertices: shapeOf(geometry)?.child('vertices'), weight: weights[at] }] : [];
  });
  return (semantic) => {
    const found = targets.flatMap(({ vertices, weight }) => {
      const input = inputOf(vertices, semantic);
      const source = input && sourceRecipe(reading, input, WIDTHS[semantic]);
      return source ? { source, weight } : [];
    });
    return {
      relative: morph.attribute('method')?.trim() === 'RELATIVE',
      weights: found.map(({ weight }) => weight),
      targets: found.map(({ source }) => source),
    };
  };
}

function morphed(morphOf: MorphOf, parts: PartRecipe[]): PartRecipe[] {
  const blended = new Map<number, SourceRecipe>();
  function blend({ semantic, source: base }: InputRecipe): SourceRecipe {
    const source = blended.get(base.key) ?? { ...base, morph: { ...morphOf(semantic), base } };
    blended.set(base.key, source);
    return source;
  }
  return parts.map((part) => ({
    ...part,
    inputs: part.inputs.map((input) => (input.perVertex ? { ...input, source: blend(input) } : input)),
  }));
}
