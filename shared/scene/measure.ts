import { Player, type Moment } from '../animation/player';
import type { Key } from '../xml/key';
import { boxOf, emptyBox, enclose, isEmpty, keepsAxes, surrounds } from './bounds';
import { IDENTITY, multiply, type Matrix } from './matrix';
import { baseMatrix, Scene } from './scene';
import { deformedParts, meshMatrix, posedParts } from './skin';
import { applyStack } from './transform';
import type { Box, Mesh, MeshInstance, MeshPart, SceneUpdate } from './types';

export const CORNERS = { triangles: 3, lines: 2, points: 1 };

/** Counts and bounds what a scene draws. It takes one mesh at a time, and keeps none. */
export class Measurement {
  readonly scene = new Scene();
  readonly player = new Player(this.scene);
  private readonly matrices = new Map<Key, Matrix[]>();
  /** For each skin, the nodes that instance it. */
  private readonly skins = new Map<Key, Map<MeshInstance, Key>>();
  private readonly counts = { nodes: 0, triangles: 0, lines: 0, points: 0 };
  private readonly faces = emptyBox();
  private readonly others = emptyBox();

  /** Without a moment, no animation applies. */
  constructor(private readonly moment?: Moment) {}

  /** Takes all of the scene but its meshes. Placements are costly to keep, and only skins need them. */
  expect({ root, items }: SceneUpdate): void {
    this.scene.apply({ items });
    this.player.learn({ items });
    if (root === undefined) return;
    if (this.moment) this.player.goTo(this.moment);
    this.visit(root, IDENTITY, IDENTITY);
    if (this.skins.size) this.scene.apply({ root, items: [] });
  }

  add(resting: Mesh): void {
    const mesh = this.player.posed(resting);
    const { key, morphing } = mesh;
    const parts = mesh.skin ? mesh.parts : deformedParts(mesh);
    const box = morphing ? boxOf(parts) : mesh.box;
    const matrices = this.matrices.get(key) ?? [];
    this.count(parts, matrices.length);
    const isSolid = parts.every(({ mode }) => mode === 'triangles');
    for (const matrix of matrices) {
      if (!box || surrounds(this.faces, box, matrix)) continue;
      if (isSolid && keepsAxes(matrix)) enclose(this.faces, Float32Array.of(...box.min, ...box.max), matrix);
      else this.enclose(parts, matrix);
    }
    for (const [instance, node] of this.skins.get(key) ?? []) {
      for (const placement of this.scene.placementsOf(node)) {
        this.count(parts, 1);
        this.enclose(posedParts(this.scene, placement, instance, mesh), meshMatrix(placement, instance));
      }
    }
  }

  /** The bounds are those of the triangles; of lines and points only if there are no triangles. */
  result(): Measurement['counts'] & { bounds: Box | null } {
    return { ...this.counts, bounds: [this.faces, this.others].find((box) => !isEmpty(box)) ?? null };
  }

  private visit(key: Key, outer: Matrix, frame: Matrix): void {
    const node = this.scene.get('node', key);
    if (!node) return;
    if (node.role !== 'scene') this.counts.nodes++;
    const world = applyStack(baseMatrix(outer, frame, node), node.transforms);
    // By index: until this is compiled, iterators make garbage for every node.
    const { children, instances } = node;
    for (let at = 0; at < children.length; at++) this.visit(children[at], world, IDENTITY);
    for (let at = 0; at < instances.length; at++) {
      const instance = instances[at];
      if (instance.kind === 'node') this.visit(instance.target, world, instance.frame ?? IDENTITY);
      else if (instance.kind === 'mesh') this.note(instance, key, world);
    }
  }

  private note(instance: MeshInstance, node: Key, world: Matrix): void {
    const { target, joints, frame = IDENTITY } = instance;
    if (joints) return void this.skins.set(target, (this.skins.get(target) ?? new Map()).set(instance, node));
    const matrices = this.matrices.get(target);
    if (matrices) matrices.push(multiply(world, frame));
    else this.matrices.set(target, [multiply(world, frame)]);
  }

  private count(parts: readonly MeshPart[], times: number): void {
    for (const { mode, indices } of parts) this.counts[mode] += (times * indices.length) / CORNERS[mode];
  }

  private enclose(parts: readonly MeshPart[], matrix: Matrix): void {
    for (const { mode, positions } of parts)
      enclose(mode === 'triangles' ? this.faces : this.others, positions, matrix);
  }
}
