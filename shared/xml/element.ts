import { EQUALS, GREATER, SLASH, SPACE, spanOf, type Span } from './bytes';
import type { XmlDocument } from './document';
import type { Key } from './key';
import type { NumberArray } from './markup';
import { spellNumbers } from './spell-numbers';
import { decodeAttribute, decodeText } from './text';

/** The parts of an element that edits have replaced. */
interface Patch {
  lead?: Uint8Array;
  startTag?: Uint8Array;
  /** Those of `startTag`, as a table of their own. */
  attributes?: readonly string[];
  tail?: Uint8Array;
  numbers?: NumberArray;
}

/** What the elements that were read together share. Each small object less is felt in a scene of many nodes. */
export interface Parsed {
  document: XmlDocument;
  source: Uint8Array;
  /** For each element, its attributes' names and values in turn, and then an empty name. */
  attributes: string[];
}

export const NO_CHILDREN: readonly XmlElement[] = [];

/**
 * An element, as offsets into the bytes that it was read from:
 *
 *     leadStart  start     contentStart        tailStart  contentEnd  end
 *     |lead      |<name a> |children and leads |tail      |</name>    |
 *
 * The lead is all that stands between it and what comes before; the tail of a leaf is its text.
 * Only primitives change an element.
 */
export class XmlElement {
  key: Key = -1;
  children = NO_CHILDREN;
  tailStart: number;
  contentEnd: number;
  end: number;
  /** Present once anything in or under the element has been edited. */
  patch: Patch | undefined = undefined;

  constructor(
    private readonly parsed: Parsed,
    /** Undefined for the root, and once removed. */
    public parent: XmlElement | undefined,
    /** Without a namespace prefix. */
    readonly name: string,
    readonly leadStart: number,
    readonly start: number,
    readonly contentStart: number,
    private readonly firstAttribute: number,
  ) {
    this.tailStart = this.contentEnd = this.end = contentStart;
  }

  get document(): XmlDocument {
    return this.parsed.document;
  }

  get source(): Uint8Array {
    return this.parsed.source;
  }

  get lead(): Span {
    return this.part(this.patch?.lead, this.leadStart, this.start);
  }

  get startTag(): Span {
    return this.part(this.patch?.startTag, this.start, this.contentStart);
  }

  get tail(): Span {
    return this.part(this.patch?.tail, this.tailStart, this.contentEnd);
  }

  /** Spelt `<a/>`. It is written as `<a>` for as long as it has content. */
  get isEmptyTag(): boolean {
    const { source, end } = this.startTag;
    return source[end - 2] === SLASH;
  }

  /** The name as written, with its prefix. */
  get qualifiedName(): string {
    let end = this.start + 1;
    while (!endsName(this.source[end])) end++;
    return decodeAttribute(this.source, this.start + 1, end, this.document);
  }

  /** Not for bulk data: see `numbers.ts`. */
  get text(): string {
    return this.patch?.numbers ? spellNumbers(this.patch.numbers) : decodeText(this.tail, this.document).trim();
  }

  attribute(name: string): string | undefined {
    const table = this.patch?.attributes ?? this.parsed.attributes;
    for (let at = table === this.parsed.attributes ? this.firstAttribute : 0; table[at] !== ''; at += 2) {
      if (table[at] === name) return table[at + 1];
    }
    return undefined;
  }

  get attributes(): Map<string, string> {
    const table = this.patch?.attributes ?? this.parsed.attributes;
    const attributes = new Map<string, string>();
    for (let at = table === this.parsed.attributes ? this.firstAttribute : 0; table[at] !== ''; at += 2) {
      if (!attributes.has(table[at])) attributes.set(table[at], table[at + 1]);
    }
    return attributes;
  }

  get id(): string | undefined {
    return this.attribute('id');
  }

  /** The first child of that name; with `inner`, that child's first of that name. */
  child(name: string, inner?: string): XmlElement | undefined {
    const { children } = this;
    for (let at = 0; at < children.length; at++) {
      if (children[at].name === name) return inner ? children[at].child(inner) : children[at];
    }
    return undefined;
  }

  all(name: string): XmlElement[] {
    return this.children.filter((child) => child.name === name);
  }

  /** The element and all below it, in document order. */
  subtree(): XmlElement[] {
    const all: XmlElement[] = [];
    const visit = (element: XmlElement) => {
      all.push(element);
      for (const child of element.children) visit(child);
    };
    visit(this);
    return all;
  }

  /** The element and all above it, nearest first. */
  lineage(): XmlElement[] {
    const all: XmlElement[] = [this];
    for (let above = this.parent; above; above = above.parent) all.push(above);
    return all;
  }

  closest(name: string): XmlElement | undefined {
    return this.name === name ? this : this.parent?.closest(name);
  }

  private part(patched: Uint8Array | undefined, start: number, end: number): Span {
    return patched ? spanOf(patched) : { source: this.source, start, end };
  }
}

export const endsName = (byte: number): boolean =>
  !(byte > SPACE) || byte === SLASH || byte === GREATER || byte === EQUALS;
