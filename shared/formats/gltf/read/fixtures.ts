import { DEGREES } from '../../../numbers';
import { tag, textTag, type Markup } from '../../../xml/markup';
import { extra, spell, wrap } from '../../build-materials';
import { xmlName } from '../../ids';
import { fail } from './container';
import type { Context } from './context';

const values = (table: Record<string, number | undefined>): Markup[] =>
  Object.entries(table).flatMap(([sid, value]) => (value === undefined ? [] : tag(sid, { sid }, spell(value))));

/** `unit` is the scale of its node, which COLLADA applies to a camera's lengths and glTF does not. Gives the id. */
export function readCamera({ file, ids, libraries }: Context, index: number, unit: number): string {
  const { name: given, perspective, orthographic } = file.at('cameras', index);
  const { znear, zfar = Math.max(1e6, 1e3 * znear) } =
    perspective ?? orthographic ?? fail(`cameras[${index}] has no lens.`);
  const extent = perspective
    ? { yfov: perspective.yfov * DEGREES, aspect_ratio: perspective.aspectRatio }
    : orthographic && { xmag: orthographic.xmag / unit, ymag: orthographic.ymag / unit };
  const lens = wrap(
    perspective ? 'perspective' : 'orthographic',
    ...values({ ...extent, znear: znear / unit, zfar: zfar / unit }),
  );
  const name = given || `camera_${index}`;
  const id = ids.claim(`${name}-camera`);
  libraries.cameras.push(tag('camera', { id, name: xmlName(name) }, [wrap('optics', wrap('technique_common', lens))]));
  return id;
}

export function readLight(context: Context, index: number): string {
  const light =
    context.file.json.extensions?.KHR_lights_punctual?.lights[index] ??
    fail(`The file refers to lights[${index}], which it does not have.`);
  const {
    type,
    color = [1, 1, 1],
    intensity = 1,
    spot: { innerConeAngle = 0, outerConeAngle = Math.PI / 4 } = {},
  } = light;
  const name = light.name || `light_${index}`;
  if (light.range) context.warn('light/range', `The range of the light "${name}" is left out.`);
  // glTF's surfaces divide the light by pi, and COLLADA's do not.
  const common = wrap(
    type,
    tag('color', { sid: 'color' }, color.map((part) => spell((part * intensity) / Math.PI)).join(' ')),
    ...values(
      type === 'directional' ? {} : { constant_attenuation: 0, linear_attenuation: 0, quadratic_attenuation: 1 },
    ),
    ...values(type === 'spot' ? { falloff_angle: 2 * outerConeAngle * DEGREES, falloff_exponent: 0 } : {}),
  );
  const edge = type === 'spot' ? [extra('MAX3D', [textTag('hotspot_beam', spell(2 * innerConeAngle * DEGREES))])] : [];
  const id = context.ids.claim(`${name}-light`);
  context.libraries.lights.push(tag('light', { id, name: xmlName(name) }, [wrap('technique_common', common), ...edge]));
  return id;
}
