import { toDigits } from '../../shared/numbers';

export interface Range {
  min?: number;
  max?: number;
}

export const clamp = (value: number, { min = -Infinity, max = Infinity }: Range): number =>
  Math.min(max, Math.max(min, value));

/** Short enough for a narrow field. It is only ever shown, never read back. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size < 1e-6) return '0';
  if (size < 1e-3) return String(toDigits(value, 1));
  if (size >= 1e9) return value.toExponential(2);
  return String(Number(value.toFixed(size < 10 ? 3 : size < 100 ? 2 : size < 10_000 ? 1 : 0)));
}

/** Rounds to the power of ten at or below `step`, so that a drag leaves a tidy number. */
export function tidy(value: number, step: number): number {
  const grain = 10 ** Math.floor(Math.log10(step));
  return toDigits(Math.round(value / grain) * grain, 12) + 0;
}

export interface Modifiers {
  shiftKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
}

/** Follows a drag. Keys may be pressed half way without making the value jump. */
export function scrubber(start: number, step: number, range: Range): (pixels: number, keys: Modifiers) => number {
  let exact = Number.isFinite(start) ? start : 0;
  return (pixels, { shiftKey, ctrlKey, metaKey }) => {
    const rate = shiftKey ? step / 10 : step;
    exact = clamp(exact + pixels * rate, range);
    return clamp(tidy(exact, ctrlKey || metaKey ? rate * 30 : rate), range);
  };
}
