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
  const ancestors = new Map<Placement | undefined, number>();
  for (let above: Placement | undefined = placement; above; above = above.parent) ancestors.set(above, ancestors.size);
  const meeting = (joint: Placement | undefined): number => {
    while (joint && !ancestors.has(joint)) joint = joint.parent;
    return ancestors.get(joint) ?? ancestors.size - 1;
  };
  // A rig that is instanced twice has two placements of each joint; a skin follows those of its own copy.
  const joints = skin.inverseBinds.map((_, index) =>
    scene
      .placementsOf(instance.joints?.[index] ?? -1)
      .reduce<Placement | undefined>(
        (best, joint) => (best && meeting(best) <= meeting(joint) ? best : joint),
        undefined,
      ),
  );
  // What the node shares with its joints must move the mesh once only.
  const shared = instance.movesWithNode ? [...ancestors.keys()][Math.max(0, ...joints.map(meeting))] : placement;
  const toMesh = invert(meshMatrix(shared ?? placement, instance)) ?? IDENTITY;
  const palette = skin.inverseBinds.map((inverseBind, index) => {
    const world = joints[index]?.world ?? instance.looseJoints?.[index];
    return world ? [toMesh, world, inverseBind, skin.bindShape].reduce(multiply) : skin.bindShape;
  });
  return mesh.parts.map((part) => deform(part, skin, palette));
}

function deform(part: MeshPart, skin: Skin, palette: Matrix[]): MeshPart {
  const positions = part.positions.slice();
  const normals = part.normals?.slice();
  const { keep = 1, offsets } = skin.morph ?? {};
  const m = new Array<number>(16).fill(0);
  for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
    const origin = part.origins?.[vertex] ?? vertex;
    blend(m, skin, palette, origin);
    const [x, y, z] = [positions[at], positions[at + 1], positions[at + 2]];
    for (let axis = 0; axis < 3; axis++) {
      const skinned = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];
      positions[at + axis] = keep * skinned + (offsets?.[3 * origin + axis] ?? 0);
    }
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
