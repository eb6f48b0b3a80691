// Content-defined chunking by a gear hash, as in FastCDC (Xia et al., 2016). A cut depends only on the 32 bytes before
// it, so an insertion changes the chunks around it and no others. Other constants would share no chunks with these.
const SMALLEST = 16 << 10;
export const LARGEST_CHUNK = 256 << 10;
/** The top 16 bits, which all 32 bytes have a part in. */
const CUT = 0xffff0000 | 0;

let seed = 0x9e3779b9;
const GEAR = Int32Array.from({ length: 256 }, () => {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  return (seed ^= seed << 5);
});

export type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

function chunkLength(bytes: Uint8Array): number {
  const end = Math.min(bytes.length, LARGEST_CHUNK);
  for (let at = SMALLEST, hash = 0; at < end; at++) {
    hash = ((hash << 1) + GEAR[bytes[at]!]!) | 0;
    if (!(hash & CUT)) return at + 1;
  }
  return end;
}

/** The chunks are the same however the bytes arrive. They are views, so a source must not reuse its pieces. */
export async function* chunksOf(pieces: Pieces): AsyncGenerator<Uint8Array> {
  let rest: Uint8Array = new Uint8Array();
  function* cutDownTo(length: number) {
    while (rest.length > length) {
      const chunk = rest.subarray(0, chunkLength(rest));
      rest = rest.subarray(chunk.length);
      yield chunk;
    }
  }
  for await (const piece of pieces) {
    rest = rest.length ? Buffer.concat([rest, piece]) : piece;
    yield* cutDownTo(LARGEST_CHUNK);
  }
  yield* cutDownTo(0);
}
