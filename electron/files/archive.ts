import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter, type Entry, type FileEntry } from '@zip.js/zip.js';
import { posix } from 'node:path';
import { InputError, messageOf } from '../../shared/errors';
import { LIMITS } from '../../shared/limits';

// Names are checked here, once their backslashes are gone.
const READING = { useWebWorkers: false, filenameValidation: 'tolerant', checkCrc32: true } as const;
const WRITING = { useWebWorkers: false, dataDescriptor: false } as const;
const DEFLATE = 8;
const BEST_DEFLATE_RATIO = 1032;

/** A zip file in memory: a ZAE or a KMZ. */
export class Archive {
  /** Of files only, with forward slashes, in the archive's order. */
  readonly names: string[];
  private readonly files = new Map<string, FileEntry>();

  private constructor(
    private readonly bytes: Uint8Array,
    private readonly entries: Entry[],
    private readonly comment: Uint8Array,
  ) {
    let unpacked = 0;
    for (const entry of entries) {
      const name = memberName(entry.filename);
      if (entry.directory || name.endsWith('/')) continue;
      if (entry.encrypted) throw new InputError(`"${name}" is encrypted. Pack the archive again without a password.`);
      const most = entry.compressionMethod === DEFLATE ? BEST_DEFLATE_RATIO * entry.compressedSize : Infinity;
      if (entry.compressedSize > bytes.length || entry.uncompressedSize > most) {
        throw new InputError(`The archive is damaged: "${name}" cannot have the size that it claims.`);
      }
      unpacked += entry.uncompressedSize;
      this.files.set(name, entry);
    }
    if (unpacked > LIMITS.archiveBytes) throw tooLarge('The archive', LIMITS.archiveBytes);
    this.names = [...this.files.keys()];
  }

  static async open(bytes: Uint8Array): Promise<Archive> {
    const reader = new ZipReader(new Uint8ArrayReader(bytes), READING);
    const entries: Entry[] = [];
    try {
      for await (const entry of reader.getEntriesGenerator()) {
        if (entries.push(entry) > LIMITS.archiveMembers) break;
      }
    } catch (error) {
      const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b;
      throw new InputError(
        isZip ? `The archive is cut short or damaged (${messageOf(error)}).` : 'This is not a zip archive.',
      );
    }
    if (entries.length > LIMITS.archiveMembers) {
      throw new InputError(`The archive has more than ${LIMITS.archiveMembers.toLocaleString('en')} members.`);
    }
    return new Archive(bytes, entries, reader.comment);
  }

  static async create(members: ReadonlyMap<string, Uint8Array>): Promise<Uint8Array> {
    const writer = new ZipWriter(new Uint8ArrayWriter(), WRITING);
    for (const [name, bytes] of members) await writer.add(memberName(name), new Uint8ArrayReader(bytes));
    return writer.close();
  }

  async read(name: string): Promise<Uint8Array> {
    const entry = this.files.get(name);
    if (!entry) throw new InputError(`The archive has no "${name}".`);
    if (entry.uncompressedSize > LIMITS.fileBytes) throw tooLarge(`"${name}"`, LIMITS.fileBytes);
    try {
      // zip.js stops as soon as a member outgrows the size that it declared.
      return await entry.getData(new Uint8ArrayWriter());
    } catch (error) {
      throw new InputError(`"${name}" cannot be unpacked (${messageOf(error)}).`);
    }
  }

  /** The whole archive with members replaced, added or (by null) removed. The others are copied byte for byte. */
  async write(changes: ReadonlyMap<string, Uint8Array | null>): Promise<Uint8Array> {
    if (changes.size === 0) return this.bytes;
    const writer = new ZipWriter(new Uint8ArrayWriter(), WRITING);
    const untouched = new Set<number>();
    for (const entry of this.entries) {
      const name = memberName(entry.filename);
      const change = changes.get(name);
      if (change === undefined) untouched.add(entry.offset);
      else if (change && entry === this.files.get(name)) {
        await this.copy(untouched, writer);
        await writer.add(name, new Uint8ArrayReader(change), { comment: entry.comment });
      }
    }
    await this.copy(untouched, writer);
    for (const [name, bytes] of changes) {
      if (bytes && !this.files.has(name)) await writer.add(memberName(name), new Uint8ArrayReader(bytes));
    }
    return writer.close(this.comment);
  }

  /** Copies the entries at `offsets`, and empties that set. */
  private async copy(offsets: Set<number>, writer: ZipWriter<Uint8Array>): Promise<void> {
    if (offsets.size === 0) return;
    try {
      const filter = (entry: Entry) => offsets.has(entry.offset);
      await writer.appendZip(new Uint8ArrayReader(this.bytes), { filter, readerOptions: READING });
    } catch (error) {
      throw new InputError(`The other members of the archive cannot be copied (${messageOf(error)}).`);
    }
    offsets.clear();
  }
}

function memberName(written: string): string {
  const name = posix.normalize(written.replaceAll('\\', '/'));
  if (/^(\.\.(\/|$)|\/.|[a-z]:\/)/i.test(name)) throw new InputError(`The path "${written}" leads out of the archive.`);
  return name;
}

const tooLarge = (subject: string, limit: number) =>
  new InputError(`${subject} unpacks to more than ${Math.round(limit / 2 ** 30)} GiB.`);
