import { exporterFor } from '../ownership/record';
import type { Channel, ChannelName, Color, Material } from '../scene/types';
import type { XmlElement } from '../xml/element';
import { describe } from './asset';
import { CommonEffect } from './effect';
import { isTrue } from './geometry';
import { named } from './item';
import type { Reading } from './reading';
import { readTexture } from './texture';

const COLOR_CHANNELS = ['emission', 'ambient', 'diffuse', 'specular', 'reflective', 'transparent'] as const;
const OPACITY_MODES = ['A_ONE', 'A_ZERO', 'RGB_ONE', 'RGB_ZERO'] as const;

/** These write 0 for opaque, and do not say so. */
const INVERTS_TRANSPARENCY = /SketchUp (Pro )?([1-6]\.|7\.0)|Illusoft|FBX COLLADA|ColladaMax v[01]\./i;

/** These are taken at their word when they make a material invisible. */
const MEANS_TRANSPARENCY = /FCollada|OpenCOLLADA|^$/;

const PLAIN_GREY: Channel = { color: [0.7, 0.7, 0.7, 1] };

export function readMaterial(reading: Reading, material: XmlElement): Material {
  const base = { kind: 'material', ...named(reading.assets, material) } as const;
  const instance = material.child('instance_effect');
  const element = instance && reading.read(instance, ['effect']);
  const effect = element && new CommonEffect(element, instance);
  if (!effect?.shader) {
    const lack = element ? 'has no common profile' : 'has no effect';
    reading.report(
      'info',
      'material/not-common',
      material,
      `The ${describe(material)} ${lack}, so it is drawn plain grey.`,
    );
    return { ...base, shading: 'lambert', channels: { diffuse: PLAIN_GREY }, shininess: 0, doubleSided: false };
  }
  const channels: Partial<Record<ChannelName, Channel>> = {};
  for (const name of COLOR_CHANNELS) {
    const channel = readChannel(reading, effect, name);
    if (channel) channels[name] = channel;
  }
  const bump = effect.extra('bump')?.child('texture');
  if (bump) channels.bump = { texture: readTexture(reading, effect, bump) };
  return {
    ...base,
    shading: effect.shading,
    channels,
    shininess: reading.number(effect.numbers('shininess'), 20),
    transparency: readTransparency(reading, effect, channels.transparent),
    doubleSided: isTrue(effect.extra('double_sided')?.text),
  };
}

function readChannel(reading: Reading, effect: CommonEffect, name: string): Channel | undefined {
  const texture = effect.shader?.child(name, 'texture');
  if (texture) return { texture: readTexture(reading, effect, texture) };
  const element = effect.numbers(name);
  const param = effect.shader?.child(name, 'param');
  if (param && !element) {
    reading.report(
      'warning',
      'link/dangling',
      param,
      `The ${name} of the ${describe(effect.effect)} names a parameter that holds no colour.`,
    );
  }
  return element && { color: reading.numbers(element, [0, 0, 0, 1], 3) as Color, element: element.key };
}

function readTransparency(
  reading: Reading,
  effect: CommonEffect,
  channel: Channel | undefined,
): Material['transparency'] {
  const element = effect.numbers('transparency');
  if (!channel && !element) return undefined;
  const stated = OPACITY_MODES.find((mode) => mode === effect.shader?.child('transparent')?.attribute('opaque'));
  const mode = stated ?? 'A_ONE';
  let amount = reading.number(element, 1);
  if (element && !stated && !channel?.texture) {
    // Such an exporter filters with the colour as well, and black lets nothing through.
    const filter = Math.max(...(channel?.color?.slice(0, 3) ?? [1]));
    if (INVERTS_TRANSPARENCY.test(exporterFor(element))) amount = 1 - amount * filter;
    else if (amount === 0 && !MEANS_TRANSPARENCY.test(exporterFor(element))) {
      const message = `The ${describe(effect.effect)} would be invisible. Its exporter most likely means opaque, so it is drawn so.`;
      reading.report('info', 'material/invisible', element, message);
      return undefined;
    }
  }
  if (channel?.texture) return { mode, amount };
  const [red, green, blue, alpha] = channel?.color ?? [1, 1, 1, 1];
  const parts = (mode.startsWith('A') ? [alpha] : [red, green, blue]).map((part) => part * amount);
  const isOpaque = parts.every((part) => (mode.endsWith('ONE') ? part >= 1 : part <= 0));
  return isOpaque ? undefined : { mode, amount };
}
