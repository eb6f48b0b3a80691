import { countByte, LINE_FEED, RETURN, type Span } from './bytes';
import type { XmlDocument } from './document';
import type { XmlElement } from './element';

const BLOCK = 1 << 14;

/** For each source, the line ends before each of its blocks, as far as anyone has asked. */
const blockCounts = new WeakMap<Uint8Array, number[]>();
const layouts = new WeakMap<XmlDocument, { revision: number; spans: Span[] }>();

/** The element's line in the file as it would be saved now. */
export function lineOf(element: XmlElement): number {
  const { document } = element;
  const lineEnd = document.newline === '\r' ? RETURN : LINE_FEED;
  const tag = element.startTag;
  let line = 1;
  for (const { source, start, end } of currentSpans(document)) {
    const holdsTag = source === tag.source && start <= tag.start && tag.start < end;
    line += endsBefore(source, holdsTag ? tag.start : end, lineEnd) - endsBefore(source, start, lineEnd);
    if (holdsTag) break;
  }
  return line;
}

function currentSpans(document: XmlDocument): Span[] {
  const known = layouts.get(document);
  if (known?.revision === document.revision) return known.spans;
  const spans = document.spans();
  layouts.set(document, { revision: document.revision, spans });
  return spans;
}

function endsBefore(source: Uint8Array, offset: number, lineEnd: number): number {
  const counts = blockCounts.get(source) ?? [0];
  blockCounts.set(source, counts);
  const block = Math.floor(offset / BLOCK);
  for (let next = counts.length; next <= block; next++) {
    counts.push(counts[next - 1] + countByte(source.subarray((next - 1) * BLOCK, next * BLOCK), lineEnd));
  }
  return counts[block] + countByte(source.subarray(block * BLOCK, offset), lineEnd);
}
