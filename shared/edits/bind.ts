import * as v from 'valibot';
import { describe, nameOf } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { commonEffectOf } from '../collada/address';
import { bindingElements, symbolsOf } from '../collada/binding';
import { DEFORMABLE, deformationOf } from '../collada/controller';
import { primitivesOf } from '../collada/geometry';
import { ensure, freeId, insert } from '../collada/insert';
import { UserError } from '../errors';
import { setAttribute, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { tag, type Markup } from '../xml/markup';
import { editType, elementOfKind, key, sharedWarning, text } from './edit';

export const MESH_INSTANCES = ['instance_geometry', 'instance_controller'];

export function geometryOf(assets: Assets, instance: XmlElement): XmlElement | undefined {
  const target = assets.resolve(instance, undefined, DEFORMABLE);
  return target && deformationOf(assets, target).geometry;
}

/** Binds one symbol of one instance. Faces that name no symbol are given one. */
export const bind = editType({
  fields: { instance: key, symbol: v.optional(text), material: key },
  label: ({ assets }, { material }) => `Assign ${nameOf(assets.element(material))}`,
  warning: ({ assets, users }, { instance }) => sharedWarning(users, assets.element(instance).parent),
  *steps({ assets }, edit) {
    const instance = elementOfKind(assets, edit.instance, ...MESH_INSTANCES);
    const material = elementOfKind(assets, edit.material, 'material');
    const geometry = geometryOf(assets, instance);
    const symbol = edit.symbol || (yield* nameBareFaces(instance, geometry));
    const binding = bindingElements(instance).find((each) => each.attribute('symbol') === symbol);
    if (binding && assets.resolve(binding, undefined, ['material']) === material) return;
    if (!material.id) yield* setAttribute(material, 'id', freeId(material.document, nameOf(material)));
    const target = assets.urlTo(instance.document, material);
    if (binding) return yield* setAttribute(binding, 'target', target);
    const bindings = yield* ensure(instance, 'bind_material', 'technique_common');
    yield* insert(bindings, tag('instance_material', { symbol, target }, uvBindings(assets, material)));
  },
});

function* nameBareFaces(instance: XmlElement, geometry: XmlElement | undefined): Steps<string> {
  const bare = geometry ? primitivesOf(geometry).filter((primitive) => !primitive.attribute('material')) : [];
  if (!geometry || !bare.length) {
    throw new UserError(`The ${describe(geometry ?? instance)} has no faces or lines that could take a material.`);
  }
  const taken = symbolsOf(geometry);
  let symbol = 'default';
  for (let serial = 2; taken.includes(symbol); serial++) symbol = `default-${serial}`;
  for (const primitive of bare) yield* setAttribute(primitive, 'material', symbol);
  return symbol;
}

/** Strict readers leave a texture off unless its `texcoord` is bound. */
function uvBindings(assets: Assets, material: XmlElement): Markup[] {
  const textures = commonEffectOf(assets, material)
    ?.effect.subtree()
    .filter(({ name }) => name === 'texture');
  const names = new Set(textures?.flatMap((texture) => texture.attribute('texcoord') || []));
  return [...names].map((semantic) => tag('bind_vertex_input', { semantic, input_semantic: 'TEXCOORD', input_set: 0 }));
}
