import type { Key } from '../xml/key';

export type Edit =
  /** Any element that holds numbers: a transform, a colour, a light's or a camera's value. */
  | { kind: 'setNumbers'; element: Key; values: number[] }
  /** `stack` is what the node's transforms should multiply to (see `Placement.base`). The stack keeps its form. */
  | { kind: 'place'; node: Key; stack: number[] }
  /** `symbol` is absent for a part that names none. */
  | { kind: 'bind'; instance: Key; symbol?: string; material: Key }
  | { kind: 'rename'; element: Key; value: string }
  | { kind: 'setMetadata'; element: Key; field: string; value: string }
  /** `parent` is a node or the scene. The node keeps its place in the world. */
  | { kind: 'reparent'; node: Key; parent: Key }
  | { kind: 'duplicate'; node: Key }
  /** A node, or one instance element in a node. */
  | { kind: 'remove'; element: Key };
