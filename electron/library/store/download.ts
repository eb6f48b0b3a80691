import { createHash } from 'node:crypto';
import { zstdDecompressSync } from 'node:zlib';
import { UserError } from '../../../shared/errors';
import { hashOf } from '../../files/hash';
import { batchesOf } from '../database/batches';
import type { Database } from '../database/tables';
import { LARGEST_CHUNK } from './chunker';

const CHUNKS_A_QUERY = 64;

/** Stored content is missing, or is not what its hash says. */
export class Damaged extends UserError {
  constructor(hash: string) {
    super(`Content ${hash.slice(0, 12)} in the library is damaged. "daedal library verify" tells what that affects.`);
  }
}

export const chunkHashesIn = (list: Uint8Array): string[] => Buffer.from(list).toString('hex').match(/.{64}/g) ?? [];

/** Nothing, if the data is not that of the hash. */
export function unpacked(hash: string, data: Uint8Array): Uint8Array | undefined {
  try {
    const chunk = zstdDecompressSync(data, { maxOutputLength: LARGEST_CHUNK });
    return hashOf([chunk]) === hash ? chunk : undefined;
  } catch {
    return undefined;
  }
}

/** Streams content. It may fail after the last piece, so trust none before the end. */
export async function* download(db: Database, hash: string): AsyncGenerator<Uint8Array> {
  const blob = await db.selectFrom('blobs').select('chunks').where('hash', '=', hash).executeTakeFirst();
  if (!blob) throw new Damaged(hash);
  const whole = createHash('sha256');
  for (const hashes of batchesOf(chunkHashesIn(blob.chunks), CHUNKS_A_QUERY)) {
    const rows = await db.selectFrom('chunks').selectAll().where('hash', 'in', hashes).execute();
    const chunks = new Map(rows.map((row) => [row.hash, unpacked(row.hash, row.data)]));
    for (const each of hashes) {
      const chunk = chunks.get(each);
      if (!chunk) throw new Damaged(hash);
      whole.update(chunk);
      yield chunk;
    }
  }
  if (whole.digest('hex') !== hash) throw new Damaged(hash);
}

export async function contentOf(db: Database, hash: string): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  for await (const piece of download(db, hash)) pieces.push(piece);
  return Buffer.concat(pieces);
}
