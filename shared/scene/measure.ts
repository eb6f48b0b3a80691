import type { Key } from '../xml/key';
import { emptyBox, enclose, isEmpty, keepsAxes, surrounds } from './bounds';
import type { Matrix } from './matrix';
import type { Placement, Scene } from './scene';
import { meshMatrix, posedParts } from './skin';
import type { Box, Mesh, MeshInstance, MeshPart } from './types';

const CORNERS = { triangles: 3, lines: 2, points: 1 };

interface Uses {
  matrices: Matrix[];
  skinned: [Placement, MeshInstance][];
}

/** Counts and bounds what a scene draws. It takes one mesh at a time, and keeps none. */
export class Measurement {
  private readonly uses = new Map<Key, Uses>();
  private readonly counts = { nodes: 0, triangles: 0, lines: 0, points: 0 };
  private readonly faces = emptyBox();
  private readonly others = emptyBox();

  constructor(private readonly scene: Scene) {}

  expect(placements: readonly Placement[]): void {
    this.counts.nodes += Math.max(0, placements.length - 1);
    for (const placement of placements) if (placement.node.instances.length) this.expectInstances(placement);
  }

  add(mesh: Mesh): void {
    const { matrices = [], skinned = [] } = this.uses.get(mesh.key) ?? {};
    for (const { mode, indices } of mesh.parts)
      this.counts[mode] += ((matrices.length + skinned.length) * indices.length) / CORNERS[mode];
    const { box, parts } = mesh;
    const isSolid = parts.every(({ mode }) => mode === 'triangles');
    for (const matrix of matrices) {
      if (!box || surrounds(this.faces, box, matrix)) continue;
      if (isSolid && keepsAxes(matrix)) enclose(this.faces, Float32Array.of(...box.min, ...box.max), matrix);
      else for (const { mode, positions } of parts) enclose(this.boxFor(mode), positions, matrix);
    }
    for (const [placement, instance] of skinned) {
      for (const { mode, positions } of posedParts(this.scene, placement, instance, mesh)) {
        enclose(this.boxFor(mode), positions, meshMatrix(placement, instance));
      }
    }
  }

  /** The bounds are those of the triangles; of lines and points only if there are no triangles. */
  result(): Measurement['counts'] & { bounds: Box | null } {
    return { ...this.counts, bounds: [this.faces, this.others].find((box) => !isEmpty(box)) ?? null };
  }

  private expectInstances(placement: Placement): void {
    for (const instance of placement.node.instances) {
      if (instance.kind !== 'mesh') continue;
      let uses = this.uses.get(instance.target);
      if (!uses) this.uses.set(instance.target, (uses = { matrices: [], skinned: [] }));
      if (instance.joints) uses.skinned.push([placement, instance]);
      else uses.matrices.push(meshMatrix(placement, instance));
    }
  }

  private boxFor(mode: MeshPart['mode']): Box {
    return mode === 'triangles' ? this.faces : this.others;
  }
}
