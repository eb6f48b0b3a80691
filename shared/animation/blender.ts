import type { Assets } from '../collada/assets';
import { extraNumber, extrasOf } from '../collada/input-reader';
import { DEGREES } from '../numbers';
import type { XmlElement } from '../xml/element';
import type { Curve } from './types';

// Since 2.80, Blender writes some channels to addresses that are not in its file, and in its own units. The id of the
// sampler ends in the name of the property, which tells what was meant.

/** What a channel was meant to set: the curve's value times `scale`, plus `offset`. */
export interface Meaning {
  scope: XmlElement;
  steps: string[];
  scale?: number;
  offset?: number;
}

const PROPERTY =
  /_(hide_render|hide_viewport|color_[RGB]|energy|distance|spot_size|spot_blend|xfov|ortho_scale|clip_start|clip_end)-sampler$/;

const propertyOf = (sampler = '') => PROPERTY.exec(sampler)?.[1];

const ADDRESSES: Record<string, Omit<Meaning, 'scope'>> = {
  energy: { steps: ['energy'] },
  distance: { steps: ['dist'] },
  spot_size: { steps: ['falloff_angle'], scale: DEGREES },
  spot_blend: { steps: ['spotblend'] },
  xfov: { steps: ['xfov'] },
  ortho_scale: { steps: ['xmag'], scale: 0.5 },
  clip_start: { steps: ['znear'] },
  clip_end: { steps: ['zfar'] },
};

/** Undefined for a channel that says what it means. */
export function blenderMeaning(assets: Assets, channel: XmlElement): Meaning | undefined {
  const property = propertyOf(channel.attribute('source'));
  if (!property) return undefined;
  const [head, rest] = (channel.attribute('target') ?? '').split('/');
  const byId = (id: string) => assets.resolve(channel, `#${id}`);
  const named = byId(head);
  if (property.startsWith('hide_'))
    return named && !rest ? { scope: named, steps: ['visibility'], scale: -1, offset: 1 } : undefined;
  if (named) return undefined;
  // The name of the object stands before the id of its light or camera.
  const scope = [...head.matchAll(/-/g)]
    .map(({ index }) => byId(head.slice(index + 1)))
    .find((each) => each?.name === 'light' || each?.name === 'camera');
  if (!scope) return undefined;
  // The light's own colour has been multiplied by its energy.
  const color = () => ({ steps: [rest ?? ''], scale: extraNumber(extrasOf(scope)('energy')) || 1 });
  return { scope, ...(ADDRESSES[property] ?? color()) };
}

/** A spot's size is in radians, and yet its tangents are in degrees, until an edit writes them anew. */
export function withBlenderTangents(sampler: XmlElement, curve: Curve): Curve {
  const { tangents, values } = curve;
  if (tangents?.stride !== 2 || propertyOf(sampler.id) !== 'spot_size') return curve;
  const inRadians = (side: Float64Array) =>
    values.every((value, key) => side[2 * key + 1] > 10 * value)
      ? side.map((number, at) => (at % 2 ? number / DEGREES : number))
      : side;
  return { ...curve, tangents: { stride: 2, in: inRadians(tangents.in), out: inRadians(tangents.out) } };
}
