import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { EQUALS, find, GREATER, hasAt, isQuote, LESS, lineAt, SLASH, SPACE, viewOf } from './bytes';
import { doctypeEnd, readEntities } from './doctype';
import type { XmlDocument } from './document';
import { endsName, XmlElement, type Parsed } from './element';
import { byteOrderMarkLength } from './encoding';
import { decodeAttribute, DELIMITERS } from './text';

const BANG = 0x21;
const QUESTION = 0x3f;
const HASH = 0x23;
const COLON = 0x3a;

/** The root of a file. The prolog becomes its lead. */
export function parseFile(document: XmlDocument, source: Uint8Array): XmlElement[] {
  const parser = new Parser(document, source);
  return parser.element(parser.prolog());
}

/** One element, after text and comments that become its lead. */
export function parseFragment(document: XmlDocument, source: Uint8Array): XmlElement[] {
  const parser = new Parser(document, source);
  return parser.element(parser.nextTag(0));
}

export function parseAttributes(document: XmlDocument, startTag: Uint8Array): readonly string[] {
  const parser = new Parser(document, startTag);
  parser.startTag(undefined, 0, 0);
  return [...parser.attributes.slice(1), ''];
}

const IN_NAME = new Uint8Array(256).map((_, byte) => Number(!endsName(byte) && byte !== LESS && !isQuote(byte)));
const isInName = (byte: number) => IN_NAME[byte] === 1;

const SLOTS = 1 << 12;
/** Recent names, by a hash of their bytes. */
const names = new Array<string>(SLOTS).fill('');

function slotOf(source: Uint8Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + source[at]) | 0;
  return hash & (SLOTS - 1);
}

/** Whether one of the four bytes is "<". Only a byte of zero gains its top bit when one is taken from it. */
function holdsLess(word: number): boolean {
  const others = word ^ (LESS * 0x01010101);
  return ((others - 0x01010101) & ~others & 0x80808080) !== 0;
}

/**
 * Finds the tags and skips the text between them. It is strict about structure, and lets through what
 * exporters write and only one reading fits: bare ampersands, `<` in a value, no space between attributes.
 */
class Parser {
  private readonly elements: XmlElement[] = [];
  /** It starts with the end of a list, which serves all elements that have no attributes. */
  readonly attributes = [''];
  private readonly parsed: Parsed;
  private readonly links = new Map<number, string>();
  /** Absent for a short fragment, which is read in less time than a view takes to make. */
  private readonly words?: DataView;

  constructor(
    private readonly document: XmlDocument,
    private readonly source: Uint8Array,
  ) {
    this.parsed = { document, source, attributes: this.attributes };
    if (source.length > 4096) this.words = viewOf(source);
  }

  /** Where the root element starts. */
  prolog(): number {
    const { source, document } = this;
    for (let at = byteOrderMarkLength(source); ;) {
      while (source[at] <= SPACE && source[at] > 0) at++;
      if (at >= source.length) this.fail(at ? 'The file holds no XML element.' : 'The file is empty.', at);
      if (source[at] !== LESS) this.fail('This is not an XML file.', at);
      if (source[at + 1] !== BANG && source[at + 1] !== QUESTION) return at;
      if (hasAt(source, at, '<!DOCTYPE')) {
        const end = doctypeEnd(source, at);
        if (end < 0) this.fail('The DOCTYPE that starts here is never closed.', at);
        document.entities = readEntities(source, at, end, document.encoding);
        at = end;
      } else at = this.skipMarkup(at);
    }
  }

  /** The element at `start` and all below it, in document order. */
  element(start: number): XmlElement[] {
    const { source } = this;
    let open: XmlElement | undefined;
    // Children wait here until their parent closes, and then get an array of just their number.
    const waiting: XmlElement[] = [];
    const firstChildren: number[] = [];
    let count = 0;
    let done = 0;
    for (let at = start; ; at = this.nextTag(done)) {
      if (at < 0) this.cutShort(open);
      if (source[at + 1] === SLASH) {
        if (!open) this.fail('This closing tag closes nothing.', at);
        done = this.endTag(open, done, at);
        const first = firstChildren.pop() ?? 0;
        if (count > first) open.children = waiting.slice(first, count);
        count = first;
        open = open.parent;
      } else {
        const element = this.startTag(open, done, at);
        waiting[count++] = element;
        done = element.contentStart;
        if (source[done - 2] !== SLASH) {
          open = element;
          if (firstChildren.push(count) > LIMITS.nesting)
            this.fail(`Elements are nested more than ${LIMITS.nesting} deep.`, at);
        }
      }
      if (!open) return this.elements;
    }
  }

  nextTag(from: number): number {
    const { source, words } = this;
    for (let at = from; ; at = this.skipMarkup(at)) {
      // A call into the host's search pays off only in bulk text.
      const near = Math.min(source.length - 3, at + 512);
      if (words) while (at < near && !holdsLess(words.getInt32(at, true))) at += 4;
      while (at < near && source[at] !== LESS) at++;
      if (at >= near) at = source.indexOf(LESS, at);
      if (at < 0 || (source[at + 1] !== BANG && source[at + 1] !== QUESTION)) return at;
    }
  }

  private skipMarkup(at: number): number {
    const kind = DELIMITERS.find(([open]) => hasAt(this.source, at, open));
    if (!kind) this.fail('"<!" starts neither a comment nor a CDATA section.', at);
    const [open, close, what] = kind;
    const end = find(this.source, close, at + open.length);
    if (end < 0) this.fail(`The ${what} that starts here is never closed.`, at);
    return end + close.length;
  }

  startTag(parent: XmlElement | undefined, leadStart: number, start: number): XmlElement {
    const { source, attributes } = this;
    let at = start + 1;
    let local = at;
    for (; isInName(source[at]); at++) if (source[at] === COLON) local = at + 1;
    if (at === local || !endsName(source[at])) this.malformed(parent, at);
    const name = this.name(local, at);
    const first = attributes.length;
    for (;;) {
      while (source[at] <= SPACE) at++;
      if (source[at] === SLASH && source[at + 1] === GREATER) at++;
      if (source[at] === GREATER) break;
      const attribute = at;
      while (isInName(source[at])) at++;
      attributes.push(this.name(attribute, at));
      while (source[at] <= SPACE) at++;
      if (at === attribute || source[at++] !== EQUALS) this.malformed(parent, at);
      while (source[at] <= SPACE) at++;
      const quote = source[at];
      if (!isQuote(quote)) this.malformed(parent, at);
      const value = ++at;
      while (at < source.length && source[at] !== quote) at++;
      if (at >= source.length) this.cutShort(parent);
      attributes.push(
        source[value] === HASH ? this.link(value, at) : decodeAttribute(source, value, at, this.document),
      );
      at++;
    }
    const hasAttributes = attributes.length > first;
    if (hasAttributes) attributes.push('');
    const element = new XmlElement(this.parsed, parent, name, leadStart, start, at + 1, hasAttributes ? first : 0);
    if (this.elements.push(element) > LIMITS.elements) this.fail(`There are over ${LIMITS.elements} elements.`, start);
    return element;
  }

  private endTag(element: XmlElement, tailStart: number, start: number): number {
    const { source } = this;
    let at = start + 2;
    let opened = element.start + 1;
    while (!endsName(source[opened]) && source[at] === source[opened]) {
      at++;
      opened++;
    }
    while (source[at] <= SPACE) at++;
    if (at >= source.length) this.cutShort(element);
    if (!endsName(source[opened]) || source[at] !== GREATER) {
      this.fail(`This tag should close <${element.name}> of line ${lineAt(source, element.start)}.`, start);
    }
    element.tailStart = tailStart;
    element.contentEnd = start;
    return (element.end = at + 1);
  }

  /** The same string for the same bytes, so that comparing names is comparing pointers. */
  private name(start: number, end: number): string {
    const slot = slotOf(this.source, start, end);
    const known = names[slot];
    if (known.length === end - start && hasAt(this.source, start, known)) return known;
    [names[slot]] = Object.keys({ [decodeAttribute(this.source, start, end, this.document)]: true });
    return names[slot];
  }

  /** Links repeat, and sharing them spares memory. */
  private link(start: number, end: number): string {
    const slot = slotOf(this.source, start, end);
    const known = this.links.get(slot);
    if (known?.length === end - start && hasAt(this.source, start, known)) return known;
    const link = decodeAttribute(this.source, start, end, this.document);
    if (link.length === end - start) this.links.set(slot, link);
    return link;
  }

  private malformed(parent: XmlElement | undefined, at: number): never {
    if (at >= this.source.length) this.cutShort(parent);
    this.fail('This tag is malformed: it should read <name attribute="value">.', at);
  }

  private cutShort(open: XmlElement | undefined): never {
    const inside = open ? `<${open.name}> of line ${lineAt(this.source, open.start)}` : 'its first tag';
    this.fail(`The file is cut short: it ends inside ${inside}.`, this.source.length);
  }

  private fail(reason: string, at: number): never {
    throw new InputError(reason, lineAt(this.source, at));
  }
}
