import type { Texture, Wrap } from '../scene/types';
import type { XmlElement } from '../xml/element';
import { parseNumber } from '../xml/numbers';
import { describe } from './asset';
import type { CommonEffect } from './effect';
import type { Reading } from './reading';

const WRAPS: Record<string, Wrap> = {
  MIRROR: 'mirror',
  MIRROR_ONCE: 'mirror',
  CLAMP: 'clamp',
  BORDER: 'border',
  NONE: 'border',
};

const samplerIn = (param: XmlElement | undefined) => param?.children.find(({ name }) => name.startsWith('sampler'));

/** The element that names a texture's image, at the end of its chain, and the URL that it amounts to. */
export function imageLink(effect: CommonEffect, texture: XmlElement): { from: XmlElement; url: string } {
  const name = texture.attribute('texture') ?? '';
  const sampler = samplerIn(effect.param(name));
  const instance = sampler?.name === 'sampler_image' ? sampler : sampler?.child('instance_image');
  if (instance) return { from: instance, url: instance.attribute('url') ?? '' };
  // Many exporters skip links of the chain, and name the surface or the image itself.
  const surface = sampler?.child('source')?.text ?? name;
  const inits = effect.param(surface)?.child('surface');
  const from = inits?.child('init_from') ?? inits?.child('init_planar', 'all');
  const id = from ? (from.attribute('ref') ?? from.text) : surface;
  return { from: from ?? texture, url: id.includes('#') ? id : `#${id}` };
}

export function readTexture(reading: Reading, effect: CommonEffect, texture: XmlElement): Texture {
  const { from, url } = imageLink(effect, texture);
  const image = reading.find(from, ['image'], url);
  if (!image && reading.assets.address(from, url).document) {
    const message = `The ${describe(effect.effect)} uses the image "${url.replace(/^#/, '')}", which the file does not define.`;
    reading.report('warning', 'texture/no-image', texture, message);
  }
  const sampler = samplerIn(effect.param(texture.attribute('texture')));
  const placement = texture.subtree();
  const extra = (name: string, fallback: number) => {
    const text = placement.find((element) => element.name === name)?.text.toLowerCase();
    const value = text === 'true' ? 1 : text === 'false' ? 0 : parseNumber(text ?? '');
    return Number.isFinite(value) ? value : fallback;
  };
  const wrap = (axis: string, maya: string): Wrap => {
    const written = sampler?.child(`wrap_${axis}`)?.text;
    if (written) return Object.hasOwn(WRAPS, written) ? WRAPS[written] : 'repeat';
    return extra(`mirror${maya}`, 0) ? 'mirror' : extra(`wrap${maya}`, 1) ? 'repeat' : 'clamp';
  };
  return {
    image: image && reading.want(image),
    texcoord: texture.attribute('texcoord') ?? '',
    wrap: [wrap('s', 'U'), wrap('t', 'V')],
    repeat: [extra('repeatU', 1), extra('repeatV', 1)],
    offset: [extra('offsetU', 0), extra('offsetV', 0)],
    rotation: extra('rotateUV', 0),
  };
}
