import { toDigits } from '../numbers';
import type { NumberArray } from './markup';

export const spellNumber = (value: number): string => String(value).replace('Infinity', 'INF');

export const spellNumbers = (numbers: NumberArray): string =>
  Array.from(numbers, numbers instanceof Float32Array ? spellSingle : spellNumber).join(' ');

/** The fewest digits that read back as the same 32-bit number. */
function spellSingle(value: number): string {
  for (let digits = 6; digits < 9; digits++) {
    const short = toDigits(value, digits);
    if (Math.fround(short) === value) return spellNumber(short);
  }
  return spellNumber(toDigits(value, 9));
}
