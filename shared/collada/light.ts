import type { Light } from '../scene/types';
import type { XmlElement } from '../xml/element';
import { describe } from './asset';
import { named } from './item';
import type { Reading } from './reading';

const TYPES = ['ambient', 'directional', 'point', 'spot'] as const;

export function readLight(reading: Reading, light: XmlElement): Light {
  const common = light.child('technique_common');
  const type = TYPES.find((name) => common?.child(name));
  if (!type)
    reading.report(
      'warning',
      'light/unknown',
      light,
      `The ${describe(light)} is of no common type, so it gives no light.`,
    );
  const values = type && common?.child(type);
  const number = (name: string, fallback: number) => reading.number(values?.child(name), fallback);
  const [red, green, blue] = type ? reading.numbers(values?.child('color'), [1, 1, 1, 1], 3) : [0, 0, 0];
  return {
    kind: 'light',
    ...named(reading.assets, light),
    type: type ?? 'point',
    color: [red, green, blue],
    attenuation: [
      number('constant_attenuation', 1),
      number('linear_attenuation', 0),
      number('quadratic_attenuation', 0),
    ],
    falloffAngle: number('falloff_angle', 180),
    falloffExponent: number('falloff_exponent', 0),
  };
}
