import { devNull } from 'node:os';
import { join, resolve } from 'node:path';
import { checkCollada } from '../../shared/collada/root';
import { InputError, UserError } from '../../shared/errors';
import { hasColladaName } from '../../shared/formats/extensions';
import type { Choose, Conflict } from '../../shared/merge/conflict';
import { Merge } from '../../shared/merge/merge';
import type { Renaming } from '../../shared/merge/prepare';
import { changedSide, mapThree, VERSIONS, type Three } from '../../shared/merge/trio';
import { concat, NO_BYTES, utf8 } from '../../shared/xml/bytes';
import { XmlDocument } from '../../shared/xml/document';
import type { Archive } from './archive';
import { isZip, readSnapshot } from './read';

/** One version of a file. Nothing that it references is read: git keeps versions in folders of its own. */
export interface FileVersion {
  path: string;
  bytes: Uint8Array;
}

export interface MergedFile {
  pieces: Uint8Array[];
  /** In an archive, each names its member. */
  conflicts: (Conflict & { member?: string })[];
  renamed: Renaming[];
}

export const areEqual = (a: Uint8Array, b: Uint8Array): boolean => Buffer.compare(a, b) === 0;

export const isNull = (path: string): boolean => path === '/dev/null' || path === devNull;

export const readVersion = async (path: string): Promise<FileVersion> => ({
  path: resolve(path),
  bytes: isNull(path) ? NO_BYTES : (await readSnapshot(resolve(path))).pieces[0],
});

export function documentOf({ path, bytes }: FileVersion): XmlDocument {
  const document = new XmlDocument(path, bytes);
  checkCollada(document);
  return document;
}

/** Stands for a file that does not exist. */
export const emptyDocument = (path: string): XmlDocument => new XmlDocument(path, utf8('<COLLADA/>'));

/** When both sides have added the file, git gives an empty base. */
export const documentOrEmpty = (version: FileVersion): XmlDocument =>
  version.bytes.length ? documentOf(version) : emptyDocument(version.path);

export const mergeOf = ({ base, ours, theirs }: Three<FileVersion>): Merge =>
  new Merge({
    base: documentOrEmpty(base),
    ours: documentOf(ours),
    theirs: documentOf(theirs),
  });

export async function mergeFiles(versions: Three<FileVersion>, choose: Choose): Promise<MergedFile> {
  const kinds = new Set(
    VERSIONS.flatMap((version) => (versions[version].bytes.length ? isZip(versions[version].bytes) : [])),
  );
  if (kinds.size > 1) throw new UserError('An archive cannot be merged with a plain file. Unpack it first.');
  if (kinds.has(true)) return mergeArchives(versions, choose);
  const { document, conflicts, renamed } = mergeOf(versions).result(choose);
  return { pieces: document.pieces(), conflicts, renamed };
}

export async function openArchive({ path, bytes }: FileVersion): Promise<Archive> {
  const { Archive } = await import('./archive');
  return Archive.open(bytes).catch((error) => Promise.reject(error instanceof InputError ? error.in(path) : error));
}

/** Models merge as documents do, and every other member as a whole. */
async function mergeArchives(versions: Three<FileVersion>, choose: Choose): Promise<MergedFile> {
  const archives = {
    base: versions.base.bytes.length ? await openArchive(versions.base) : undefined,
    ours: await openArchive(versions.ours),
    theirs: await openArchive(versions.theirs),
  };
  const merged: MergedFile = { pieces: [], conflicts: [], renamed: [] };
  const only = changedSide(
    mapThree(versions, ({ bytes }) => bytes),
    areEqual,
  );
  if (only) return { ...merged, pieces: [versions[only].bytes] };
  const changes = new Map<string, Uint8Array | null>();
  for (const member of new Set([...archives.ours.names, ...archives.theirs.names])) {
    const [base, ours, theirs] = await Promise.all(
      VERSIONS.map((version) =>
        archives[version]?.names.includes(member) ? archives[version].read(member) : undefined,
      ),
    );
    let side = changedSide({ base, ours, theirs }, areEqual);
    if (!side && ours && theirs && hasColladaName(member)) {
      const inner = (version: keyof typeof versions, bytes: Uint8Array) => ({
        path: join(versions[version].path, member),
        bytes,
      });
      const { pieces, conflicts, renamed } = await mergeFiles(
        { base: inner('base', base ?? NO_BYTES), ours: inner('ours', ours), theirs: inner('theirs', theirs) },
        choose,
      );
      changes.set(member, concat(pieces));
      merged.conflicts.push(...conflicts.map((conflict) => ({ member, ...conflict })));
      merged.renamed.push(...renamed);
    } else if (!side) {
      const [here, there] = [ours, theirs].map((bytes) => (bytes ? (base ? 'changed it' : 'added it') : 'deleted it'));
      merged.conflicts.push({ key: member, kind: 'member', name: member, ours: here, theirs: there });
      side = choose(member);
    }
    if (side === 'theirs') changes.set(member, theirs ?? null);
  }
  return { ...merged, pieces: [await archives.ours.write(changes)] };
}
