import { bytesOf, concat, spanOf, toBinary, utf8, type Span } from './bytes';
import type { XmlElement } from './element';
import type { NumberArray } from './markup';
import { spellNumbers } from './spell-numbers';

const CHUNK = 1 << 16;

/** The element's bytes without its lead, in as few spans as its edits allow. Binary numbers stop at `mostHeld`. */
export function spansOf(top: XmlElement, mostHeld = Infinity): Span[] {
  const spans: Span[] = [];
  function add(span: Span): void {
    const last = spans.at(-1);
    if (last?.source === span.source && last.end === span.start) last.end = span.end;
    else if (span.end > span.start) spans.push(span);
  }
  function write(element: XmlElement): void {
    const { source, start, contentEnd, end, patch, tail } = element;
    if (!patch) return add({ source, start, end });
    const isFilled = element.children.length > 0 || tail.end > tail.start || patch.numbers !== undefined;
    if (element.isEmptyTag && !isFilled) return add(element.startTag);
    (element.isEmptyTag ? openedTag(element) : [element.startTag]).forEach(add);
    for (const child of element.children) {
      add(child.lead);
      write(child);
    }
    if (patch.numbers) for (const chunk of inChunks(patch.numbers.subarray(0, mostHeld))) add(spanOf(chunk));
    else add(tail);
    add(
      contentEnd < end
        ? { source, start: contentEnd, end }
        : spanOf(element.document.encoding.encode(`</${element.qualifiedName}>`)),
    );
  }
  write(top);
  return spans;
}

export const elementBytes = (element: XmlElement): Uint8Array => concat(spansOf(element).map(bytesOf));

/** `<a/>` as `<a>`. Its first bytes stay where they were, because lines are found by them. */
function openedTag({ startTag }: XmlElement): Span[] {
  const closing = /[ \t]*\/>$/.exec(toBinary(bytesOf(startTag)))?.[0] ?? '';
  return [{ ...startTag, end: startTag.end - closing.length }, spanOf(utf8('>'))];
}

function* inChunks(numbers: NumberArray): Iterable<Uint8Array> {
  for (let at = 0; at < numbers.length; at += CHUNK)
    yield utf8((at ? ' ' : '') + spellNumbers(numbers.subarray(at, at + CHUNK)));
}
