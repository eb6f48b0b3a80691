// A backup is a first line, then frames. A frame is two lengths (32 bits, big-endian), JSON packed with zstd, the bytes
// that the JSON stands for by `{ bytes: length }`, and the SHA-256 of the whole file up to there. So no damaged frame
// is ever used, and none can be lost or moved unnoticed.
import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import * as v from 'valibot';
import { refuse } from '../../../shared/errors';
import { readFailure } from '../../files/failure';

const KIND = 'Daedal library backup ';
const FIRST_LINE = Buffer.from(`${KIND}1\n`);
const [LENGTHS_BYTES, HASH_BYTES, LARGEST_FRAME] = [8, 32, 1 << 29];

const cell = v.union([v.null(), v.string(), v.number(), v.custom<Uint8Array>((value) => value instanceof Uint8Array)]);
const frame = v.variant('kind', [
  v.object({ kind: v.literal('start'), schema: v.pipe(v.number(), v.minValue(1)), time: v.string() }),
  v.object({ kind: v.literal('rows'), table: v.string(), columns: v.array(v.string()), rows: v.array(v.array(cell)) }),
  v.object({ kind: v.literal('end') }),
]);

export type Frame = v.InferOutput<typeof frame>;
export type Row = Record<string, v.InferOutput<typeof cell>>;

export class BackupWriter {
  private readonly hash = createHash('sha256').update(FIRST_LINE);
  private pending: Uint8Array[] = [FIRST_LINE];

  constructor(private readonly file: FileHandle) {}

  async write(frame: Frame): Promise<void> {
    const binaries: Uint8Array[] = [];
    const standIn = (value: unknown) =>
      value instanceof Uint8Array ? (binaries.push(value), { bytes: value.length }) : value;
    const plain = frame.kind === 'rows' ? { ...frame, rows: frame.rows.map((row) => row.map(standIn)) } : frame;
    const [json, binary] = [zstdCompressSync(Buffer.from(JSON.stringify(plain))), Buffer.concat(binaries)];
    const lengths = Buffer.alloc(LENGTHS_BYTES);
    lengths.writeUInt32BE(json.length, 0);
    lengths.writeUInt32BE(binary.length, 4);
    const seal = this.hash.update(lengths).update(json).update(binary).copy().digest();
    this.hash.update(seal);
    for (const piece of [...this.pending.splice(0), lengths, json, binary, seal]) await this.file.writeFile(piece);
  }
}

export async function isBackup(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(KIND.length)).finally(() => file.close());
  return buffer.toString() === KIND;
}

/** Every frame before the last. It refuses a file that is damaged or cut short, so trust none before the end. */
export async function* framesIn(path: string): AsyncGenerator<Exclude<Frame, { kind: 'end' }>> {
  const failed = (error: unknown) => Promise.reject(readFailure(path, error));
  if (!(await isBackup(path).catch(failed))) refuse(`${path} is no backup of a Daedal library.`);
  const file = await open(path).catch(failed);
  try {
    const [hash, { size }] = [createHash('sha256'), await file.stat()];
    let at = 0;
    const damaged = () => refuse(`${path} is damaged or cut short, before byte ${Math.min(at, size)}.`);
    const read = async (length: number) => {
      if ((at += length) > size || length > LARGEST_FRAME) damaged();
      const { buffer } = await file.read(Buffer.alloc(length), 0, length, at - length).catch(failed);
      hash.update(buffer);
      return buffer;
    };
    if (!FIRST_LINE.equals(await read(FIRST_LINE.length))) refuse(`A newer Daedal wrote ${path}. Use that one.`);
    for (;;) {
      const lengths = await read(LENGTHS_BYTES);
      const [json, binary] = [await read(lengths.readUInt32BE(0)), await read(lengths.readUInt32BE(4))];
      if (
        !hash
          .copy()
          .digest()
          .equals(await read(HASH_BYTES))
      )
        damaged();
      const next = frameOf(json, binary) ?? damaged();
      if (next.kind === 'end') return void (at === size || damaged());
      yield next;
    }
  } finally {
    await file.close();
  }
}

function frameOf(json: Buffer, binary: Buffer): Frame | undefined {
  let at = 0;
  const filledIn = (_: string, value: { bytes?: number } | null) =>
    value?.bytes === undefined ? value : binary.subarray(at, (at += value.bytes));
  try {
    const text = zstdDecompressSync(json, { maxOutputLength: LARGEST_FRAME }).toString();
    return v.parse(frame, JSON.parse(text, filledIn));
  } catch {
    return undefined;
  }
}
