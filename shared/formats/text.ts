/** Text as bytes in which ASCII is itself: without a byte-order mark, and transcoded if it was UTF-16. */
export function narrowText(bytes: Uint8Array): Uint8Array {
  const [a, b, c, d] = bytes;
  if (a === 0xef && b === 0xbb && c === 0xbf) return bytes.subarray(3);
  const littleEndian = (a === 0xff && b === 0xfe) || (a > 0 && b === 0 && c > 0 && d === 0);
  const bigEndian = (a === 0xfe && b === 0xff) || (a === 0 && b > 0 && c === 0 && d > 0);
  if (!littleEndian && !bigEndian) return bytes;

  // In pieces, because the whole may be longer than a string can be.
  const decoder = new TextDecoder(littleEndian ? 'utf-16le' : 'utf-16be');
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += 2 ** 24) {
    pieces.push(new TextEncoder().encode(decoder.decode(bytes.subarray(at, at + 2 ** 24), { stream: true })));
  }
  const narrow = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  pieces.reduce((at, piece) => (narrow.set(piece, at), at + piece.length), 0);
  return narrow;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** UTF-8 if it is that, and otherwise what Windows writes in the West. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
