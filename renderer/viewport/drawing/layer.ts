import { Group, type Material } from 'three';
import { determinant } from '../../../shared/scene/matrix';
import type { Binding, MeshPart } from '../../../shared/scene/types';
import type { Tone } from '../../store/tint';
import { lookOf, type Look } from '../shading/look';
import { Batch, type Slot } from './batch';
import type { Drawable } from './drawable';

/** Drawables sorted into batches. Adding or removing one costs the same in a scene of any size. */
export class Layer {
  readonly group = new Group();
  private readonly batches = new Map<MeshPart, Map<string, Batch>>();
  private readonly slots = new Map<Drawable, Slot[]>();

  constructor(private readonly passesOf: (look: Look) => Material[]) {}

  get size(): number {
    return this.slots.size;
  }

  add(drawable: Drawable, tone?: Tone): void {
    const { parts, bindings, matrix, box } = drawable;
    const mirrored = determinant(matrix) < 0;
    const slots = parts.map((part) => {
      const binding = tone ? undefined : bindings.find(({ symbol }) => symbol === (part.symbol ?? ''));
      return this.batchFor(part, parts, binding, mirrored, tone).add(matrix, box);
    });
    this.slots.set(drawable, slots);
  }

  remove(drawable: Drawable): void {
    for (const slot of this.slots.get(drawable) ?? []) slot.batch.remove(slot);
    this.slots.delete(drawable);
  }

  /** Empty batches are dropped only now, so that replacing a drawable uploads no vertices again. */
  prepare(): void {
    this.group.children = [];
    for (const [part, batches] of this.batches) {
      for (const [id, batch] of batches) {
        if (batch.isEmpty) {
          batch.release();
          batches.delete(id);
        } else {
          batch.prepare(this.passesOf(batch.look));
          this.group.children.push(batch.object);
        }
      }
      if (!batches.size) this.batches.delete(part);
    }
  }

  release(): void {
    for (const batches of this.batches.values()) for (const batch of batches.values()) batch.release();
  }

  private batchFor(
    part: MeshPart,
    siblings: MeshPart[],
    binding: Binding | undefined,
    mirrored: boolean,
    tone?: Tone,
  ): Batch {
    let batches = this.batches.get(part);
    if (!batches) this.batches.set(part, (batches = new Map()));
    const id = `${tone ? JSON.stringify(tone) : binding?.material} ${mirrored} ${binding?.uvSets && JSON.stringify(binding.uvSets)}`;
    let batch = batches.get(id);
    if (!batch) batches.set(id, (batch = new Batch(part, lookOf(part, siblings, binding, tone), mirrored)));
    return batch;
  }
}
