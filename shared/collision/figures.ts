import { toDigits } from '../numbers';
import type { Assessment } from './fit/assess';

const short = (value: number) => toDigits(value, 3).toLocaleString('en', { maximumSignificantDigits: 3 });

const inUnit = (value: number, units: [size: number, name: string][]) => {
  const [size, name] = units.find(([each]) => value >= each / 10) ?? units[units.length - 1];
  return `${short(value / size)} ${name}`;
};

const LENGTHS: [number, string][] = [[1, 'm'], [0.01, 'cm'], [0.001, 'mm']]; // prettier-ignore
const VOLUMES: [number, string][] = [[1, 'm³'], [0.001, 'dm³'], [1e-6, 'cm³']]; // prettier-ignore

/** How well a result fits, in words. */
export function figuresOf({ hulls, vertices, volume, meshVolume, outside, farthestOutside }: Assessment) {
  const against = meshVolume ? `${short((100 * volume) / meshVolume)}% of the mesh` : 'the mesh is open';
  const part = outside < 0.001 ? 'under 0.1%' : `${Number((100 * outside).toFixed(1))}%`;
  return [
    { label: 'Hulls', value: String(hulls) },
    { label: 'Vertices', value: vertices ? vertices.toLocaleString('en') : 'none' },
    { label: 'Volume', value: `${inUnit(volume, VOLUMES)}, ${against}` },
    {
      label: 'Sticks out',
      value: farthestOutside ? `${part}, by up to ${inUnit(farthestOutside, LENGTHS)}` : 'nothing',
    },
  ];
}
