import { Box3, Camera, Vector3, type Object3D } from 'three';
import { IDENTITY } from '../../shared/scene/matrix';
import type { MeshPart } from '../../shared/scene/types';
import { Batch } from './drawing/batch';
import { beginFrame, gpuDone, isGpuBusy } from './drawing/gpu';
import { Grid } from './drawing/grid';
import { lookOf } from './shading/look';
import { createPasses } from './shading/passes';
import { plain } from './shading/recipe';

const TRIANGLE: MeshPart = {
  mode: 'triangles',
  positions: new Float32Array(9),
  normals: new Float32Array(9),
  uvs: [],
  colors: [],
  indices: new Uint32Array([0, 1, 2]),
};

/** They are kept, since their programs would end with them. */
let objects: Object3D[] | undefined;

/** Makes the context, its buffers and the two programs that nearly every file needs, so that the first file need not wait for them. */
export function warmUp(width: number, height: number): void {
  if (isGpuBusy()) return;
  const renderer = beginFrame(width, height);
  for (const object of (objects ??= [triangle(), new Grid().object])) renderer.render(object, new Camera());
  // A flush is not enough: the device puts the work off until something waits for it.
  void gpuDone();
}

function triangle(): Object3D {
  const batch = new Batch(TRIANGLE, lookOf(TRIANGLE, [], undefined), false);
  batch.add({ matrix: IDENTITY, box: new Box3().expandByPoint(new Vector3()) });
  batch.prepare(createPasses(plain('studio', [1, 1, 1, 1]), { hasSides: true, wireframe: false, shared: {} }));
  return batch.object;
}
