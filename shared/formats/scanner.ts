import { InputError } from '../errors';
import { LINE_FEED, RETURN, SLASH, SPACE } from '../xml/bytes';
import { UTF8 } from '../xml/encoding';
import { parseNumber, type Flaw } from '../xml/numbers';
import type { Source } from './format';
import { narrowText } from './text';

const [HASH, MINUS, POINT, ZERO, BACKSLASH, LOWER_E] = [0x23, 0x2d, 0x2e, 0x30, 0x5c, 0x65];
const PLUS = 0x2b;
const POWERS = Float64Array.from({ length: 81 }, (_, i) => Number(`1e${i - 40}`));
const MAX_TEXT = 4096;

const FLAWS: Record<Flaw, string | undefined> = {
  'decimal-comma': 'has a decimal comma, and is read as if that were a point',
  'comma-separated': 'is set off by a comma',
  'not-finite': 'is not a finite number',
  'not-a-number': undefined,
};

/** Reads lines of words and numbers straight from bytes. `#` starts a comment; a last `\` joins two lines. */
export class Scanner {
  readonly bytes: Uint8Array;
  at = 0;
  line = 1;

  constructor(
    bytes: Uint8Array,
    private readonly onWarning: Source['warn'],
  ) {
    this.bytes = narrowText(bytes);
  }

  /** Whether the line has more on it. Moves to that. */
  more(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte > SPACE && (byte !== BACKSLASH || !this.joinsLines())) return byte !== HASH;
      if (byte === LINE_FEED || byte === RETURN) break;
    }
    return false;
  }

  /** Moves to the next word, on this line or a later one. False at the end of the file. */
  seek(): boolean {
    while (!this.more() && this.at < this.bytes.length) this.skipLine();
    return this.at < this.bytes.length;
  }

  skipLine(): void {
    this.at = this.lineEnd();
    if (this.bytes[this.at++] === RETURN && this.bytes[this.at] === LINE_FEED) this.at++;
    this.line++;
  }

  /** Passes the word at hand if it is `keyword`, in either case. */
  take(keyword: string): boolean {
    const { bytes, at } = this;
    for (let i = 0; i < keyword.length; i++) if ((bytes[at + i] | SPACE) !== keyword.charCodeAt(i)) return false;
    if (bytes[at + keyword.length] > SPACE) return false;
    this.at += keyword.length;
    return true;
  }

  /** Empty at the end of a line. */
  word(): string {
    if (!this.more()) return '';
    const start = this.at;
    this.skipWord();
    return this.text(start);
  }

  skipWord(): void {
    if (this.more()) while (this.bytes[this.at] > SPACE) this.at++;
  }

  /** The rest of the line, as a name or path that may hold spaces or `#`. */
  rest(): string {
    const start = this.at;
    this.at = this.lineEnd();
    return this.text(start).trim();
  }

  /** To about 15 digits, which is exact for whole numbers and more than 32-bit floats keep. */
  number(): number {
    if (!this.more()) throw this.error('A number is missing at the end of the line.');
    const { bytes } = this;
    let { at } = this;
    const negative = bytes[at] === MINUS;
    if (negative) at++;
    const first = at;
    let value = 0;
    let exponent = 0;
    while (bytes[at] >= ZERO && bytes[at] < ZERO + 10) value = value * 10 + (bytes[at++] - ZERO);
    let digits = at - first;
    if (bytes[at] === POINT) {
      for (at++; bytes[at] >= ZERO && bytes[at] < ZERO + 10; exponent--) value = value * 10 + (bytes[at++] - ZERO);
      digits -= exponent;
    }
    if (
      (bytes[at] | SPACE) === LOWER_E &&
      (bytes[at + 1] === MINUS || bytes[at + 1] === PLUS) &&
      bytes[at + 2] > SPACE
    ) {
      const sign = bytes[at + 1] === MINUS ? -1 : 1;
      let power = 0;
      for (at += 2; bytes[at] >= ZERO && bytes[at] < ZERO + 10;) power = power * 10 + (bytes[at++] - ZERO);
      exponent += sign * power;
    }
    if (bytes[at] > SPACE || digits === 0 || digits > 40 || Math.abs(exponent) > 40) return this.oddNumber();
    this.at = at;
    return (negative ? -value : value) / POWERS[40 - exponent];
  }

  /** One whole number of a group such as `1/2/3`, with the slash after it. Undefined where it is left out. */
  slashed(): number | undefined {
    const { bytes } = this;
    let { at } = this;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0 || bytes[at] === PLUS) at++;
    const first = at;
    let value = 0;
    while (bytes[at] >= ZERO && bytes[at] < ZERO + 10) value = value * 10 + (bytes[at++] - ZERO);
    const next = bytes[at];
    const endsWord = !(next > SPACE) || next === HASH || next === BACKSLASH;
    if (!endsWord && next !== SLASH) throw this.error(`${quoted(this.word())} is not an index.`);
    this.at = endsWord ? at : at + 1;
    return at === first ? undefined : sign * value;
  }

  warn(code: string, message: string): void {
    this.onWarning(code, message, this.line);
  }

  error(reason: string): InputError {
    return new InputError(reason, this.line);
  }

  private oddNumber(): number {
    const word = this.word();
    let flaw: Flaw | undefined;
    const value = parseNumber(word.replace(/\\$|(?<!\.)#.*/, '').replace('\u2212', '-'), (found) => (flaw = found));
    if (flaw === 'not-a-number' || (Number.isNaN(value) && flaw !== 'not-finite')) {
      throw this.error(`${quoted(word)} is not a number.`);
    }
    if (word.endsWith('\\')) this.at--;
    else if (/(?<!\.)#/.test(word)) this.at = this.lineEnd();
    if (flaw) this.warn(`number/${flaw}`, `${quoted(word)} ${FLAWS[flaw]}.`);
    return value;
  }

  /** At a backslash: if the line ends with it, moves to the last byte of that line's end. */
  private joinsLines(): boolean {
    const { bytes } = this;
    let at = this.at + 1;
    while (bytes[at] <= SPACE && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    if (bytes[at] > SPACE) return false;
    this.at = bytes[at] === RETURN && bytes[at + 1] === LINE_FEED ? at + 1 : at;
    this.line++;
    return true;
  }

  private lineEnd(): number {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    return at;
  }

  private text(start: number): string {
    return UTF8.decode(this.bytes.subarray(start, Math.min(this.at, start + MAX_TEXT)));
  }
}

/** A piece of a file, fit to stand in a message. */
export const quoted = (text: string): string =>
  `"${text.slice(0, 60).replace(/\p{C}/gu, '?')}${text.length > 60 ? '…' : ''}"`;
