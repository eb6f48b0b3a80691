import { messageOf } from '../../../shared/errors';
import { inBatches } from '../database/batches';
import { isDamage } from '../database/failures';
import type { Database } from '../database/tables';
import type { Library } from '../library';
import { chunkHashesIn, Damaged, download, unpacked } from '../store/download';
import { readSetting } from '../store/settings';
import { brokenRules, type Flaw } from './invariants';
import { contentPages } from './rows';
import { TOOLS } from './tools';

export interface Verified {
  /** How many contents were read, and their bytes. */
  contents: number;
  size: number;
  flaws: Flaw[];
}

/** Reads all content against its hashes, and checks what must hold between the tables. It changes nothing. */
export async function verify(library: Library): Promise<Verified> {
  const verified: Verified = { contents: 0, size: 0, flaws: [] };
  try {
    for await (const flaw of brokenRules(library)) verified.flaws.push(flaw);
    await checkContent(library.db, verified);
  } catch (error) {
    if (!isDamage(error)) throw error;
    verified.flaws.push({ problem: `The database cannot be read to its end (${messageOf(error)}).`, affects: [] });
  }
  return verified;
}

async function checkContent(db: Database, verified: Verified) {
  // Read first: whatever they name was stored before them, so the scan meets it.
  const unmet = await derivedContent(db);
  const badChunks = new Set<string>();
  for await (const chunks of contentPages(db, 'chunks')) {
    for (const { hash, data } of chunks) if (!unpacked(hash, data)) badChunks.add(hash);
  }
  const damaged = new Map<string, string[]>();
  for await (const blobs of contentPages(db, 'blobs')) {
    for (const { hash, size, chunks } of blobs) {
      verified.contents++;
      verified.size += size;
      if ((await sizeOf(db, hash)) !== size) {
        damaged.set(hash, unmet.get(hash) ?? []);
        for (const chunk of chunkHashesIn(chunks)) badChunks.delete(chunk);
      }
      unmet.delete(hash);
    }
  }
  const revisions = await inBatches([...damaged.keys()], (hashes) =>
    db.selectFrom('revisions').selectAll().where('hash', 'in', hashes).orderBy('revision').execute(),
  );
  for (const { hash, path, revision } of revisions) damaged.get(hash!)!.push(`${path}, revision ${revision}`);
  const add = (problem: string, affects: string[]) => verified.flaws.push({ problem, affects });
  for (const [hash, affects] of damaged) add(`Content ${hash.slice(0, 12)} is damaged.`, affects);
  for (const [hash, affects] of unmet) add(`Content ${hash.slice(0, 12)} is missing.`, affects);
  for (const hash of badChunks) add(`Chunk ${hash.slice(0, 12)} is damaged. No file has it yet.`, []);
}

/** Nothing, if it is damaged. */
async function sizeOf(db: Database, hash: string): Promise<number | undefined> {
  let size = 0;
  try {
    for await (const piece of download(db, hash)) size += piece.length;
    return size;
  } catch (error) {
    if (error instanceof Damaged) return undefined;
    throw error;
  }
}

/** By hash, what needs some content, apart from revisions. */
async function derivedContent(db: Database): Promise<Map<string, string[]>> {
  const needs = new Map<string, string[]>();
  const need = (hash: string, name: string) => needs.get(hash)?.push(name) ?? needs.set(hash, [name]);
  const thumbnails = db
    .selectFrom('facts')
    .innerJoin('assets', 'assets.id', 'facts.asset')
    .select(['path', 'facts.revision', 'thumbnail']);
  for (const { path, revision, thumbnail } of await thumbnails.execute()) {
    if (thumbnail) need(thumbnail, `the thumbnail of ${path}, revision ${revision}`);
  }
  const products = db
    .selectFrom('products')
    .innerJoin('assets', 'assets.id', 'products.asset')
    .select(['path', 'products.revision', 'platform', 'files']);
  for (const { path, revision, platform, files } of await products.execute()) {
    for (const [, hash] of files.matchAll(/"hash":"(\w+)"/g)) {
      need(hash, `the in-game version (${platform}) of ${path}, revision ${revision}`);
    }
  }
  for (const { id, manifest } of await db.selectFrom('builds').select(['id', 'manifest']).execute()) {
    need(manifest, `the manifest of build ${id}`);
  }
  for (const { name, hash } of (await readSetting(db, TOOLS)).packages) need(hash, `the package ${name}`);
  return needs;
}
