import { libraryItems } from '../../shared/collada/asset';
import { Assets } from '../../shared/collada/assets';
import { fileName } from '../../shared/collada/uri';
import { Users } from '../../shared/collada/users';
import { visualScenes } from '../../shared/collada/visual-scene';
import { addNamedMeshes, blankLike, namedMeshes, type NamedMeshes } from '../../shared/collision/named-export';
import type { NamingEngine } from '../../shared/collision/naming';
import { removeAllNodes } from '../../shared/collision/store';
import { refuse } from '../../shared/errors';
import type { Exported } from '../../shared/ipc/collision';
import { concat } from '../../shared/xml/bytes';
import { remove, type Steps } from '../../shared/xml/compose';
import { XmlDocument } from '../../shared/xml/document';
import type { XmlElement } from '../../shared/xml/element';
import { apply } from '../../shared/xml/primitives';
import { documentFrom } from '../../shared/xml/spell';
import { extensionOf } from '../files/extension';
import { realPathOf } from '../files/paths';
import { writeFiles } from '../files/write';
import { filesToSave } from './save';
import type { Workspace } from './workspace';

/** Writes a copy of the model with its collision as named meshes, or with `alone` only those. The workspace stays as it is. */
export async function exportNamed(
  workspace: Workspace,
  path: string,
  engine: NamingEngine,
  alone: boolean,
): Promise<Exported> {
  const { assets, opened, signature } = workspace;
  if (extensionOf(path) !== 'dae') refuse(`${path} was not written. Give it the extension .dae.`);
  if ([workspace.path, ...assets.documents.map((each) => each.path)].map(realPathOf).includes(realPathOf(path))) {
    refuse(`The export would replace ${fileName(path)}, which it is made from. Give it another name.`);
  }
  await workspace.completeForCollada();
  const named = namedMeshes(assets, engine, !alone);
  const files = new Map(alone ? [] : await filesToSave(opened, path));
  const document = alone
    ? documentFrom(path, blankLike(assets, signature.tool, signature.time))
    : new XmlDocument(path, concat(files.get(path) ?? []));
  const copy = new Assets([document]);
  const steps = alone
    ? addNamedMeshes(libraryItems(document, 'visual_scene')[0], named)
    : intoModel(assets, copy, named);
  for (const primitive of steps) apply(copy, primitive);
  await writeFiles(files.set(path, document.pieces()));
  return { path, meshes: named.meshes.map(({ name }) => name), notes: named.notes };
}

function* intoModel(original: Assets, copy: Assets, named: NamedMeshes): Steps {
  const inCopy = (element: XmlElement): XmlElement =>
    element.parent ? inCopy(element.parent).children[element.parent.children.indexOf(element)] : copy.main.root;
  const isOwn = ({ document }: XmlElement) => document === original.main;
  const shown = visualScenes(original).at(0);
  if (!shown || !isOwn(shown))
    refuse('This file has no scene of its own to add meshes to. Export the collision alone.');
  const scene = inCopy(shown);
  const superseded = [...new Set(named.superseded)].map((key) => original.element(key));
  if (!superseded.every(isOwn)) {
    named.notes.push('Meshes that a referenced file names as collision go along as they are. Embed that file first.');
  }
  for (const instance of superseded.filter(isOwn).map(inCopy)) yield* remove(instance);
  yield* addNamedMeshes(scene, named);
  yield* removeAllNodes({ assets: copy, users: new Users(copy) });
}
