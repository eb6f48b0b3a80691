import { DAEDAL } from '../ownership/tools';
import { bytesOf, concat, fromBinary, sameBytes, toBinary, type Span } from '../xml/bytes';
import type { XmlElement } from '../xml/element';
import { elementBytes } from '../xml/write';
import type { Conflicts } from './conflict';
import { elementsOf, mergeContent } from './content';
import { commentsIn } from './entries';
import { isIdentical, isTimestamp, sameText } from './equal';
import { setWords } from './groups';
import type { Hierarchy } from './hierarchy';
import { isUnit } from './unit-tree';
import { mergeStartTag } from './start-tag';
import { anyOf, changedSide, mapThree, mapTrio, otherThan, pickQuietly, type Side, type Trio } from './trio';
import type { Unit, Units } from './units';
import { propertyWords } from './words';

/** Puts the merged file together from the bytes of the three versions. */
export class Writer {
  private readonly pieces: Uint8Array[] = [];
  /** Binary text that is not yet among the pieces. */
  private pending = '';

  constructor(
    private readonly units: Units,
    private readonly hierarchy: Hierarchy,
    private readonly conflicts: Conflicts,
  ) {}

  /** In the spelling that documents have in memory. */
  write(): Uint8Array {
    const { documents } = this.units;
    this.margin(mapThree(documents, ({ root }) => root.lead));
    const root = this.units.of(documents.ours.root);
    this.element(root, root);
    this.margin(mapThree(documents, ({ epilog }) => epilog));
    return concat([...this.pieces, fromBinary(this.pending)]);
  }

  private copy(bytes: Uint8Array): void {
    this.pieces.push(fromBinary(this.pending), bytes);
    this.pending = '';
  }

  /** What stands before or after the root. */
  private margin(spans: Trio<Span>): void {
    const texts = mapTrio(spans, (span) => toBinary(bytesOf(span)));
    const side =
      changedSide(texts) ??
      (texts.theirs?.includes('<!DOCTYPE') && !texts.base?.includes('<!DOCTYPE') ? 'theirs' : 'ours');
    const { newline } = this.units.documents[side];
    this.pending +=
      texts[side] +
      lostComments(spans, side)
        .map((comment) => comment + newline)
        .join('');
  }

  private element(versions: Trio<XmlElement>, unit?: Unit): void {
    // A side that lacks an element which stays has no say in it.
    const fallback = versions.base ?? anyOf(versions);
    const trio = { base: versions.base, ours: versions.ours ?? fallback, theirs: versions.theirs ?? fallback };
    const forced = unit && this.hierarchy.forced.get(unit);
    const pinned = unit && this.hierarchy.pinned.get(unit);
    const holdsUnits = unit && Object.values(trio).some((element) => element?.children.some(isUnit));
    const whole = holdsUnits || pinned ? undefined : (forced ?? changedSide(trio, isIdentical) ?? bookkeeper(trio));
    if (whole) return this.copy(elementBytes(trio[whole]));
    const settle = (attribute?: string) => this.settleValue(trio, attribute);
    const tagOf = (side?: Side) => mergeStartTag(side ? { ours: trio[side] } : trio, settle);
    const merged = tagOf(forced);
    const isLeaf = Object.values(trio).every((element) => !element?.children.length);
    if (isLeaf && !unit) return this.tagged(trio, merged, this.text(trio));
    const { items, space, ...content } = mergeContent(trio, merged.name.replace(/.*:/, ''), {
      conflicts: this.conflicts,
      unitAt: (child) => (this.hierarchy.parentOf(this.units.of(child)) === unit ? this.units.of(child) : undefined),
      forced,
      pinned,
    });
    const opening = content.forced ? tagOf(content.forced) : merged;
    const filler = opening.name.endsWith('visual_scene') && items.every((item) => !item.unit) ? emptyNode(trio) : '';
    if (!items.length && !filler) return this.tagged(trio, opening, [fromBinary(space)]);
    this.pending += `${opening.tag}>`;
    const fillerAt = items.findLastIndex((item) => anyOf(item.entries).element?.name === 'asset') + 1;
    for (let at = 0; at <= items.length; at++) {
      if (at === fillerAt) this.pending += filler;
      const item = items[at];
      if (!item) break;
      this.pending += pickQuietly(mapTrio(item.entries, (entry) => entry.space)) + (anyOf(item.entries).note ?? '');
      if (anyOf(item.entries).element) this.element(item.unit ?? elementsOf(item), item.unit);
    }
    this.pending += space + endTag(trio, opening.name);
  }

  private tagged(trio: Trio<XmlElement>, { name, tag }: { name: string; tag: string }, text: Uint8Array[]): void {
    const closings = mapTrio(trio, ({ end, contentEnd }) => (end === contentEnd ? '/>' : '>'));
    if (pickQuietly(closings) === '/>' && text.every(({ length }) => !length)) return void (this.pending += `${tag}/>`);
    this.pending += `${tag}>`;
    for (const bytes of text) this.copy(bytes);
    this.pending += endTag(trio, name);
  }

  private text(trio: Trio<XmlElement>): Uint8Array[] {
    const tails = mapTrio(trio, ({ tail }) => tail);
    const bytes = mapTrio(tails, bytesOf);
    const side =
      changedSide(bytes, sameBytes) ?? changedSide(trio, sameText) ?? this.settleValue(trio, undefined, true);
    return [fromBinary(lostComments(tails, side).join('')), bytes[side] ?? fromBinary('')];
  }

  /** Without an attribute, it is about the text or else the element's name. */
  private settleValue(trio: Trio<XmlElement>, attribute: string | undefined, isText = false): Side {
    const isName = !attribute && !isText;
    const [ours, theirs] = [trio.ours, trio.theirs].map((each) =>
      isName ? `made it ${each?.name}` : setWords(each, attribute),
    );
    const property = isName ? 'shading' : propertyWords(anyOf(trio), attribute);
    // The two attributes of a unit are one value.
    const aspect = anyOf(trio).name === 'unit' ? 'unit' : `@${attribute ?? isText}`;
    return this.conflicts.settle(trio, aspect, { property, ours, theirs });
  }
}

/** Timestamps and the entries of Daedal's record are never in conflict: the later change and the earlier origin stay. */
function bookkeeper({ ours, theirs }: Record<Side, XmlElement>): Side | undefined {
  const isEntry = ['origin', 'former', 'deleted'].includes(ours.name) && ours.parent?.attribute('profile') === DAEDAL;
  if (!isEntry && !isTimestamp(ours)) return undefined;
  const isFirst = toBinary(elementBytes(ours)) < toBinary(elementBytes(theirs));
  return isFirst === (ours.name === 'modified') ? 'theirs' : 'ours';
}

/** The comments that the losing side added to a stretch of text. */
function lostComments(spans: Trio<Span>, winner: Side): string[] {
  const comments = mapTrio(spans, commentsIn);
  const known = new Set([...(comments.base ?? []), ...(comments[winner] ?? [])]);
  return comments[otherThan(winner)]?.filter((comment) => !known.has(comment)) ?? [];
}

function endTag(trio: Trio<XmlElement>, name: string): string {
  const written = pickQuietly(mapTrio(trio, ({ source, contentEnd, end }) => toBinary(source, contentEnd, end)));
  return written.slice(2, -1).trimEnd() === name ? written : `</${name}>`;
}

/** The schema allows no scene without a node, which is what two deletions can leave. */
function emptyNode({ ours, theirs }: Record<Side, XmlElement>): string {
  const node = theirs.child('node') && ours.child('node');
  const [space] = /[ \t\r\n]*$/.exec(node ? toBinary(bytesOf(node.lead)) : '') ?? [];
  return node ? `${space}<${node.qualifiedName} name="Empty"/>` : '';
}
