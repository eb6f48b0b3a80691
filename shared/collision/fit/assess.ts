import { sumOf } from '../../numbers';
import type { Vector } from '../../scene/matrix';
import type { Recipe } from '../recipe';
import type { Shape, Triangles } from '../shape';
import { volumeOf } from './convex';
import { gaugeOf, isPlainRound } from './distance';
import { Interior } from './interior';
import { cheapest, diagonal, meshOf, pointAt, rounding, type Mesh } from './points';
import { surfaceSamples } from './sampling';
import { tessellate } from './tessellate';
import { problemOf } from './validity';

export interface Assessment {
  hulls: number;
  /** Of all hulls and meshes together. A box has eight, and a round shape none. */
  vertices: number;
  /** The sum over the shapes, in cubic metres. */
  volume: number;
  /** What the source encloses, with overlaps counted once. An open source has none. */
  meshVolume?: number;
  /** The part of the source's area that is outside every shape, from 0 to 1. */
  outside: number;
  /** In metres. */
  farthestOutside: number;
  /** Points of the source that are outside every shape, to show. */
  outliers?: Float32Array;
  /** It forbids saving, and says which setting to change. */
  problem?: string;
}

/** Closer to a shape than this part of the source's size, a point is on it. */
const TOUCHING = 2e-4;
/** The most tests of a point against a face. */
const WORK = 4e7;

/** A preview assesses the same source at every move of a slider. */
const meshVolumes = new WeakMap<Triangles, number | undefined>();

export function assess(source: Triangles, recipe: Recipe, shapes: Shape[]): Assessment {
  const mesh = meshOf(source);
  const isEmpty = mesh.indices.length === 0;
  if (!isEmpty && !meshVolumes.has(source)) meshVolumes.set(source, new Interior(mesh).volume);
  const meshVolume = meshVolumes.get(source);
  const problem =
    isEmpty && shapes.length === 0
      ? 'The sources have no triangles. Choose a mesh as a source.'
      : problemOf(recipe, shapes);
  return {
    hulls: shapes.length,
    vertices: sumOf(shapes, (shape) =>
      'positions' in shape ? shape.positions.length / 3 : shape.kind === 'box' ? 8 : 0,
    ),
    volume: sumOf(shapes, (shape) => (shape.kind === 'mesh' ? (meshVolume ?? 0) : volumeOfShape(shape))),
    ...(meshVolume && { meshVolume }),
    ...(isEmpty || recipe.type === 'mesh' ? { outside: 0, farthestOutside: 0 } : stickingOut(mesh, shapes)),
    ...(problem && { problem }),
  };
}

function volumeOfShape(shape: Shape): number {
  if (shape.kind === 'plane') return 0;
  if (shape.kind === 'box') return shape.halfExtents.reduce((product, half) => 2 * half * product, 1);
  if (shape.kind === 'sphere') return (4 / 3) * Math.PI * shape.radius ** 3;
  if ('height' in shape && isPlainRound(shape)) {
    return Math.PI * shape.top[0] ** 2 * (shape.height + (shape.kind === 'capsule' ? (4 / 3) * shape.top[0] : 0));
  }
  return Math.abs(volumeOf(meshOf(tessellate(shape))));
}

function stickingOut(mesh: Mesh, shapes: Shape[]): Pick<Assessment, 'outside' | 'farthestOutside' | 'outliers'> {
  const gauges = shapes.filter((shape) => !('indices' in shape) || shape.indices.length > 0).map(gaugeOf);
  if (gauges.length === 0) return { outside: 1, farthestOutside: 0 };
  const touching = TOUCHING * diagonal(mesh.points) + 2 * rounding(mesh.points);
  const affordable = Math.max(100, Math.floor(WORK / sumOf(gauges, ({ faces }) => faces)));
  const outliers: { point: Vector; distance: number }[] = [];
  const measure = (point: Vector) => {
    let distance = Infinity;
    for (const gauge of gauges) {
      distance = Math.min(distance, gauge.atLeast(point, distance));
      if (distance <= touching) return;
    }
    outliers.push({ point, distance });
  };

  const { points: samples } = surfaceSamples(mesh, Math.min(10_000, affordable));
  for (let i = 0; i < samples.length / 3; i++) measure(pointAt(samples, i));
  const outside = outliers.length / (samples.length / 3 || 1);
  const stride = Math.ceil(mesh.points.length / 3 / Math.min(affordable, 200_000));
  for (let i = 0; i < mesh.points.length / 3; i += stride) measure(pointAt(mesh.points, i));

  // Of those that tie, the vertices go first: past a corner, the true distance is greater.
  const worst = cheapest(
    outliers.toReversed(),
    ({ distance }) => -Math.fround(distance),
    Math.min(32, Math.ceil(affordable / 200)),
  );
  const distances = worst.map(({ point }) => Math.min(...gauges.map((gauge) => gauge.exactly(point))));
  const points = new Float32Array(outliers.flatMap(({ point }) => point));
  return { outside, farthestOutside: Math.max(0, ...distances), ...(points.length > 0 && { outliers: points }) };
}
