import { isAsset } from '../../shared/collada/asset';
import type { Edit } from '../../shared/edits';
import { refuse, UserError } from '../../shared/errors';
import { carriedUri } from '../../shared/references/carry';
import { filesNeeded } from '../../shared/references/embed-plan';
import { Extraction } from '../../shared/references/extract';
import { planMove } from '../../shared/references/move-out';
import type { XmlElement } from '../../shared/xml/element';
import { makeFolderFor, writeFiles } from '../files/write';
import { extensionOf } from '../files/extension';
import { isSameFile } from '../files/tree';
import type { Workspace } from '../workspace/workspace';
import { carry } from './carry';

/**
 * Writes the assets, with all that they need, to a new file. For a move it also gives the edit that puts references
 * in their place: the new file is there first, so that nothing can be lost in between.
 */
export async function extractTo(workspace: Workspace, chosen: readonly XmlElement[], path: string, moves = false) {
  const { assets, opened } = workspace;
  checkNewDocument(workspace, path);
  if (moves && opened.form === 'archive')
    throw new UserError('An archive cannot reference a file outside it. Make a copy instead.');
  if (moves) planMove(assets, chosen);

  const { extraction, files } = await extractionFiles(workspace, chosen, path);
  await makeFolderFor(path);
  await writeFiles(files);

  const copies = [...extraction.copies];
  const ids = copies.flatMap(([original, { id }]): [number, string][] =>
    id && id !== original.id ? [[original.key, id]] : [],
  );
  const edits: Edit[] = moves ? [{ kind: 'moveOut', chosen: chosen.map(({ key }) => key), path, ids }] : [];
  return { edits, assets: copies.flatMap(([original, copy]) => (isAsset(original) && isAsset(copy) ? copy : [])) };
}

function checkNewDocument({ assets, path: open }: Workspace, path: string): void {
  if (extensionOf(path) !== 'dae') refuse(`${path} was not written. Give it the extension .dae.`);
  const inUse = [open, ...assets.documents.map((document) => document.path)];
  if (inUse.some((other) => isSameFile(other, path))) refuse(`${path} is in use here. Extract to another file.`);
}

/** The new file, and those that it needs from an archive. */
export async function extractionFiles(workspace: Workspace, chosen: readonly XmlElement[], path: string) {
  const { assets } = workspace;
  const { tree } = workspace.opened.loader;
  const extraction = new Extraction(assets, chosen, path, workspace.signature);
  const { document, originals } = extraction;
  const needed = filesNeeded({ from: assets, originals }).map((reference) => reference.path);
  const carried = await carry(tree, needed, { tree, path });
  extraction.fill((reference) => carriedUri(document, carried, reference.path));
  const others = carried.map(({ to, bytes }): [string, Uint8Array[]] => [to, [bytes]]);
  return { extraction, files: new Map([[path, document.pieces()], ...others]) };
}
