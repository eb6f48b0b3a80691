import type { Key } from '../xml/key';
import { emptyBox, enclose, isEmpty } from './bounds';
import type { Placement, Scene } from './scene';
import { meshMatrix, posedParts } from './skin';
import type { Box, Mesh, MeshInstance } from './types';

const CORNERS = { triangles: 3, lines: 2, points: 1 };

/** Counts and bounds what a scene draws. It takes one mesh at a time, and keeps none. */
export class Measurement {
  private readonly uses = new Map<Key, { placements: Placement[]; instances: MeshInstance[] }>();
  private readonly counts = { nodes: 0, triangles: 0, lines: 0, points: 0 };
  private readonly faces = emptyBox();
  private readonly others = emptyBox();

  constructor(private readonly scene: Scene) {}

  expect(placements: readonly Placement[]): void {
    for (const placement of placements) {
      if (placement.parent) this.counts.nodes++;
      for (const instance of placement.node.instances) {
        if (instance.kind !== 'mesh') continue;
        let uses = this.uses.get(instance.target);
        if (!uses) this.uses.set(instance.target, (uses = { placements: [], instances: [] }));
        uses.placements.push(placement);
        uses.instances.push(instance);
      }
    }
  }

  add(mesh: Mesh): void {
    const { placements = [], instances = [] } = this.uses.get(mesh.key) ?? {};
    for (const { mode, indices } of mesh.parts)
      this.counts[mode] += (placements.length * indices.length) / CORNERS[mode];
    placements.forEach((placement, at) => {
      const matrix = meshMatrix(placement, instances[at]);
      for (const { mode, positions } of posedParts(this.scene, placement, instances[at], mesh)) {
        enclose(mode === 'triangles' ? this.faces : this.others, positions, matrix);
      }
    });
  }

  /** The bounds are those of the triangles; of lines and points only if there are no triangles. */
  result(): Measurement['counts'] & { bounds: Box | null } {
    return { ...this.counts, bounds: [this.faces, this.others].find((box) => !isEmpty(box)) ?? null };
  }
}
