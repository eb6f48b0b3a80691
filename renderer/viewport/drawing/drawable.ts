import { Box3, Vector3 } from 'three';
import { isEmpty } from '../../../shared/scene/bounds';
import { column, fromAxes, subtract, type Matrix } from '../../../shared/scene/matrix';
import type { Placement, Scene } from '../../../shared/scene/scene';
import { meshMatrix, posedParts } from '../../../shared/scene/skin';
import type { Binding, Instance, MeshInstance, MeshPart } from '../../../shared/scene/types';
import { boxOf, transformBox } from './bounds';
import { GLYPHS, type Glyph } from './glyphs';
import { instanceMatrix } from './instance-matrix';

/** One thing that is drawn and can be picked. It never changes: an edit replaces it. */
export interface Drawable {
  placement: Placement;
  /** Absent for a joint's marker. */
  instance?: Instance;
  /** Set for a marker, which stands for something that has no surface. */
  glyph?: Glyph;
  parts: MeshPart[];
  bindings: readonly Binding[];
  matrix: Matrix;
  /** In the world. */
  box: Box3;
}

export function drawablesOf(scene: Scene, placement: Placement): Drawable[] {
  const drawables: Drawable[] = placement.node.role === 'joint' ? jointMarkers(placement) : [];
  for (const instance of placement.node.instances) {
    const drawable =
      instance.kind === 'mesh' ? surface(scene, placement, instance) : standIn(scene, placement, instance);
    if (drawable) drawables.push(drawable);
  }
  // A transform that is not finite puts it nowhere, and would spoil the bounds of all the rest.
  return drawables.filter(({ box: { min, max } }) => Number.isFinite(min.x + min.y + min.z + max.x + max.y + max.z));
}

function surface(scene: Scene, placement: Placement, instance: MeshInstance): Drawable | undefined {
  const mesh = scene.get('mesh', instance.target);
  if (!mesh?.box) return undefined;
  const parts = posedParts(scene, placement, instance, mesh);
  const local = mesh.skin ? boxOf(parts) : mesh.box;
  if (isEmpty(local)) return undefined;
  const matrix = meshMatrix(placement, instance);
  return { placement, instance, parts, bindings: instance.bindings, matrix, box: transformBox(local, matrix) };
}

function standIn(scene: Scene, placement: Placement, instance: Exclude<Instance, MeshInstance>): Drawable | undefined {
  if (instance.kind === 'node' || (instance.kind === 'missing' && instance.muted)) return undefined;
  if (instance.kind === 'missing') return marker('missing', placement, placement.world, instance);
  const glyph = instance.kind === 'camera' ? 'camera' : scene.get('light', instance.target)?.type;
  return glyph && marker(glyph, placement, instanceMatrix(placement, instance), instance);
}

function jointMarkers(placement: Placement): Drawable[] {
  const joint = marker('joint', placement, placement.world);
  if (placement.parent?.node.role !== 'joint') return [joint];
  const here = column(placement.world, 3);
  const toParent = subtract(column(placement.parent.world, 3), here);
  const bone = marker('bone', placement, fromAxes(toParent, [0, 0, 0], [0, 0, 0], here));
  bone.box.expandByPoint(new Vector3(...column(placement.parent.world, 3)));
  return [joint, bone];
}

function marker(glyph: Glyph, placement: Placement, matrix: Matrix, instance?: Instance): Drawable {
  const box = new Box3().expandByPoint(new Vector3(...column(matrix, 3)));
  return { placement, instance, glyph, parts: [GLYPHS[glyph]], bindings: [], matrix, box };
}
