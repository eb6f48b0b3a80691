import { column, cross, IDENTITY, invert, multiply, type Matrix } from './matrix';
import type { Placement, Scene } from './scene';
import type { Mesh, MeshInstance, MeshPart, Skin } from './types';

/** From a mesh's space to the world's. */
export const meshMatrix = (placement: Placement, instance: MeshInstance): Matrix =>
  multiply(placement.world, instance.frame ?? IDENTITY);

/**
 * The parts to draw under `meshMatrix`: the mesh's own, or for a skin, copies that follow its joints.
 * Ask again when the placement or one of `instance.joints` moves.
 */
export function posedParts(scene: Scene, placement: Placement, instance: MeshInstance, mesh: Mesh): MeshPart[] {
  const { skin } = mesh;
  if (!skin) return mesh.parts;
  const toMesh = invert(meshMatrix(placement, instance)) ?? IDENTITY;
  const palette = skin.inverseBinds.map((inverseBind, index) => {
    const joint = nearest(scene.placementsOf(instance.joints?.[index] ?? -1), placement);
    return joint ? [toMesh, joint.world, inverseBind, skin.bindShape].reduce(multiply) : skin.bindShape;
  });
  return mesh.parts.map((part) => deform(part, skin, palette));
}

/** A rig that is instanced twice has two placements of each joint; a skin follows those of its own copy. */
function nearest(joints: readonly Placement[], skinned: Placement): Placement | undefined {
  if (joints.length < 2) return joints[0];
  const ancestors = new Map<Placement, number>();
  for (let above: Placement | undefined = skinned; above; above = above.parent) ancestors.set(above, ancestors.size);
  const distance = (joint: Placement | undefined): number => {
    while (joint && !ancestors.has(joint)) joint = joint.parent;
    return joint ? (ancestors.get(joint) ?? 0) : Infinity;
  };
  return joints.reduce((best, joint) => (distance(joint) < distance(best) ? joint : best));
}

function deform(part: MeshPart, skin: Skin, palette: Matrix[]): MeshPart {
  const positions = part.positions.slice();
  const normals = part.normals?.slice();
  const m = new Array<number>(16);
  for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
    blend(m, skin, palette, part.origins?.[vertex] ?? vertex);
    const [x, y, z] = part.positions.subarray(at, at + 3);
    for (let axis = 0; axis < 3; axis++)
      positions[at + axis] = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];
    if (normals) turnNormal(normals, at, m);
  }
  return { ...part, positions, normals };
}

function blend(sum: number[], { starts, joints, weights, bindShape }: Skin, palette: Matrix[], origin: number): void {
  sum.fill(0);
  let total = 0;
  for (let influence = starts[origin]; influence < starts[origin + 1]; influence++) {
    const matrix = palette[joints[influence]] ?? bindShape;
    total += weights[influence];
    for (let cell = 0; cell < 16; cell++) sum[cell] += weights[influence] * matrix[cell];
  }
  for (let cell = 0; cell < 16; cell++) sum[cell] = total ? sum[cell] / total : bindShape[cell];
}

/** Normals go through the cofactors, which keeps them upright under uneven scale. */
function turnNormal(normals: Float32Array, at: number, m: Matrix): void {
  const [x, y, z] = [column(m, 0), column(m, 1), column(m, 2)];
  const [a, b, c] = [cross(y, z), cross(z, x), cross(x, y)];
  const turned = a.map((_, axis) => a[axis] * normals[at] + b[axis] * normals[at + 1] + c[axis] * normals[at + 2]);
  const size = Math.hypot(...turned) || 1;
  for (let axis = 0; axis < 3; axis++) normals[at + axis] = turned[axis] / size;
}
