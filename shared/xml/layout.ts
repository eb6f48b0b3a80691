import { bytesOf, concat, fromBinary, toBinary, type Span } from './bytes';
import type { XmlElement } from './element';
import { elementBytes } from './write';

/** How a new element is set out. All three are empty among neighbours that share one line. */
export interface Layout {
  newline: string;
  indent: string;
  /** What each level adds to the indent. */
  step: string;
}

const LINE_START = /(\r\n|\n|\r)([ \t]*)$/;

const lineStart = ({ source, start, end }: Span) => LINE_START.exec(toBinary(source, Math.max(start, end - 4096), end));

/** Undefined for an element that does not start its line. */
export const indentOf = (element: XmlElement): string | undefined =>
  element.parent ? lineStart(element.lead)?.[2] : '';

export function childLayout(parent: XmlElement, index: number): Layout {
  const neighbour = parent.children[index - 1] ?? parent.children[index];
  const start = lineStart((neighbour ?? parent).lead);
  if (!start) return { newline: '', indent: '', step: '' };
  const step = stepNear(neighbour ?? parent);
  return { newline: start[1], indent: neighbour ? start[2] : start[2] + step, step };
}

function stepNear(element: XmlElement): string {
  for (const inner of element.lineage()) {
    const [indent, outer] = [indentOf(inner), inner.parent && indentOf(inner.parent)];
    if (outer !== undefined && indent?.startsWith(outer) && indent !== outer) return indent.slice(outer.length);
  }
  return '';
}

/** The element's bytes for another depth. Text stays as it is. */
export function reindented(element: XmlElement, layout: Layout): Uint8Array {
  const old = indentOf(element) ?? '';
  const shift = (gap: Span) => {
    if (!layout.newline) return bytesOf(gap);
    const shifted = toBinary(bytesOf(gap)).replace(/(?:\r\n|\n|\r)([ \t]*)(?=[^\s]|$)/g, (line, indent: string) =>
      indent.startsWith(old) ? layout.newline + layout.indent + indent.slice(old.length) : line,
    );
    return fromBinary(shifted);
  };
  const parts: Uint8Array[] = [];
  function write(inner: XmlElement): void {
    if (!inner.children.length) return void parts.push(elementBytes(inner));
    parts.push(fromBinary(toBinary(bytesOf(inner.startTag)).replace(/[ \t]*\/>$/, '>')));
    for (const child of inner.children) {
      parts.push(shift(child.lead));
      write(child);
    }
    parts.push(shift(inner.tail), inner.document.encoding.encode(`</${inner.qualifiedName}>`));
  }
  write(element);
  return concat(parts);
}
