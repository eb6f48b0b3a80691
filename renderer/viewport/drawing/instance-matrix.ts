import { Matrix4, Quaternion, Vector3 } from 'three';
import {
  column,
  cross,
  fromAxes,
  IDENTITY,
  length,
  multiply,
  normalize,
  type Matrix,
} from '../../../shared/scene/matrix';
import type { Placement, Scene } from '../../../shared/scene/scene';
import type { PlainInstance } from '../../../shared/scene/types';

/** From a light's or a camera's space to the world's. */
export const instanceMatrix = (placement: Placement, instance: PlainInstance): Matrix =>
  multiply(placement.world, instance.frame ?? IDENTITY);

/** The rotation that keeps the matrix's Z axis, and its Y axis as nearly as it can, whatever the scale or shear. */
export function orientationOf(matrix: Matrix): Quaternion {
  const z = normalize(column(matrix, 2));
  const x = normalize(cross(column(matrix, 1), z));
  if (!length(x)) return new Quaternion();
  return new Quaternion().setFromRotationMatrix(new Matrix4().fromArray(fromAxes(x, cross(z, x), z)));
}

export const originOf = (matrix: Matrix): Vector3 => new Vector3(...column(matrix, 3));

/** Turns the file's own axes into the world's, where Y is up. */
export const fileAxes = (scene: Scene): Quaternion => orientationOf(scene.root?.world ?? IDENTITY);
