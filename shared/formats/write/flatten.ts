import { column, cross, determinant, fromAxes, scale, type Matrix } from '../../scene/matrix';
import type { Placement } from '../../scene/scene';
import { meshMatrix, posedParts } from '../../scene/skin';
import type { Binding, Material, MeshPart } from '../../scene/types';
import { soundPart } from './sound-part';
import type { Subject } from './subject';

/** A part where the scene shows it, in metres with Y up. */
export interface FlatPart {
  placement: Placement;
  part: MeshPart;
  binding?: Binding;
  material?: Material;
}

/** For the formats that hold only faces. What all of those lack is listed on the way. */
export function* flatten({ scene, shown, player, losses }: Subject): Iterable<FlatPart> {
  if (player.programme.tracks.length) losses.add('Animation is left out');
  if (shown.some(({ parent }) => parent?.parent))
    losses.add('The hierarchy is flattened, with each mesh where it stands');
  for (const placement of shown) {
    for (const instance of placement.node.instances) {
      const { name } = placement.node;
      if (instance.kind === 'light' || instance.kind === 'camera') losses.add('Lights and cameras are left out', name);
      if (instance.kind !== 'mesh') continue;
      const mesh = scene.get('mesh', instance.target);
      if (!mesh) continue;
      if (mesh.skin ?? mesh.morphing) losses.add('Skins and morphs are frozen in their rest pose', name);
      for (const posed of posedParts(scene, placement, instance, mesh)) {
        const binding = instance.bindings.find(({ symbol }) => symbol === posed.symbol);
        const part = soundPart(placed(posed, meshMatrix(placement, instance)), mesh.name, losses);
        yield { placement, part, binding, material: scene.get('material', binding?.material) };
      }
    }
  }
}

function placed(part: MeshPart, matrix: Matrix): MeshPart {
  const isMirrored = determinant(matrix) < 0;
  const { indices } = part;
  return {
    ...part,
    positions: transformed(part.positions, matrix),
    normals: part.normals && turnedNormals(part.normals, matrix),
    indices: isMirrored && part.mode === 'triangles' ? indices.map((_, at) => indices[at + 2 - 2 * (at % 3)]) : indices,
  };
}

/** The cofactors keep normals upright under uneven scale. Their length is not kept. */
export function turnedNormals(normals: Float32Array, matrix: Matrix): Float32Array {
  const [x, y, z] = [0, 1, 2].map((index) => column(matrix, index));
  const sign = determinant(matrix) < 0 ? -1 : 1;
  const [a, b, c] = [cross(y, z), cross(z, x), cross(x, y)].map((axis) => scale(axis, sign));
  return transformed(normals, fromAxes(a, b, c));
}

function transformed(points: Float32Array, m: Matrix): Float32Array {
  const moved = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    for (let row = 0; row < 3; row++)
      moved[at + row] = m[row] * points[at] + m[4 + row] * points[at + 1] + m[8 + row] * points[at + 2] + m[12 + row];
  }
  return moved;
}

/** UVs, taken as X and Y. */
export function placedUvs(uvs: Float32Array, m: Matrix): Float32Array {
  const moved = new Float32Array(uvs.length);
  const [a, b, c, d, x, y] = [m[0], m[1], m[4], m[5], m[12], m[13]];
  for (let at = 0; at < uvs.length; at += 2) {
    moved[at] = a * uvs[at] + c * uvs[at + 1] + x;
    moved[at + 1] = b * uvs[at] + d * uvs[at + 1] + y;
  }
  return moved;
}
