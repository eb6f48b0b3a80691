import { ensure, freeId, insert } from '../collada/insert';
import { versionOf, type Version } from '../collada/root';
import { sourceMarkup } from '../collada/source-markup';
import type { Shape, Solid, Triangles } from '../collision/shape';
import { UserError } from '../errors';
import { toDigits } from '../numbers';
import { fitStack } from '../scene/fit-stack';
import { column, fromAxes, type Matrix, type Vector } from '../scene/matrix';
import type { Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import { tag, textTag, type Markup } from '../xml/markup';
import { spellNumber } from '../xml/spell-numbers';

/** To seven digits, which is all that an engine keeps. */
export const numbersTag = (name: string, values: readonly number[]): Markup =>
  textTag(name, values.map((value) => spellNumber(toDigits(value, 7))).join(' '));

const AXES: Vector[] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]; // prettier-ignore

/** Degrees about X, then Y, then Z. */
export function anglesOf(matrix: Matrix): Vector {
  const stack = AXES.toReversed().map((axis) => ({ kind: 'rotate' as const, values: [...axis, 0] }));
  const [z, y, x] = fitStack(stack, fromAxes(column(matrix, 0), column(matrix, 1), column(matrix, 2))).slice(-3);
  return [x.values[3], y.values[3], z.values[3]];
}

/** The `<translate>` and `<rotate>` elements that do something. */
export function poseMarkup(position: readonly number[], angles: readonly number[]): Markup[] {
  const turns = AXES.flatMap((axis, at) => (angles[at] ? numbersTag('rotate', [...axis, angles[at]]) : []));
  return [...(position.some(Boolean) ? [numbersTag('translate', position)] : []), ...turns.reverse()];
}

export const matrixMarkup = (matrix: Matrix): Markup[] => poseMarkup(column(matrix, 3), anglesOf(matrix));

/** A mesh or a convex shape needs `geometry`, the URL of one that `geometryMarkup` wrote. */
export const shapeMarkup = (shape: Shape, version: Version, geometry?: string): Markup =>
  tag('shape', {}, [formMarkup(shape, version, geometry), ...matrixMarkup(shape.matrix)]);

function formMarkup(solid: Solid, version: Version, url?: string): Markup {
  switch (solid.kind) {
    case 'box':
      return tag('box', {}, [numbersTag('half_extents', solid.halfExtents)]);
    case 'sphere':
      return tag('sphere', {}, [numbersTag('radius', [solid.radius])]);
    case 'plane':
      return tag('plane', {}, [numbersTag('equation', solid.equation)]);
    case 'convex':
    case 'mesh':
      return tag('instance_geometry', { url });
    default: {
      const { kind, top, bottom } = solid;
      const height = numbersTag('height', [solid.height]);
      if (top[0] === bottom[0] && top[1] === bottom[1]) {
        const radii = kind === 'capsule' && version === '1.5' ? [top[0], Math.min(...top), top[1]] : top;
        return tag(kind, {}, [height, numbersTag('radius', radii)]);
      }
      if (version === '1.5') throw new UserError('COLLADA 1.5 has no tapered shapes. Use a convex hull instead.');
      return tag(`tapered_${kind}`, {}, [height, numbersTag('radius1', top), numbersTag('radius2', bottom)]);
    }
  }
}

export function geometryMarkup(document: XmlDocument, wish: string, solid: Triangles & Pick<Solid, 'kind'>): Markup {
  const { positions, indices, kind } = solid;
  const id = freeId(document, wish);
  const [source, array, vertices] = ['positions', 'array', 'vertices'].map((part) => freeId(document, `${id}-${part}`));
  return tag('geometry', { id }, [
    tag(kind === 'convex' ? 'convex_mesh' : 'mesh', {}, [
      sourceMarkup(source, array, positions, ['X', 'Y', 'Z']),
      tag('vertices', { id: vertices }, [tag('input', { semantic: 'POSITION', source: `#${source}` })]),
      tag('triangles', { count: indices.length / 3 }, [
        tag('input', { semantic: 'VERTEX', source: `#${vertices}`, offset: 0 }),
        tag('p', {}, indices),
      ]),
    ]),
  ]);
}

/** The markup of a shape, after adding the geometry that it needs, with an id near to `wish`. */
export function* prepareShape(document: XmlDocument, shape: Shape, wish: string): Steps<Markup> {
  if (!('positions' in shape)) return shapeMarkup(shape, versionOf(document));
  const library = yield* ensure(document.root, 'library_geometries');
  const geometry = yield* insert(library, geometryMarkup(document, wish, shape));
  return shapeMarkup(shape, versionOf(document), `#${geometry.id}`);
}
