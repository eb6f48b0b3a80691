import { bytesOf, concat } from './bytes';
import type { KeyTable } from './document';
import type { XmlElement } from './element';
import type { Key } from './key';
import type { NumberArray } from './markup';
import { parseAttributes, parseFragment } from './parse';
import { elementBytes } from './write';

/**
 * Every change is made of these. They carry bytes, not values, which makes each inverse exact.
 * Build them with `compose.ts`, and apply each before building the next.
 */
export type Primitive =
  | { op: 'setAttribute'; element: Key; startTag: Uint8Array }
  | { op: 'setText'; element: Key; text: Uint8Array; numbers?: NumberArray }
  | Insert
  /** The first `stays` bytes of its lead, such as a comment, stay in the file. */
  | { op: 'remove'; element: Key; stays: number }
  /** A whole file or archive member: null removes it, and undefined leaves it as it is on disk. */
  | { op: 'putFile'; path: string; bytes: Uint8Array | null | undefined };

export interface Insert {
  op: 'insert';
  parent: Key;
  index: number;
  /** How much of the text that now stands at this place stays in front of the new element. */
  stays: number;
  /** Indentation, then one element. */
  bytes: Uint8Array;
  /** For an element that comes back or moves: the keys of its subtree. */
  keys?: Key[];
  /** The `<a/>` tags that `bytes` spells as `<a>` because they have gained content, by their place in the subtree. */
  emptyTags?: [number, Uint8Array][];
}

/** What primitives act on. */
export interface Subject {
  keys: KeyTable;
  /** Files to write or remove at the next save. */
  files: Map<string, Uint8Array | null>;
  /** Hears of each primitive just before it is applied. */
  watcher?(primitive: Primitive): void;
}

/** What a run of primitives did, for those who keep something derived from the documents. */
export class Changes {
  /** Elements whose attributes, text or list of children changed. */
  readonly changed = new Set<XmlElement>();
  readonly added = new Set<XmlElement>();
  readonly removed = new Set<XmlElement>();
  /** Ids that came or went. */
  readonly ids = new Set<string>();
}

/** Applies the primitive and returns its inverse. */
export function apply(subject: Subject, primitive: Primitive, changes = new Changes()): Primitive {
  subject.watcher?.(primitive);
  if (primitive.op === 'putFile') {
    const before = subject.files.get(primitive.path);
    if (primitive.bytes === undefined) subject.files.delete(primitive.path);
    else subject.files.set(primitive.path, primitive.bytes);
    return { ...primitive, bytes: before };
  }
  const element = subject.keys.find(primitive.op === 'insert' ? primitive.parent : primitive.element);
  if (!element) throw new Error(`A primitive (${primitive.op}) names an element that does not exist.`);
  element.document.revision++;
  if (primitive.op === 'insert') return insert(element, primitive, changes);
  if (primitive.op === 'remove') return remove(element, primitive.stays, changes);
  changes.changed.add(element);
  if (primitive.op === 'setAttribute') return replaceStartTag(element, primitive.startTag, changes);
  const inverse = { ...primitive, text: bytesOf(element.tail), numbers: element.patch?.numbers };
  Object.assign(patchOf(element), { tail: primitive.text, numbers: primitive.numbers });
  return inverse;
}

/** Marks the element and all above it as no longer one stretch of their source. */
function patchOf(element: XmlElement) {
  for (let above = element.parent; above && !above.patch; above = above.parent) above.patch = {};
  return (element.patch ??= {});
}

function replaceStartTag(element: XmlElement, startTag: Uint8Array, changes: Changes): Primitive {
  const inverse: Primitive = { op: 'setAttribute', element: element.key, startTag: bytesOf(element.startTag) };
  const { document, id } = element;
  document.forgetId(element);
  Object.assign(patchOf(element), { startTag, attributes: parseAttributes(document, startTag) });
  document.indexId(element);
  if (id !== element.id) for (const each of [id, element.id]) if (each !== undefined) changes.ids.add(each);
  return inverse;
}

/** During `inBulk`, the elements whose lists of children it has made. */
let copied: Set<XmlElement> | undefined;

/**
 * Whoever holds a list of children may go on reading it, so each insert or removal makes a new one, and thousands
 * take quadratic time. Among these primitives only the first does. What yields them must hold no list meanwhile.
 */
export function* inBulk<Result>(primitives: Iterable<Primitive, Result>): Generator<Primitive, Result, void> {
  const outer = copied;
  copied ??= new Set();
  try {
    return yield* primitives;
  } finally {
    copied = outer;
  }
}

function splice(parent: XmlElement, index: number, removed: number, ...added: XmlElement[]): void {
  if (copied?.has(parent)) (parent.children as XmlElement[]).splice(index, removed, ...added);
  else parent.children = parent.children.toSpliced(index, removed, ...added);
  copied?.add(parent);
}

/** The text in front of the parent's child at `index`, or after its last. */
export const gapAt = (parent: XmlElement, index: number): Uint8Array =>
  bytesOf(parent.children[index]?.lead ?? parent.tail);

function setGap(parent: XmlElement, index: number, gap: Uint8Array): void {
  if (index < parent.children.length) patchOf(parent.children[index]).lead = gap;
  else patchOf(parent).tail = gap;
}

function insert(
  parent: XmlElement,
  { index, stays, bytes, keys, emptyTags = [] }: Insert,
  changes: Changes,
): Primitive {
  const elements = parseFragment(parent.document, bytes);
  const [element] = elements;
  const gap = gapAt(parent, index);
  patchOf(parent);
  splice(parent, index, 0, element);
  element.parent = parent;
  if (stays) {
    setGap(parent, index, concat([gap.subarray(0, stays), bytesOf(element.lead)]));
    setGap(parent, index + 1, gap.subarray(stays));
  }
  for (const [at, tag] of emptyTags) patchOf(elements[at]).startTag = tag;
  parent.document.adopt(elements, keys);
  note(elements, changes.added, changes);
  changes.changed.add(parent);
  return { op: 'remove', element: element.key, stays };
}

function remove(element: XmlElement, stays: number, changes: Changes): Primitive {
  const { parent } = element;
  if (!parent) throw new Error('The root element cannot be removed.');
  const index = parent.children.indexOf(element);
  const lead = bytesOf(element.lead);
  const elements = element.subtree();
  const bytes = concat([lead.subarray(stays), elementBytes(element)]);
  patchOf(parent);
  splice(parent, index, 1);
  element.parent = undefined;
  if (stays) setGap(parent, index, concat([lead.subarray(0, stays), gapAt(parent, index)]));
  parent.document.release(elements);
  note(elements, changes.removed, changes);
  changes.changed.add(parent);
  const emptyTags = elements.flatMap((each, at): [number, Uint8Array][] =>
    each.patch && each.isEmptyTag ? [[at, bytesOf(each.startTag)]] : [],
  );
  return { op: 'insert', parent: parent.key, index, stays, bytes, keys: elements.map(({ key }) => key), emptyTags };
}

function note(elements: readonly XmlElement[], list: Set<XmlElement>, { ids }: Changes): void {
  for (const element of elements) {
    list.add(element);
    if (element.id !== undefined) ids.add(element.id);
  }
}
