import { bytesOf, concat } from '../xml/bytes';
import type { XmlElement } from '../xml/element';
import { indentOf } from '../xml/layout';
import { spansOf } from '../xml/write';

const MOST_BYTES = 24_000;
const MOST_LINES = 300;
const LONGEST_LINE = 240;

/** The start of the element's text, line for line, so that line numbers hold. Long lines are cut. */
export function excerpt(element: XmlElement): string {
  const { encoding, newline } = element.document;
  const indent = indentOf(element) ?? '';
  const lines: Uint8Array[][] = [[]];
  const lineEnd = newline.charCodeAt(newline.length - 1);
  let isCut = false;
  for (const span of spansOf(element, MOST_BYTES)) {
    let rest = bytesOf(span);
    for (let end = rest.indexOf(lineEnd); end >= 0 && !isCut; end = rest.indexOf(lineEnd)) {
      lines[lines.length - 1].push(rest.subarray(0, Math.min(end, MOST_BYTES)));
      rest = rest.subarray(end + 1);
      isCut = lines.push([]) > MOST_LINES;
    }
    if (isCut) break;
    lines[lines.length - 1].push(rest.subarray(0, MOST_BYTES));
  }
  const texts = lines.map((parts) => {
    const text = encoding.decode(concat(parts)).replace(/\r$/, '');
    const line = text.startsWith(indent) ? text.slice(indent.length) : text;
    const longest = lines.length === 1 ? MOST_BYTES / 8 : LONGEST_LINE;
    return line.length > longest
      ? `${line.slice(0, longest)} …${/<\/[\w:]+>$/.exec(line.slice(-64))?.[0] ?? ''}`
      : line;
  });
  return texts.join('\n') + (isCut ? '…' : '');
}
