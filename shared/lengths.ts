import { toDigits } from './numbers';

/** The units that have a symbol, each in metres. */
export const LENGTHS = { mm: 0.001, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048, yd: 0.9144 };

export type LengthUnit = keyof typeof LENGTHS;

export const isLengthUnit = (symbol: string | undefined): symbol is LengthUnit => Object.hasOwn(LENGTHS, symbol ?? '');

/** Empty for a unit that has none. */
export const unitSymbol = (meter: number): string =>
  Object.entries(LENGTHS).find(([, size]) => size === toDigits(meter, 4))?.[0] ?? '';

const METRIC = ['km', 'm', 'cm', 'mm'] as const;

/** As in `1.2 × 0.5 × 0.75 m`. Without a unit, in the metric one that suits the longest. */
export function formatLengths(metres: readonly number[], unit?: LengthUnit): string {
  const longest = Math.max(...metres) || 1;
  const symbol = unit ?? METRIC.find((each) => longest > LENGTHS[each] * 0.999);
  const size = symbol ? LENGTHS[symbol] : 1e-6;
  return `${metres.map((each) => toDigits(each / size, 4)).join(' × ')} ${symbol ?? 'µm'}`;
}
