import { clamp } from './numbers';

/** Colours are three or four numbers from 0 to 1, as COLLADA writes them. */
const byteOf = (value: number) => Math.round(clamp(value || 0, { min: 0, max: 1 }) * 255);

export function hexOf(color: readonly number[]): string {
  const pairs = [0, 1, 2].map((at) => byteOf(color[at]).toString(16).padStart(2, '0'));
  return `#${pairs.join('').toUpperCase()}`;
}

/** Reads RGB, RRGGBB or RRGGBBAA. A channel whose byte does not change keeps its exact value. */
export function withHex(color: readonly number[], text: string): number[] | undefined {
  const digits = /^#?([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(text.trim())?.[1];
  if (!digits) return undefined;
  const full = digits.length === 3 ? digits.replace(/./g, '$&$&') : digits;
  return color.map((value, at) => {
    const byte = parseInt(full.slice(2 * at, 2 * at + 2), 16);
    return Number.isNaN(byte) || byte === byteOf(value) ? value : Number((byte / 255).toFixed(4));
  });
}
