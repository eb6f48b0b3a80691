import { commonEffectOf } from '../collada/address';
import { inWords } from '../collada/asset';
import { CHANNELS, SCALAR_CHANNELS, type CommonEffect } from '../collada/effect';
import { imageLink } from '../collada/texture';
import type { XmlElement } from '../xml/element';
import { assetSection, colorField, fact, numberField, type Inspection } from './section';
import type { Field, NumbersField, Section } from './types';

const RANGES: Record<string, Partial<NumbersField>> = {
  shininess: { min: 0, step: 0.25 },
  reflectivity: { min: 0, max: 1, step: 0.005 },
  transparency: { min: 0, max: 1, step: 0.005 },
};

export function materialSections(context: Inspection, material: XmlElement): Section[] {
  const effect = commonEffectOf(context.assets, material);
  if (!effect)
    return [{ title: 'Effect', fields: [fact('Missing', material.child('instance_effect')?.attribute('url') ?? '')] }];
  const profiles = effect.effect.children
    .filter(({ name }) => name.startsWith('profile_'))
    .map(({ name }) => name.slice(8));
  const channels = effect.shader ? CHANNELS[effect.shading] : [];
  const bump = effect.extra('bump')?.child('texture');
  return [
    assetSection(context, 'Effect', effect.effect, [
      fact('Shading', effect.shader ? inWords(effect.shading) : 'None that is common'),
      ...(profiles.join() === 'COMMON' ? [] : [fact('Profiles', profiles.join(', '))]),
      ...channels.flatMap((channel) => channelField(context, effect, channel) ?? []),
      ...(bump ? [textureField(context, effect, 'Bump', bump)] : []),
    ]),
  ];
}

function channelField(context: Inspection, effect: CommonEffect, channel: string): Field | undefined {
  const label = channel === 'index_of_refraction' ? 'Refraction' : inWords(channel);
  const texture = effect.shader?.child(channel, 'texture');
  if (texture) return textureField(context, effect, label, texture);
  const element = effect.numbers(channel);
  return (
    element &&
    (SCALAR_CHANNELS.includes(channel) ? numberField(label, element, RANGES[channel]) : colorField(label, element))
  );
}

function textureField({ assets }: Inspection, effect: CommonEffect, label: string, texture: XmlElement): Field {
  const { from, url } = imageLink(effect, texture);
  return { kind: 'texture', label, image: assets.resolve(from, url, ['image'])?.key };
}
