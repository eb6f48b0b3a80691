import { libraryItems } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { ensure, freeId, insert } from '../collada/insert';
import { dependenciesOf } from '../collada/pointers';
import { fileName, fragmentUri } from '../collada/uri';
import { UserError } from '../errors';
import { setAttribute, type Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { tag, type Markup } from '../xml/markup';
import { nodeTag } from './nodes';

/** In the order that a node wants their instances. */
export const INSTANCEABLE = ['camera', 'controller', 'geometry', 'light', 'node'];

/** The document's scene, or for one that has none, the nodes and meshes that nothing else in it uses. */
export function shownBy(assets: Assets, document: XmlDocument): XmlElement[] {
  const scene = assets.sceneOf(document);
  if (scene) return [scene];
  const items = libraryItems(document).filter(({ name, id }) => id && INSTANCEABLE.includes(name));
  const parts = items.flatMap((item) =>
    item.name === 'node' ? item.subtree().filter(({ name }) => name === 'node') : item,
  );
  const used = new Set(parts.flatMap((part) => dependenciesOf(assets, part)));
  return items
    .filter((item) => !used.has(item))
    .sort((a, b) => INSTANCEABLE.indexOf(a.name) - INSTANCEABLE.indexOf(b.name));
}

export const instanceTag = ({ name }: XmlElement, url: string): Markup =>
  tag(`instance_${name === 'visual_scene' ? 'node' : name}`, { url });

/** Adds a node, named after a file, at the top of the open file's scene. It makes a scene if there is none. */
export function* addFileNode(assets: Assets, path: string, content: Markup[]): Steps<XmlElement> {
  const { main } = assets;
  const scene = assets.sceneOf(main) ?? (yield* createScene(main));
  if (scene.document !== main) {
    throw new UserError(`The scene itself is in ${fileName(scene.document.path)}. Embed that file first, or open it.`);
  }
  return yield* insert(scene, nodeTag(main, fileName(path).replace(/\.\w+$/, ''), content));
}

/** It is not valid until it has a node. Its id is one that neither document has. */
export function* createScene(document: XmlDocument, other = document): Steps<XmlElement> {
  const library = yield* ensure(document.root, 'library_visual_scenes');
  const scene = yield* insert(library, tag('visual_scene', { id: freeId(document, freeId(other, 'Scene')) }));
  yield* showScene(scene);
  return scene;
}

export function* showScene({ document, id }: XmlElement): Steps {
  yield* setAttribute(yield* ensure(document.root, 'scene', 'instance_visual_scene'), 'url', fragmentUri(id ?? ''));
}
