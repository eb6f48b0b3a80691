import { bytesOf, find, LESS, toBinary, type Span } from '../xml/bytes';
import type { XmlElement } from '../xml/element';
import type { Side, Trio } from './trio';
import type { Unit } from './units';

/** One thing in an element's content, with the white space in front of it. All strings here are binary. */
export interface Entry {
  space: string;
  element?: XmlElement;
  /** A comment, an instruction, or text between elements. */
  note?: string;
}

/** One thing in the merged content: a note, a unit or a part. */
export interface Item {
  entries: Trio<Entry>;
  unit?: Unit;
  /** The part is as this side has it. */
  from?: Side;
}

const NOTE = /([ \t\r\n]*)(<!--[^]*?-->|<\?[^]*?\?>|<!\[CDATA\[[^]*?\]\]>|[^< \t\r\n](?:[^<]*[^< \t\r\n])?)/y;

/** Comments are entries of their own, so that they outlive the elements around them. `space` ends the content. */
export function entriesOf({ children, tail }: XmlElement): { entries: Entry[]; space: string } {
  const entries: Entry[] = [];
  function takeNotes({ source, start, end }: Span): string {
    const gap = toBinary(source, start, end);
    let done = (NOTE.lastIndex = 0);
    for (let match = NOTE.exec(gap); match; match = NOTE.exec(gap)) {
      entries.push({ space: match[1], note: match[2] });
      done = NOTE.lastIndex;
    }
    return gap.slice(done);
  }
  for (const element of children) {
    const space = takeNotes(element.lead);
    entries.push({ space, element });
  }
  return { entries, space: takeNotes(tail) };
}

/** The comments in a stretch of text, which may be bulk data. */
export function commentsIn(span: Span): string[] {
  const bytes = bytesOf(span);
  const comments: string[] = [];
  for (let at = bytes.indexOf(LESS); at >= 0; at = bytes.indexOf(LESS, at + 1)) {
    const opening = toBinary(bytes, at, Math.min(bytes.length, at + 4));
    const end = find(
      bytes,
      opening === '<!--' ? '-->' : opening === '<![C' ? ']]>' : '<',
      at + (opening[1] === '!' ? 4 : 0),
    );
    if (opening === '<!--') comments.push(toBinary(bytes, at, end + 3));
    at = Math.max(at, end);
  }
  return comments;
}
