import { dirname, sep } from 'node:path';
import type { Assets, Reference } from '../../shared/collada/assets';
import { followLink, isAbsoluteLink, linkBase, rebased } from '../../shared/collada/paths';
import { relativeUri } from '../../shared/collada/uri';
import { renameFiles } from '../../shared/references/relink';
import { setAttribute, type Steps } from '../../shared/xml/compose';
import type { XmlDocument } from '../../shared/xml/document';
import { apply, type Primitive } from '../../shared/xml/primitives';
import { unwind } from './history';
import type { Opened } from './loader';

/** Where files go, by their present path. */
export type Moves = ReadonlyMap<string, string>;

/** The file behind a reference. A document has one path by whichever link it is reached; an archive stays whole. */
export const fileOf = ({ path, document }: Reference): string | undefined =>
  document && !document.path.startsWith(path + sep) ? document.path : path;

/**
 * The files as they must be at their new paths. In documents, links to moved files follow them and all others are
 * rebased, except that with `keepsMissing` those that lead nowhere stay as they are written.
 */
export async function relocate(
  opened: Opened,
  moves: Moves,
  keepsMissing: boolean,
): Promise<Map<string, Uint8Array[]>> {
  const { assets, loader } = opened;
  const documents = new Map(assets.documents.map((document) => [document.path, document]));
  const files = new Map<string, Uint8Array[]>();
  for (const [from, to] of moves) {
    const document = documents.get(from);
    files.set(
      to,
      document
        ? piecesAfter(assets, document, relink(opened, document, moves, keepsMissing))
        : [await loader.tree.read(from)],
    );
  }
  return files;
}

/** The steps hold for the moment only, so that whatever undo brings back later is still relative to the same folder. */
function piecesAfter(assets: Assets, document: XmlDocument, steps: Steps): Uint8Array[] {
  const inverses: Primitive[] = [];
  try {
    for (const primitive of steps) inverses.push(apply(assets, primitive));
    return document.pieces();
  } finally {
    unwind(assets, inverses);
  }
}

function* relink({ assets, loader }: Opened, document: XmlDocument, moves: Moves, keepsMissing: boolean): Steps {
  const path = moves.get(document.path) ?? document.path;
  const keepsBase = dirname(path) === dirname(document.path);
  const base = keepsBase ? linkBase(document) : path;
  function uriOf(reference: Reference): string {
    const { written } = reference;
    const file = fileOf(reference);
    const moved = file && moves.get(file);
    if (!moved || moved === file) return !file && keepsMissing ? written : rebased(document, reference, base);
    const holds = !isAbsoluteLink(written) && !/^file:|\\/i.test(written) && followLink(base, written) === moved;
    return holds ? written : relativeUri(base, moved);
  }
  const changed = assets.referencesOf(document).filter((reference) => uriOf(reference) !== reference.written);
  const users = new Set(changed.flatMap((reference) => [...loader.usersOf(assets, reference)]));
  yield* renameFiles(assets, users, new Map(changed.map((reference) => [reference.written, uriOf(reference)])));
  if (!keepsBase) yield* setAttribute(document.root, 'xml:base', undefined);
}
