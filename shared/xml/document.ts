import { InputError } from '../errors';
import { bytesOf, LINE_FEED, RETURN, spanOf, type Span } from './bytes';
import type { XmlElement } from './element';
import { detectEncoding, type Encoding } from './encoding';
import type { Key } from './key';
import { parseFile } from './parse';
import type { Spelling } from './text';
import { spansOf } from './write';

/** The elements of all the documents of a workspace, by key. */
export class KeyTable {
  private elements: (XmlElement | undefined)[] = [];

  /** No element has had this key, or a higher one. */
  get next(): Key {
    return this.elements.length;
  }

  find(key: Key): XmlElement | undefined {
    return this.elements[key];
  }

  add(element: XmlElement, key: Key = this.next): void {
    element.key = key;
    this.elements[key] = element;
  }

  /** Gives each the next key. A whole file's are copied at once, which spares growing the table step by step. */
  addAll(elements: readonly XmlElement[]): void {
    const first = this.next;
    if (elements.length > first) this.elements = this.elements.concat(elements);
    for (let index = 0; index < elements.length; index++) this.add(elements[index], first + index);
  }

  delete(key: Key): void {
    this.elements[key] = undefined;
  }
}

/** A file's bytes with a tree over them. Whatever no edit touches is written back as it was read. */
export class XmlDocument implements Spelling {
  readonly encoding: Encoding;
  readonly root: XmlElement;
  /** What follows the root element. */
  readonly epilog: Span;
  readonly newline: '\n' | '\r\n' | '\r';
  entities: Spelling['entities'] = new Map();
  /** Grows with every change. */
  revision = 0;
  private readonly asRead: readonly XmlElement[];
  private readonly ids = new Map<string, XmlElement>();
  private readonly repeatedIds = new Map<string, XmlElement[]>();

  constructor(
    readonly path: string,
    file: Uint8Array,
    readonly keys = new KeyTable(),
  ) {
    try {
      this.encoding = detectEncoding(file);
      const source = this.encoding.read(file);
      const elements = parseFile(this, source);
      this.asRead = elements;
      this.root = elements[0];
      this.epilog = { ...spanOf(source), start: this.root.end };
      this.newline = firstNewline(source.subarray(0, 1 << 20));
      this.adopt(elements);
    } catch (error) {
      throw error instanceof InputError ? error.in(path) : error;
    }
  }

  /** In document order. */
  get elements(): readonly XmlElement[] {
    return this.revision ? this.root.subtree() : this.asRead;
  }

  /** Every element with the id, oldest first: real files repeat ids. */
  withId(id: string): readonly XmlElement[] {
    const first = this.ids.get(id);
    return first ? (this.repeatedIds.get(id) ?? [first]) : [];
  }

  get repeated(): Iterable<readonly XmlElement[]> {
    return this.repeatedIds.values();
  }

  /** The file as it would be saved. Untouched stretches are views of the original bytes. */
  pieces(): Uint8Array[] {
    return this.encoding.write(this.spans().map(bytesOf));
  }

  spans(): Span[] {
    return [this.root.lead, ...spansOf(this.root), this.epilog];
  }

  adopt(elements: readonly XmlElement[], keys?: readonly Key[]): void {
    if (!keys) this.keys.addAll(elements);
    for (let index = 0; index < elements.length; index++) {
      if (keys) this.keys.add(elements[index], keys[index]);
      this.indexId(elements[index]);
    }
  }

  release(elements: readonly XmlElement[]): void {
    for (const element of elements) {
      this.keys.delete(element.key);
      this.forgetId(element);
    }
  }

  indexId(element: XmlElement): void {
    const { id } = element;
    if (id === undefined) return;
    const first = this.ids.get(id);
    if (!first) return void this.ids.set(id, element);
    const all = this.repeatedIds.get(id) ?? [first];
    // An undone removal comes back with its old key, and so to its old rank.
    all.splice(all.findLastIndex(({ key }) => key < element.key) + 1, 0, element);
    this.ids.set(id, all[0]);
    this.repeatedIds.set(id, all);
  }

  forgetId(element: XmlElement): void {
    const { id } = element;
    if (id === undefined) return;
    const left = this.withId(id).filter((other) => other !== element);
    if (left.length) this.ids.set(id, left[0]);
    else this.ids.delete(id);
    if (left.length > 1) this.repeatedIds.set(id, left);
    else this.repeatedIds.delete(id);
  }
}

function firstNewline(bytes: Uint8Array): XmlDocument['newline'] {
  const feed = bytes.indexOf(LINE_FEED);
  if (feed < 0) return bytes.includes(RETURN) ? '\r' : '\n';
  return bytes[feed - 1] === RETURN ? '\r\n' : '\n';
}
