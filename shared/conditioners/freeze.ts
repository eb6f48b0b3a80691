import { tidy } from '../animation/keys';
import { findNamed } from '../collada/address';
import { libraryItems } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { setLink } from '../collada/links';
import { groupBy } from '../group-by';
import { findAnchors } from '../meshing/anchors';
import { copyGeometries } from '../meshing/copy';
import { Freezing } from '../meshing/freezing';
import { levelsOf } from '../meshing/levels';
import { readMesh } from '../meshing/read';
import { surveying, type Survey } from '../meshing/survey';
import { transformed } from '../meshing/transform';
import { writeMesh } from '../meshing/write';
import { toDigits } from '../numbers';
import { outermost, removeAsset } from '../references/gather';
import { column, length, type Matrix } from '../scene/matrix';
import { setNumbers, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { conditioner } from './conditioner';
import { choice, nodes } from './options';

export const freeze = conditioner({
  title: 'Freeze transforms',
  summary: 'Moves the transforms of still nodes into their meshes. Everything stays where it is.',
  options: { nodes: nodes('Only these nodes'), shared: choice('Shared meshes', ['copy', 'keep']) },
  run: (context, options) =>
    surveying(context, function* (survey) {
      const { assets } = context;
      const chosen = outermost(new Set(options.nodes.map((label) => findNamed(assets, label, ['node']))));
      const items = (name: string) => assets.own.flatMap((document) => libraryItems(document, name));
      const tops = chosen.length
        ? chosen
        : [...items('visual_scene').flatMap((scene) => scene.all('node')), ...items('node')];
      let anchors = findAnchors(assets);
      const freezing = new Freezing(survey, anchors, options.shared === 'copy');
      const components = yield* freezing.unpack(tops);
      if (components.size) {
        yield* dropSpent(assets, components);
        anchors = findAnchors(assets);
      }
      yield* freezing.strip(tops.filter(({ parent }) => parent));
      for (const [geometry, moves] of freezing.moves) {
        const isSpare = anchors.users.get(geometry)?.every((user) => moves.has(user)) ?? true;
        yield* moveGeometry(survey, geometry, moves, isSpare);
      }
    }),
});

/** Removes the library's components that nothing shows any more. */
function* dropSpent(assets: Assets, components: Set<XmlElement>): Steps {
  const { users } = findAnchors(assets);
  const isLive = (element: XmlElement) => assets.keys.find(element.key) === element;
  const isSpent = (component: XmlElement) =>
    component.parent?.name === 'library_nodes' && !component.subtree().some((part) => users.get(part)?.some(isLive));
  for (let spent; (spent = [...components].filter(isSpent)).length;)
    for (const component of spent) yield* removeAsset(component);
}

/** Instances that move alike share a copy. If nothing else needs the original, the first of them take that. */
function* moveGeometry(survey: Survey, geometry: XmlElement, moves: Map<XmlElement, Matrix>, isSpare: boolean): Steps {
  const { assets } = survey;
  const alike = [...groupBy([...moves], ([, matrix]) => matrix.map(tidy).join()).values()];
  const levels = levelsOf(assets, geometry).flatMap((level) =>
    level.geometry.document === geometry.document ? level.geometry : [],
  );
  for (const [at, instances] of alike.slice(Number(isSpare)).entries()) {
    const [copy] = yield* copyGeometries(assets, [geometry, ...levels], `-${at + 2}`);
    for (const [instance] of instances) yield* setLink(instance, assets.urlTo(instance.document, copy));
    yield* moveWithLevels(survey, copy, instances[0][1]);
  }
  if (isSpare) yield* moveWithLevels(survey, geometry, alike[0][0][1]);
}

function* moveWithLevels(survey: Survey, full: XmlElement, matrix: Matrix): Steps {
  const levels = levelsOf(survey.assets, full).filter(({ geometry }) => geometry.document === full.document);
  const growth = Math.max(...[0, 1, 2].map((axis) => length(column(matrix, axis))));
  for (const { element, distance } of levels) yield* setNumbers(element, [toDigits(distance * growth, 6)]);
  for (const geometry of [full, ...levels.map((level) => level.geometry)]) {
    const mesh = readMesh(survey.assets, geometry);
    if (typeof mesh === 'string') survey.leave(geometry, mesh);
    else yield* writeMesh(survey, mesh, transformed(mesh, matrix));
  }
}
