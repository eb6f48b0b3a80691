import { InputError } from '../errors';
import { concat, utf8 } from '../xml/bytes';
import { byteOrderMarkLength } from '../xml/encoding';

/** Text as bytes in which ASCII is itself: without a byte-order mark, and transcoded if it was UTF-16. */
export function narrowText(bytes: Uint8Array): Uint8Array {
  const [a, b, c, d] = bytes;
  if (a === 0xff && b === 0xfe && c === 0 && d === 0) throw new InputError('The file is in UTF-32. Save it as UTF-8.');
  const littleEndian = (a === 0xff && b === 0xfe) || (a > 0 && b === 0 && c > 0 && d === 0);
  const bigEndian = (a === 0xfe && b === 0xff) || (a === 0 && b > 0 && c === 0 && d > 0);
  if (!littleEndian && !bigEndian) return bytes.subarray(byteOrderMarkLength(bytes));

  // In pieces, because the whole may be longer than a string can be.
  const decoder = new TextDecoder(littleEndian ? 'utf-16le' : 'utf-16be');
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += 2 ** 24) {
    pieces.push(utf8(decoder.decode(bytes.subarray(at, at + 2 ** 24), { stream: true })));
  }
  return concat(pieces);
}
