import { sumOf } from '../../numbers';
import { cross, dot, IDENTITY, length, multiply, normalize, rotation, scale, subtract } from '../../scene/matrix';
import { transformPoint, type Vector } from '../../scene/matrix';
import type { Recipe } from '../recipe';
import type { Shape, Triangles } from '../shape';
import { beyond, convexShape, cornersBehind, hullOf, planesOf } from './convex';
import { axesAround, extent, mean, moved, pointAt, withVolume, WORLD_AXES, type Points } from './points';
import { sourcePoints, type FitOptions } from './source';

export type KdopRecipe = Extract<Recipe, { type: 'kdop' }>;

export interface KdopPlane {
  direction: Vector;
  /** From the centre. */
  offset: number;
  /** Anticlockwise from outside. A plane that only touches the shape has fewer than three. */
  polygon: Vector[];
}

export interface Kdop {
  centre: Vector;
  /** Those that the cut-off leaves. */
  planes: KdopPlane[];
  shape: Shape & Triangles;
}

/** The unit directions of a recipe, rotated, in the space of the source. */
export function kdopDirections(recipe: KdopRecipe, { engine }: FitOptions = {}): Vector[] {
  const [x, y, z] = WORLD_AXES;
  const turn = multiply(
    multiply(rotation(y, recipe.rotateY), rotation(z, recipe.rotateZ)),
    rotation(x, recipe.rotateX),
  );
  return presetDirections(recipe).map((direction) => {
    const turned = transformPoint(turn, direction);
    return engine === 'dagor' ? [turned[0], turned[1], -turned[2]] : turned;
  });
}

const STEPS = [1, 0, -1];
const LATTICE = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vector => [x, y, z])));
const latticeWith = (...nonZero: number[]) =>
  nonZero.flatMap((count) => LATTICE.filter((step) => dot(step, step) === count).map(normalize));
const turns = (count: number) => Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count);

function presetDirections({ preset, segments, rings }: KdopRecipe): Vector[] {
  const { sin, cos } = Math;
  const around = (axis: Vector, at: (angle: number) => Vector) => [
    axis,
    scale(axis, -1),
    ...turns(segments).map((angle) => at(angle - Math.PI / 2)),
  ];
  switch (preset) {
    case '6':
      return latticeWith(1);
    case '14':
      return latticeWith(1, 3);
    case '18':
      return latticeWith(1, 2);
    case '26':
      return latticeWith(1, 3, 2);
    case 'x':
      return around([1, 0, 0], (t) => [0, sin(t), cos(t)]);
    case 'y':
      return around([0, 1, 0], (t) => [cos(t), 0, sin(t)]);
    case 'z':
      return around([0, 0, 1], (t) => [cos(t), sin(t), 0]);
    case 'custom':
      return turns(rings)
        .flatMap((u) => turns(segments).map((w): Vector => [sin(u) * cos(w), -cos(u), -sin(u) * sin(w)]))
        .filter((direction, i, all) => all.findIndex((other) => length(subtract(other, direction)) < 0.001) === i);
  }
}

/** The k-DOP of a source, with its planes for display. */
export function kdop(source: Triangles, recipe: KdopRecipe, options: FitOptions = {}): Kdop {
  const points = sourcePoints(source, options);
  return kdopAround(options.engine === 'dagor' || points.length === 0 ? points : withVolume(points), recipe, options);
}

/** The steps and tolerances are those of Dagor's generator. */
export function kdopAround(points: Points, recipe: KdopRecipe, options: FitOptions): Kdop {
  const centre = mean(points);
  let planes = (points.length > 0 ? kdopDirections(recipe, options) : []).map((direction) => ({
    direction,
    offset: extent(points, direction)[1] - dot(centre, direction),
  }));
  const tolerance = 1e-5 * Math.max(...planes.map(({ offset }) => offset));
  let { corners, faces } = intersect(planes, tolerance);
  if (recipe.cutOff > 0) {
    const areas = faces.map((face) => polygonArea(face.map((corner) => corners[corner])));
    const least = (Math.max(...areas) * recipe.cutOff) / 100;
    planes = planes.filter((_, i) => areas[i] >= least);
    ({ corners, faces } = intersect(planes, tolerance));
  }
  const placed = corners.map((corner) => moved(centre, corner, 1));
  const fans = faces.flatMap((face) => face.slice(2).flatMap((corner, i) => [face[0], face[i + 1], corner]));
  const closed = options.engine === 'dagor' ? undefined : solidBehind(planes, centre);
  return {
    centre,
    planes: planes.map((plane, i) => ({ ...plane, polygon: faces[i].map((corner) => placed[corner]) })),
    shape: closed ?? {
      kind: 'convex',
      positions: new Float32Array(placed.flat()),
      indices: new Uint32Array(fans),
      matrix: IDENTITY,
    },
  };
}

/** Without the engine's tolerances, which can tangle a thin shape. Undefined if the planes enclose nothing. */
function solidBehind(planes: Omit<KdopPlane, 'polygon'>[], centre: Vector): (Shape & Triangles) | undefined {
  const directions = planesOf(hullOf(new Float64Array(planes.flatMap(({ direction }) => direction))));
  if (directions.length === 0 || beyond(directions, 0, 0, 0) > -1e-6) return undefined;
  const placed = planes.flatMap(({ direction, offset }) => [...direction, offset + dot(direction, centre)]);
  return convexShape(cornersBehind(new Float64Array(placed), centre), { tolerance: 1e-9 });
}

/** The corners where three planes meet behind all the others, and those of each plane in order. */
function intersect(planes: Omit<KdopPlane, 'polygon'>[], tolerance: number) {
  const corners: Vector[] = [];
  const touched = planes.map(() => new Set<number>());
  const normals = planes.map(({ direction }) => direction);
  const offsets = planes.map(({ offset }) => offset);
  for (let a = 0; a < planes.length; a++) {
    for (let b = a + 1; b < planes.length; b++) {
      // Two planes share a line. The rest leave a stretch of it, and a third makes a corner if it crosses that.
      const along = cross(normals[a], normals[b]);
      if (length(along) < 0.001) continue;
      const start = scale(
        moved(scale(cross(normals[b], along), offsets[a]), cross(along, normals[a]), offsets[b]),
        1 / dot(along, along),
      );
      let [from, to] = [-Infinity, Infinity];
      for (let c = 0; c < planes.length && from <= to; c++) {
        const slope = dot(normals[c], along);
        const limit = (offsets[c] + tolerance - dot(normals[c], start)) / slope;
        if (slope > 0) to = Math.min(to, limit);
        else if (slope < 0) from = Math.max(from, limit);
        else if (dot(normals[c], start) > offsets[c] + tolerance) to = -(from = Infinity);
      }
      for (let c = b + 1; c < planes.length && from <= to; c++) {
        const determinant = dot(normals[c], along);
        const at = (offsets[c] - dot(normals[c], start)) / determinant;
        if (Math.abs(determinant) < 0.001 || at < from || at > to) continue;
        const point = moved(start, along, at);
        let corner = corners.findIndex((other) => length(subtract(other, point)) <= 10 * tolerance);
        if (corner < 0) corner = corners.push(point) - 1;
        for (const plane of [a, b, c]) touched[plane].add(corner);
      }
    }
  }
  return { corners, faces: touched.map((face, i) => anticlockwise([...face], corners, normals[i])) };
}

function anticlockwise(face: number[], corners: Vector[], normal: Vector): number[] {
  const [x, , z] = axesAround(normal);
  const points = new Float64Array(face.flatMap((corner) => corners[corner]));
  const middle = mean(points);
  const angles = face.map((_, i) => {
    const spoke = subtract(pointAt(points, i), middle);
    return Math.atan2(dot(spoke, x), dot(spoke, z));
  });
  return [...face.keys()].sort((a, b) => angles[a] - angles[b]).map((i) => face[i]);
}

const polygonArea = (polygon: Vector[]): number =>
  sumOf([...polygon.keys()].slice(2), (i) =>
    length(cross(subtract(polygon[i - 1], polygon[0]), subtract(polygon[i], polygon[0]))),
  ) / 2;
