import { AMPERSAND, concat, find, hasAt, LESS, SPACE, toBinary, utf8, type Span } from './bytes';
import type { Encoding } from './encoding';

/** What it takes to turn a document's bytes into characters. */
export interface Spelling {
  encoding: Encoding;
  /** The entities that its DOCTYPE declares, fully expanded. */
  entities: ReadonlyMap<string, string>;
}

const PREDEFINED = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));
const REFERENCE = /&(#x[\da-f]+|#\d+|[\w.:-]+);/gi;

/** An unknown entity or a bare ampersand stays as it is: exporters write both. */
export function expandReferences(text: string, lookUp: (entity: string) => string | undefined): string {
  return text.replace(REFERENCE, (reference, name: string) => {
    if (name[0] !== '#') return PREDEFINED.get(name) ?? lookUp(name) ?? reference;
    const code = Number(`0${name.slice(1)}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : reference;
  });
}

const codes: number[][] = [];

/** Most names and values are short and plain, and this is several times faster than a decoder. */
function plainAscii(source: Uint8Array, start: number, end: number): string | undefined {
  if (end - start > 64) return undefined;
  const scratch = (codes[end - start] ??= new Array<number>(end - start).fill(0));
  for (let at = start; at < end; at++) {
    const byte = source[at];
    if (byte < SPACE || byte > 0x7e || byte === AMPERSAND || byte === LESS) return undefined;
    scratch[at - start] = byte;
  }
  return String.fromCharCode(...scratch);
}

export function decodeAttribute(source: Uint8Array, start: number, end: number, spelling: Spelling): string {
  return (
    plainAscii(source, start, end) ??
    expandReferences(spelling.encoding.decode(source.subarray(start, end)).replace(/\r\n|[\t\n\r]/g, ' '), (name) =>
      spelling.entities.get(name),
    )
  );
}

export function decodeText(span: Span, { encoding, entities }: Spelling): string {
  const plain = plainAscii(span.source, span.start, span.end);
  if (plain !== undefined) return plain;
  const texts = characterData(span).map(({ bytes, literal }) => {
    const text = encoding.decode(bytes).replace(/\r\n?/g, '\n');
    return literal ? text : expandReferences(text, (name) => entities.get(name));
  });
  return texts.join('');
}

/** The content without comments, CDATA marks and references. It stays bytes, so it may be of any size. */
export function plainBytes(span: Span, entities: Spelling['entities']): Uint8Array {
  const parts: Uint8Array[] = [];
  for (const { bytes, literal } of characterData(span)) {
    let done = 0;
    for (let at = literal ? -1 : bytes.indexOf(AMPERSAND); at >= 0; at = bytes.indexOf(AMPERSAND, at + 1)) {
      const reference = /^&[^&;]*;/.exec(toBinary(bytes, at, Math.min(bytes.length, at + 64)))?.[0];
      if (!reference) continue;
      parts.push(bytes.subarray(done, at), utf8(expandReferences(reference, (name) => entities.get(name))));
      done = at + reference.length;
    }
    parts.push(bytes.subarray(done));
  }
  return concat(parts);
}

/** The parser has checked that every comment, instruction and CDATA section in the span is closed. */
function characterData({ source, start, end }: Span): { bytes: Uint8Array; literal: boolean }[] {
  const content = source.subarray(start, end);
  const runs = [];
  let done = 0;
  for (let at = content.indexOf(LESS); at >= 0; at = content.indexOf(LESS, done)) {
    runs.push({ bytes: content.subarray(done, at), literal: false });
    const [open, close] = DELIMITERS.find(([opening]) => hasAt(content, at, opening)) ?? ['<', '>'];
    const closing = find(content, close, at + open.length);
    if (close === ']]>') runs.push({ bytes: content.subarray(at + open.length, closing), literal: true });
    done = closing < 0 ? content.length : closing + close.length;
  }
  return [...runs, { bytes: content.subarray(done), literal: false }];
}

/** What may stand between elements, besides text. */
export const DELIMITERS = [
  ['<!--', '-->', 'comment'],
  ['<![CDATA[', ']]>', 'CDATA section'],
  ['<?', '?>', 'processing instruction'],
] as const;

const ESCAPES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '"': '&quot;', "'": '&apos;' };
const escapeOne = (character: string) => ESCAPES[character] ?? `&#${character.charCodeAt(0)};`;

export const escapeText = (text: string): string => text.replace(/[<>&\r]/g, escapeOne);

export const escapeAttribute = (text: string, quote = '"'): string =>
  text.replace(quote === '"' ? /[<>&"\t\n\r]/g : /[<>&'\t\n\r]/g, escapeOne);

/** XML has no way to spell most control characters, nor half of a surrogate pair. */
export const isWritable = (text: string): boolean =>
  !/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u.test(text);
