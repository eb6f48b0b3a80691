import type { Placement, Scene } from '../../shared/scene/scene';
import type { MeshInstance } from '../../shared/scene/types';

/** One colour of a tint, with what it means. */
export interface Tone {
  label: string;
  /** As in `#e9a23b`. */
  color: string;
  opacity?: number;
}

/** Undefined leaves the surface out of the picture. */
export type ToneOf = (placement: Placement, instance: MeshInstance) => Tone | undefined;

/** Colours that stand in for the materials, to tell something about each surface. Replace it to change them. */
export interface Tint {
  /** Heads the legend. */
  title: string;
  legend: readonly Tone[];
  toneOf: ToneOf;
  /** Another scene to draw in the same space, such as another version of the file. It cannot be picked. */
  overlay?: { scene: Scene; toneOf: ToneOf };
}
