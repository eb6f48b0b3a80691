import { createHash } from 'node:crypto';
import { zstdCompressSync } from 'node:zlib';
import { hashOf } from '../../files/hash';
import type { Database, Tables } from '../database/tables';
import type { Library } from '../library';
import { chunksOf, type Pieces } from './chunker';

export interface Stored {
  hash: string;
  size: number;
}

const MOST_BYTES = 16 << 20;
const MOST_ROWS = 1000;

/**
 * Streams content into the library, sending only the chunks that it lacks. Content is named by its hash and harms
 * nobody until a check-in names it, so this takes no turn at writing.
 */
export class Upload {
  private chunks = new Map<string, Uint8Array>();
  private blobs = new Map<string, Tables['blobs']>();
  private bytes = 0;

  constructor(private readonly library: Library) {
    library.require('artist', 'store a file');
  }

  /** One at a time. The content is in the library only after `flush`. */
  async add(pieces: Pieces): Promise<Stored> {
    const [whole, hashes] = [createHash('sha256'), [] as string[]];
    let size = 0;
    for await (const chunk of chunksOf(pieces)) {
      const hash = hashOf([chunk]);
      whole.update(chunk);
      hashes.push(hash);
      size += chunk.length;
      this.chunks.set(hash, chunk);
      this.bytes += chunk.length;
      if (this.bytes >= MOST_BYTES || this.chunks.size >= MOST_ROWS) await this.flush();
    }
    const hash = whole.digest('hex');
    this.blobs.set(hash, { hash, size, chunks: Buffer.from(hashes.join(''), 'hex') });
    if (this.blobs.size >= MOST_ROWS) await this.flush();
    return { hash, size };
  }

  async flush(): Promise<void> {
    const { db } = this.library;
    const [chunks, blobs] = [this.chunks, this.blobs];
    [this.chunks, this.blobs, this.bytes] = [new Map(), new Map(), 0];
    if (chunks.size) {
      const known = db.selectFrom('chunks').select('hash');
      for (const { hash } of await known.where('hash', 'in', [...chunks.keys()]).execute()) chunks.delete(hash);
    }
    // The copy lets go of the larger buffer that zlib wrote into.
    const packed = [...chunks].map(([hash, chunk]) => ({ hash, data: Buffer.from(zstdCompressSync(chunk)) }));
    await insertNew(db, 'chunks', packed);
    await insertNew(db, 'blobs', [...blobs.values()]);
  }
}

async function insertNew<Table extends 'chunks' | 'blobs'>(db: Database, table: Table, rows: Tables[Table][]) {
  if (!rows.length) return;
  // In one order for everybody, or two uploads of the same content could wait for each other.
  const sorted = rows.sort((a, b) => (a.hash < b.hash ? -1 : 1));
  await db
    .insertInto<'chunks' | 'blobs'>(table)
    .values(sorted)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function store(library: Library, pieces: Pieces): Promise<Stored> {
  const upload = new Upload(library);
  const stored = await upload.add(pieces);
  await upload.flush();
  return stored;
}
