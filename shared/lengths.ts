import { toDigits } from './numbers';

/** The units that have a symbol, each in metres. */
export const LENGTHS = { mm: 0.001, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048, yd: 0.9144 };

export type LengthUnit = keyof typeof LENGTHS;

export const isLengthUnit = (symbol: string | undefined): symbol is LengthUnit => Object.hasOwn(LENGTHS, symbol ?? '');

/** Empty for a unit that has none. */
export const unitSymbol = (meter: number): string =>
  Object.entries(LENGTHS).find(([, size]) => size === toDigits(meter, 4))?.[0] ?? '';

/** The same units, by the names that files give them. */
export const UNITS: Record<string, number> = { millimeter: 0.001, centimeter: 0.01, meter: 1, kilometer: 1000, inch: 0.0254, foot: 0.3048, yard: 0.9144 }; // prettier-ignore

/** By its size, since some exporters call every unit "meter". */
export const nameOfUnit = (meter: number): string | undefined =>
  Object.keys(UNITS).find((name) => Math.abs(UNITS[name] / meter - 1) < 1e-4);

/** About a centimetre, in round numbers of the unit: what a pixel of scrubbing moves. */
export const stepIn = (meter: number): number => 10 ** Math.floor(Math.log10(0.01 / meter) + 1e-9);

const METRIC = ['km', 'm', 'cm', 'mm'] as const;

/** As in `1.2 × 0.5 × 0.75 m`. Without a unit, in the metric one that suits the longest. */
export function formatLengths(metres: readonly number[], unit?: LengthUnit): string {
  const longest = Math.max(...metres) || 1;
  const symbol = unit ?? METRIC.find((each) => longest > LENGTHS[each] * 0.999);
  const size = symbol ? LENGTHS[symbol] : 1e-6;
  return `${metres.map((each) => toDigits(each / size, 4)).join(' × ')} ${symbol ?? 'µm'}`;
}
