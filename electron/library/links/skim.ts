import { randomBytes } from 'node:crypto';
import { GREATER, LESS } from '../../../shared/xml/bytes';
import { isZip } from '../../files/read';
import type { Pieces } from '../store/chunker';

const SHORTEST_CUT = 1024;
/** Enough stays to tell what kind of text it is, and what ends it. */
const MARGIN = 64;
const MARKUP = Buffer.from('"\'&');

/** XML without its bulk: each long text is cut down to a mark that says where in the file it lies. */
export interface Skim {
  bytes: Buffer;
  /** Finds the marks, with the start and end of what each stands for. */
  marks: RegExp;
}

/** The structure of a file of any size, in little memory. An archive, or a file in UTF-16, stays whole. */
export async function skim(pieces: Pieces): Promise<Skim> {
  const token = randomBytes(6).toString('hex');
  const kept: Buffer[] = [];
  let [offset, staysWhole] = [0, false];
  for await (const piece of pieces) {
    const bytes = Buffer.from(piece.buffer, piece.byteOffset, piece.length);
    if (!offset) staysWhole = isZip(bytes) || bytes.subarray(0, 4).includes(0);
    const parts: Buffer[] = [];
    let done = 0;
    for (const [start, end] of staysWhole ? [] : longTexts(bytes)) {
      parts.push(bytes.subarray(done, start), Buffer.from(`${token}:${offset + start}:${offset + end};`));
      done = end;
    }
    // The copy lets go of the piece.
    kept.push(Buffer.concat([...parts, bytes.subarray(done)]));
    offset += bytes.length;
  }
  return { bytes: Buffer.concat(kept), marks: new RegExp(`${token}:(\\d+):(\\d+);`, 'g') };
}

function* longTexts(bytes: Buffer): Iterable<[number, number]> {
  for (let from = 0, to; from < bytes.length; from = to + 1) {
    to = bytes.indexOf(LESS, from);
    if (to < 0) to = bytes.length;
    if (to - from < SHORTEST_CUT) continue;
    const start = from + bytes.subarray(from, to).lastIndexOf(GREATER) + 1;
    const text = bytes.subarray(start, to);
    if (text.length >= SHORTEST_CUT && !MARKUP.some((byte) => text.includes(byte))) yield [start + MARGIN, to - MARGIN];
  }
}

/** Puts back what was cut, into a skim that may have been edited since. */
export async function* filledIn({ bytes, marks }: Skim, read: (start: number, end: number) => Pieces) {
  let done = 0;
  for (const { 0: mark, 1: start, 2: end, index } of bytes.toString('latin1').matchAll(marks)) {
    yield bytes.subarray(done, index);
    yield* read(Number(start), Number(end));
    done = index + mark.length;
  }
  yield bytes.subarray(done);
}
