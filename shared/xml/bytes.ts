export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
export const AMPERSAND = 0x26;
export const SLASH = 0x2f;
export const LESS = 0x3c;
export const EQUALS = 0x3d;
export const GREATER = 0x3e;

export const NO_BYTES: Uint8Array = new Uint8Array(0);

/** A stretch of bytes that is not copied. */
export interface Span {
  source: Uint8Array;
  start: number;
  end: number;
}

export const spanOf = (source: Uint8Array): Span => ({ source, start: 0, end: source.length });

export const bytesOf = ({ source, start, end }: Span): Uint8Array => source.subarray(start, end);

const views = new WeakMap<Uint8Array, DataView>();

/** For reading four bytes at once. A view costs more to make than a short text does to read, so it is kept. */
export function viewOf(bytes: Uint8Array): DataView {
  let view = views.get(bytes);
  if (!view) views.set(bytes, (view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)));
  return view;
}

export const isQuote = (byte: number): boolean => byte === 0x22 || byte === 0x27;

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** One character for each byte, so that any encoding passes through string functions unharmed. */
export function toBinary(bytes: Uint8Array, start = 0, end = bytes.length): string {
  let text = '';
  for (let at = start; at < end; at += 8192) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, Math.min(end, at + 8192)));
  }
  return text;
}

export function fromBinary(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function concat(parts: readonly Uint8Array[]): Uint8Array {
  const filled = parts.filter((part) => part.length);
  if (filled.length === 1) return filled[0];
  const whole = new Uint8Array(filled.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of filled) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  let at = 0;
  if (a.length > 256) {
    const [left, right] = [a, b].map(({ buffer, byteOffset, length }) => new DataView(buffer, byteOffset, length));
    while (at + 4 <= a.length && left.getInt32(at, true) === right.getInt32(at, true)) at += 4;
  }
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length;
}

export function hasAt(bytes: Uint8Array, at: number, ascii: string): boolean {
  for (let index = 0; index < ascii.length; index++) if (bytes[at + index] !== ascii.charCodeAt(index)) return false;
  return true;
}

/** Where the text next stands, or -1. */
export function find(bytes: Uint8Array, ascii: string, from: number): number {
  let at = bytes.indexOf(ascii.charCodeAt(0), from);
  while (at >= 0 && !hasAt(bytes, at, ascii)) at = bytes.indexOf(ascii.charCodeAt(0), at + 1);
  return at;
}

/** The line, from 1, of an offset. It reads all that comes before, so it suits errors. */
export function lineAt(bytes: Uint8Array, offset: number): number {
  return 1 + countByte(bytes.subarray(0, offset), bytes.includes(LINE_FEED) ? LINE_FEED : RETURN);
}

export function countByte(bytes: Uint8Array, byte: number): number {
  let count = 0;
  for (let at = bytes.indexOf(byte); at >= 0; at = bytes.indexOf(byte, at + 1)) count++;
  return count;
}
