import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { AMPERSAND, find, GREATER, hasAt, isQuote, lineAt, toBinary } from './bytes';
import type { Encoding } from './encoding';
import { expandReferences } from './text';

const DECLARATION = /<!--[^]*?-->|<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)/g;

/** The end of the DOCTYPE that starts at `start`, or -1. */
export function doctypeEnd(source: Uint8Array, start: number): number {
  let depth = 0;
  for (let at = start; at < source.length; at++) {
    const byte = source[at];
    if (isQuote(byte)) at = source.indexOf(byte, at + 1);
    else if (hasAt(source, at, '<!--')) at = find(source, '-->', at);
    else if (byte === 0x5b) depth++;
    else if (byte === 0x5d) depth--;
    else if (byte === GREATER && depth <= 0) return at + 1;
    if (at < 0) break;
  }
  return -1;
}

/** The entities that the document uses. Nothing is fetched, and their total size is known before any is used. */
export function readEntities(source: Uint8Array, start: number, end: number, encoding: Encoding): Map<string, string> {
  const declared = new Map<string, string | undefined>();
  for (const [, name, double, single] of encoding.decode(source.subarray(start, end)).matchAll(DECLARATION)) {
    if (name && !declared.has(name)) declared.set(name, double ?? single);
  }
  const expanded = new Map<string, string>();
  let size = 0;
  let at = declared.size ? source.indexOf(AMPERSAND, end) : -1;
  const refuse = (reason: string) => new InputError(reason, lineAt(source, at));

  function expand(name: string, depth: number): string | undefined {
    if (!declared.has(name)) return undefined;
    const value = declared.get(name);
    if (value === undefined) throw refuse(`The entity &${name}; is kept in another file, which Daedal does not fetch.`);
    if (value.includes('<')) throw refuse(`The entity &${name}; holds elements, which could not be edited in place.`);
    if (depth > 32) throw refuse(`The entity &${name}; refers to itself.`);
    const text = expanded.get(name) ?? expandReferences(value, (inner) => expand(inner, depth + 1));
    expanded.set(name, text);
    size += text.length;
    if (size > LIMITS.entityCharacters) throw refuse('The entities expand to more text than Daedal allows.');
    return text;
  }

  for (; at >= 0; at = source.indexOf(AMPERSAND, at + 1)) {
    expand(/^&([^&;]*);/.exec(toBinary(source, at, Math.min(source.length, at + 64)))?.[1] ?? '', 0);
  }
  return expanded;
}
