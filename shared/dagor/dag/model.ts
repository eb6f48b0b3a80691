// From Dagor's left-handed space to COLLADA's. Top nodes mirror Z, so vertices stay as they are stored.
import { plainMaterial, type ModelMaterial, type ModelMesh, type ModelNode, type Stream } from '../../formats/model';
import type { Source } from '../../formats/format';
import { groupBy } from '../../group-by';
import { determinant, multiply, scaling, type Matrix } from '../../scene/matrix';
import { fewInWords } from '../../words';
import type { Markup } from '../../xml/markup';
import { readable } from '../text';
import { smoothedNormals } from './smoothing';
import type { Dag, DagMaterial, DagMesh, DagNode, Indexed } from './types';

export const MIRROR_Z = scaling(1, 1, -1);

const SLOTS = { diffuse: 0, bump: 2 };
const LAST_UV_SET = 10;

type Warn = Source['warn'];

export function modelOf(dag: Dag, warn: Warn, extraOf?: (node: DagNode) => Markup): ModelNode[] {
  for (const [what, places] of groupBy(dag.unread, ({ what }) => what)) {
    const where = places.flatMap(({ node }) => (node ? `"${readable(node)}"` : []));
    const shown = fewInWords(where, 3);
    warn(
      `dag/unread-${what.replaceAll(' ', '-')}`,
      `Daedal does not read the ${what} ${shown ? `of ${shown}` : 'in this file'}.`,
    );
  }
  const materials = dag.materials.map((material, index) => materialOf(material, index, warn));
  function convert(node: DagNode, matrix: Matrix, parent?: Matrix): ModelNode {
    const name = readable(node.name) || 'node';
    const world = parent ? multiply(parent, matrix) : matrix;
    if (!matrix.every(Number.isFinite)) warn('number/not-finite', `The matrix of "${name}" is not finite.`);
    const own = node.materials.map((index) => materials[index]);
    return {
      name,
      matrix,
      mesh: node.mesh?.positions.length ? meshOf(name, node.mesh, own, determinant(world) < 0, warn) : undefined,
      children: node.children.map((child) => convert(child, child.matrix, world)),
      extra: extraOf?.(node),
    };
  }
  const top = multiply(MIRROR_Z, dag.root.matrix);
  if (dag.root.mesh) warn('dag/root-mesh', 'The root has a mesh, which Dagor and Daedal leave out.');
  return dag.root.children.map((node) => convert(node, multiply(top, node.matrix)));
}

function materialOf(
  { name, colors, power, twoSided, textures }: DagMaterial,
  index: number,
  warn: Warn,
): ModelMaterial {
  const material = plainMaterial(readable(name) || `material${index + 1}`);
  const [ambient, diffuse, specular, emission] = colors.map((color) => color.map((part) => part / 255));
  for (const [slot, path] of textures) {
    const channel = slot === SLOTS.diffuse ? 'diffuse' : slot === SLOTS.bump ? 'bump' : undefined;
    if (channel) material.textures[channel] = { path: readable(path).replace(/^\.[\\/]/, '') };
    else
      warn(
        'dag/texture-slot',
        `Only Dagor's shader knows what "${readable(path)}" in slot ${slot} is for, so it is not shown.`,
      );
  }
  return { ...material, colors: { ambient, diffuse, specular, emission }, shininess: power, doubleSided: twoSided };
}

/**
 * Dagor takes a face's side from its corners in the world, and COLLADA from those in the mesh. So the order is
 * reversed for the change of hand, except in a node that mirrors.
 */
function meshOf(name: string, mesh: DagMesh, materials: ModelMaterial[], mirrors: boolean, warn: Warn): ModelMesh {
  const { positions, indices, slots } = mesh;
  const streams: (Indexed & Stream)[] = [
    { semantic: 'NORMAL', ...(mesh.normals ?? smoothedNormals(mesh, mirrors ? 1 : -1)) },
  ];
  for (const channel of mesh.channels.toSorted((a, b) => a.id - b.id)) {
    if (channel.id > LAST_UV_SET || !channel.width)
      warn('dag/channel', `Channel ${channel.id} of "${name}" is not read.`);
    else streams.push(channel.id ? resized(channel, 'TEXCOORD', 2) : resized(channel, 'COLOR', 3));
  }
  const lists = [indices, ...streams.map((stream) => stream.indices)];
  const order = mirrors ? [0, 1, 2] : [0, 2, 1];
  // 3ds Max numbers the sides of a box even if it has one material, and wraps such slots around.
  const byMaterial = groupBy(slots.keys(), (face) => materials[slots[face] % materials.length]);
  const faces = [...byMaterial].map(([material, members]) => {
    const corners = new Int32Array(3 * members.length * lists.length);
    let at = 0;
    for (const face of members)
      for (const corner of order) for (const list of lists) corners[at++] = list[3 * face + corner];
    return { material, counts: new Int32Array(members.length).fill(3), indices: corners, perCorner: streams };
  });
  return { name, positions, perVertex: [], faces };
}

function resized({ width: stored, values, indices }: Indexed, semantic: Stream['semantic'], width: number) {
  const kept = new Float32Array((values.length / stored) * width);
  for (let at = 0; at < kept.length; at++) {
    if (at % width < stored) kept[at] = values[Math.floor(at / width) * stored + (at % width)];
  }
  return { semantic, width, values: kept, indices };
}
