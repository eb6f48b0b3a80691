import { SPACE } from './bytes';

// The inner loops of reading a file. They keep to 32-bit integers and avoid branches that cannot be predicted.

/**
 * Reads plain numbers into `out`, from `progress.filled` on. The byte at `end` must be "<".
 * Returns where it stopped: at or past the end, at an odd token, or where `out` was full.
 */
export type Scan<Out> = (source: Uint8Array, start: number, end: number, out: Out) => number;

export const progress = { filled: 0 };

const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_E = 0x65;
/** Below this, one more digit fits into 32 bits. */
const ROOM = 2e8;

export const scanFloats: Scan<Float32Array | Float64Array> = (source, start, end, out) => {
  // While the digits are exact, one division rounds correctly. A 32-bit number does not notice the error beyond that.
  const largest = out instanceof Float32Array ? 1e40 : 2 ** 53 - 1;
  const room = out.length;
  let count = progress.filled;
  let at = start;
  while (at < end) {
    const token = at;
    let byte = source[at++];
    if (byte <= SPACE) continue;
    const minus = Number(byte === MINUS);
    at += minus;
    byte = source[at - 1];
    let short = 0;
    for (; (byte - ZERO) >>> 0 < 10 && short < ROOM; byte = source[at++])
      short = (Math.imul(short, 10) + byte - ZERO) | 0;
    let digits = at - token - minus - 1;
    let mantissa = short;
    let places = 0;
    if (byte === POINT) {
      const point = at;
      byte = source[at++];
      for (; (byte - ZERO) >>> 0 < 10 && short < ROOM; byte = source[at++])
        short = (Math.imul(short, 10) + byte - ZERO) | 0;
      mantissa = short;
      for (; (byte - ZERO) >>> 0 < 10; byte = source[at++]) mantissa = mantissa * 10 + (byte - ZERO);
      places = at - point - 1;
      digits += places;
    }
    if ((byte | SPACE) === LOWER_E) {
      const sign = source[at];
      if (sign === MINUS || sign === PLUS) at++;
      const first = at + 1;
      let power = 0;
      for (byte = source[at++]; (byte - ZERO) >>> 0 < 10 && power < 999; byte = source[at++])
        power = power * 10 + byte - ZERO;
      places += sign === MINUS ? power : -power;
      if (at === first) digits = 0;
    }
    if (
      (byte > SPACE && at <= end) ||
      digits < 1 ||
      mantissa > largest ||
      places > 22 ||
      places < -22 ||
      count === room
    ) {
      at = token;
      break;
    }
    out[count++] = (1 - 2 * minus) * (places >= 0 ? mantissa / POWERS[places] : mantissa * POWERS[-places]);
  }
  progress.filled = count;
  return at;
};

export const scanIntegers: Scan<Int32Array> = (source, start, end, out) => {
  const room = out.length;
  let count = progress.filled;
  let at = start;
  while (at < end) {
    const token = at;
    let byte = source[at++];
    if (byte <= SPACE) continue;
    let value = 0;
    for (; (byte - ZERO) >>> 0 < 10; byte = source[at++]) value = (Math.imul(value, 10) + byte - ZERO) | 0;
    if ((byte > SPACE && at <= end) || at - token > 10 || count === room) {
      at = token;
      break;
    }
    out[count++] = value;
  }
  progress.filled = count;
  return at;
};
