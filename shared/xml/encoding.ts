import { InputError } from '../errors';
import { concat, fromBinary, hasAt, toBinary, utf8 } from './bytes';

/** How a file spells its characters. In memory, markup is always ASCII bytes. */
export interface Encoding {
  name: string;
  /** From the file's bytes to those in memory, and back. Only UTF-16 changes. */
  read(file: Uint8Array): Uint8Array;
  write(pieces: Uint8Array[]): Uint8Array[];
  decode(bytes: Uint8Array): string;
  encode(text: string): Uint8Array;
}

const same = <Value>(value: Value) => value;
const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export const UTF8: Encoding = {
  name: 'UTF-8',
  read: same,
  write: same,
  encode: utf8,
  decode(bytes) {
    try {
      return strictUtf8.decode(bytes);
    } catch {
      // Old Windows exporters declare UTF-8 and write their code page.
      return new TextDecoder('windows-1252').decode(bytes);
    }
  },
};

export function detectEncoding(file: Uint8Array): Encoding {
  const start = toBinary(file, 0, Math.min(file.length, 200));
  if (/^(\xff\xfe\0\0|\0\0\xfe\xff|<\0\0\0|\0\0\0<)/.test(start)) {
    throw new InputError('The file is in UTF-32. Save it as UTF-8 or UTF-16.');
  }
  if (/^(\xff\xfe|[<\s]\0)/.test(start)) return utf16(true);
  if (/^(\xfe\xff|\0[<\s])/.test(start)) return utf16(false);
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)/.exec(start)?.[1];
  // A declaration that can be read here is not in UTF-16, whatever it says.
  return !declared || /^utf/i.test(declared) ? UTF8 : codePage(declared);
}

function codePage(name: string): Encoding {
  const unwritable = /^(iso-?8859-1|latin-?1|(windows-|cp)1252)$/i.test(name)
    ? /[^\0-\x7f\xa0-\xff]/gu
    : /[^\0-\x7f]/gu;
  let decoder: InstanceType<typeof TextDecoder>;
  try {
    decoder = new TextDecoder(name);
  } catch {
    throw new InputError(`The encoding "${name}" is unknown. Save the file as UTF-8.`, 1);
  }
  return {
    name,
    read: same,
    write: same,
    decode: (bytes) => decoder.decode(bytes),
    encode: (text) => fromBinary(text.replace(unwritable, (character) => `&#${character.codePointAt(0)};`)),
  };
}

const CHUNK = 1 << 24;

function utf16(littleEndian: boolean): Encoding {
  const name = littleEndian ? 'UTF-16LE' : 'UTF-16BE';
  function transcode(pieces: Uint8Array[], from: string, encode: (text: string) => Uint8Array): Uint8Array[] {
    const decoder = new TextDecoder(from, { fatal: true, ignoreBOM: true });
    const chunks = [];
    for (const piece of pieces) {
      for (let at = 0; at < piece.length; at += CHUNK) {
        chunks.push(encode(decoder.decode(piece.subarray(at, at + CHUNK), { stream: true })));
      }
    }
    return [...chunks, encode(decoder.decode())];
  }
  function encode(text: string): Uint8Array {
    const view = new DataView(new ArrayBuffer(2 * text.length));
    for (let at = 0; at < text.length; at++) view.setUint16(2 * at, text.charCodeAt(at), littleEndian);
    return new Uint8Array(view.buffer);
  }
  return {
    ...UTF8,
    name,
    write: (pieces) => transcode(pieces, 'utf-8', encode),
    read(file) {
      try {
        return concat(transcode([file], name, utf8));
      } catch {
        throw new InputError(`The file starts as ${name}, but is cut short or damaged.`);
      }
    },
  };
}

export const byteOrderMarkLength = (bytes: Uint8Array): number => (hasAt(bytes, 0, '\xef\xbb\xbf') ? 3 : 0);
