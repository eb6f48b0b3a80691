import { MathUtils, OrthographicCamera, PerspectiveCamera } from 'three';
import { column, length, type Matrix } from '../../../shared/scene/matrix';
import type { Scene } from '../../../shared/scene/scene';
import type { Camera } from '../../../shared/scene/types';
import type { Drawable } from '../drawing/drawable';
import { orientationOf, originOf } from '../drawing/instance-matrix';
import type { ViewCamera } from './orbit';

/** One of the file's cameras, where the scene places it. */
export interface PlacedCamera extends Pick<Drawable, 'placement' | 'matrix'> {
  lens: Camera;
}

export function placedCameras(scene: Scene, drawables: Iterable<Drawable>): PlacedCamera[] {
  return [...drawables].flatMap(({ placement, instance, matrix }) => {
    const lens = instance?.kind === 'camera' && scene.get('camera', instance.target);
    return lens ? [{ placement, matrix, lens }] : [];
  });
}

/** Keeps the extent that the file states, the vertical one if it states both, and takes the picture's aspect. */
export function fileCamera({ lens, matrix }: { lens: Camera; matrix: Matrix }, aspect: number): ViewCamera {
  const unit = length(column(matrix, 2)) || 1;
  const far = (lens.far > lens.near ? lens.far : 1e6) * unit;
  let camera: ViewCamera;
  if (lens.type === 'orthographic') {
    const y = (lens.y ?? (lens.x ?? 1) / aspect) * unit;
    camera = new OrthographicCamera(-y * aspect, y * aspect, y, -y, lens.near * unit, far);
  } else {
    const slope = Math.tan(MathUtils.degToRad(lens.x ?? 45) / 2) / aspect;
    const near = lens.near > 0 ? lens.near * unit : far / 1e6;
    camera = new PerspectiveCamera(lens.y ?? 2 * MathUtils.radToDeg(Math.atan(slope)), aspect, near, far);
  }
  camera.position.copy(originOf(matrix));
  camera.quaternion.copy(orientationOf(matrix));
  camera.updateMatrixWorld();
  return camera;
}
