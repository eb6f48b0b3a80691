import { SPACE } from './bytes';

// The inner loops of reading a file. They keep to 32-bit integers and avoid branches that cannot be predicted.
// A DataView gives four bytes at once, and `| 0` spares a check for overflow.

/**
 * Reads plain numbers into `out`, from `progress.filled` on. The byte at `end` must be "<".
 * Returns where it stopped: at or past the end, at an odd token, or where `out` was full.
 */
export type Scan<Out> = (text: DataView, start: number, end: number, out: Out) => number;

export const progress = { filled: 0 };

const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_E = 0x65;
/** Below this, one more digit fits into 32 bits. */
const ROOM = 2e8;

const ROOM_FOR_FOUR = ROOM / 1000;
const ZEROS = 0x30303030;

const isDigit = (byte: number) => (byte - ZERO) >>> 0 < 10;

const withDigit = (value: number, byte: number) => (Math.imul(value, 10) + byte - ZERO) | 0;

/** Whether all four bytes of the word are digits. */
const areDigits = (word: number) => !(((word ^ ZEROS) | ((word ^ ZEROS) + 0x06060606)) & 0xf0f0f0f0);

/** Each product adds up neighbours: first digits to pairs, then the two pairs. */
function valueOfFour(word: number): number {
  const pairs = (Math.imul(word ^ ZEROS, 10 * 0x100 + 1) >>> 8) & 0x00ff00ff;
  return Math.imul(pairs, 100 * 0x10000 + 1) >>> 16;
}

export const scanFloats: Scan<Float32Array | Float64Array> = (text, start, end, out) => {
  // While the digits are exact, one division rounds correctly. A 32-bit number does not notice the error beyond that.
  const largest = out instanceof Float32Array ? 1e40 : 2 ** 53 - 1;
  const room = out.length;
  let count = progress.filled | 0;
  let token = start | 0;
  const lastWord = (end - 3) | 0;
  while (token < end) {
    let byte = text.getUint8(token);
    if (byte <= SPACE) {
      token++;
      continue;
    }
    const minus = +(byte === MINUS);
    let at = (token + minus) | 0;
    let short = 0;
    for (; isDigit((byte = text.getUint8(at))) && short < ROOM; at = (at + 1) | 0) short = withDigit(short, byte);
    let digits = (at - token - minus) | 0;
    let mantissa = short;
    let places = 0;
    if (byte === POINT) {
      const first = (at = (at + 1) | 0);
      const word = at < lastWord ? text.getInt32(at, true) : 0;
      if (areDigits(word) && short < ROOM_FOR_FOUR) {
        short = (Math.imul(short, 10000) + valueOfFour(word)) | 0;
        at = (at + 4) | 0;
      }
      for (; isDigit((byte = text.getUint8(at))) && short < ROOM; at = (at + 1) | 0) short = withDigit(short, byte);
      for (mantissa = short; isDigit(byte); byte = text.getUint8(++at)) mantissa = mantissa * 10 + (byte - ZERO);
      places = (at - first) | 0;
      digits = (digits + places) | 0;
    }
    if ((byte | SPACE) === LOWER_E) {
      const sign = text.getUint8(++at);
      if (sign === MINUS || sign === PLUS) at++;
      const first = at;
      let power = 0;
      for (; isDigit((byte = text.getUint8(at))) && power < 999; at++) power = withDigit(power, byte);
      places += sign === MINUS ? power : -power;
      if (at === first) break;
    }
    if ((byte > SPACE && at < end) || digits < 1 || mantissa > largest || places > 22 || places < -22 || count === room)
      break;
    out[count++] = (1 - 2 * minus) * (places >= 0 ? mantissa / POWERS[places] : mantissa * POWERS[-places]);
    token = (at + 1) | 0;
  }
  progress.filled = count;
  return token;
};

export const scanIntegers: Scan<Int32Array> = (text, start, end, out) => {
  const room = out.length;
  let count = progress.filled | 0;
  let token = start | 0;
  const lastWord = (end - 3) | 0;
  while (token < end) {
    let value = 0;
    let at = token;
    const word = at < lastWord ? text.getInt32(at, true) : 0;
    if (areDigits(word)) {
      value = valueOfFour(word);
      at = (at + 4) | 0;
    }
    let byte = text.getUint8(at);
    for (; isDigit(byte); byte = text.getUint8((at = (at + 1) | 0))) value = withDigit(value, byte);
    if ((byte > SPACE && at < end) || ((at - token) | 0) > 9) break;
    if (at > token) {
      if (count === room) break;
      out[count++] = value;
    }
    token = (at + 1) | 0;
  }
  progress.filled = count;
  return token;
};
