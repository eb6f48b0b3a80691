import type { Edit } from '../edits';
import type { Input } from '../scene/inputs';
import type { Key } from '../xml/key';

/** What the Properties panel shows of an element. */
export interface Details {
  key: Key;
  /** The element's kind in an artist's words: "Node", "Material", "Geometry". */
  kind: string;
  name: string;
  /** Whether a `rename` edit applies. */
  renamable: boolean;
  owner?: string;
  file: string;
  /** True in a referenced file. */
  readOnly: boolean;
  line: number;
  /** The element's text, with long lists and long contents cut short. */
  xml: string;
  /** The node that it is or lies in, to select in the outliner. */
  node?: Key;
  sections: Section[];
}

export interface Section {
  title: string;
  /** The asset that the section is about, when that is not the inspected element. */
  asset?: { key: Key; name: string; owner?: string; readOnly: boolean };
  /** How many places an edit here changes. The panel says so when it is more than one. */
  users?: number;
  /** Closed until the artist opens it. */
  folded?: boolean;
  fields: Field[];
}

export type Field =
  | Fact
  | NumbersField
  | PlaceField
  | ColorField
  | TextField
  | TextureField
  | SlotField
  | ActionField
  | EmptyField
  | SharingField
  | ImageField;

export interface Fact {
  kind: 'fact';
  label: string;
  value: string;
  /** The lengths that `value` gives in the file's unit, for showing them in another. */
  metres?: number[];
  /** An element to inspect on a click. */
  link?: Key;
}

/** A node's position, rotation and scale, where the file does not spell them out. Changed with a `place` edit. */
export interface PlaceField {
  kind: 'place';
  /** The node's unit. */
  meter: number;
}

/** Changed with a `setNumbers` edit. */
export interface NumbersField {
  kind: 'numbers';
  label: string;
  element: Key;
  values: number[];
  /** Sent instead, with the new `values`, for numbers that the element does not hold as they are. */
  edit?: Extract<Edit, { values: number[] }>;
  /** How many stand in a row. */
  columns: number;
  /** If present, these values alone are shown, each on a line with its own label. */
  rows?: { label: string; at: number }[];
  /** One short label and one unit for each value, where there is any: X, Y, Z; in, °. */
  labels?: string[];
  units?: string[];
  /** What one pixel of scrubbing changes. */
  step: number;
  min?: number;
  max?: number;
  /** The values are shown times this: radians as degrees. */
  scale?: number;
  channel?: ChannelSlot;
  /**
   * The file leaves this number at its default, so it cannot be animated yet: `element` is only where it would go.
   * `edit` writes it, and `path` leads to it in the scene's item.
   */
  unwritten?: { edit: Extract<Edit, { kind: 'setMaterial' }>; path: Input['path'] };
}

/** Three or four numbers from 0 to 1, changed with a `setNumbers` edit. */
export interface ColorField {
  kind: 'color';
  label: string;
  element: Key;
  values: number[];
  channel?: ChannelSlot;
}

/** Changed by sending `edit` with the new `value`. */
export interface TextField {
  kind: 'text';
  label: string;
  edit: Extract<Edit, { value: string }>;
  /** When present, the only values allowed. */
  options?: string[];
  /** How options are shown, if not as they are. */
  labels?: Record<string, string>;
}

/** A button that sends its edit. */
export interface ActionField {
  kind: 'action';
  label: string;
  edit: Edit;
}

export interface TextureField {
  kind: 'texture';
  label: string;
  image?: Key;
  channel?: ChannelSlot;
  /** Its placement and its sampler. */
  settings?: Field[];
}

/** Marks a field as the content of a material's channel, which a `setChannel` edit can replace. */
export interface ChannelSlot {
  /** A material or an effect. */
  material: Key;
  name: string;
  takes: ('number' | 'color' | 'image')[];
  isOverridden: boolean;
}

export interface EmptyField {
  kind: 'empty';
  label: string;
  channel: ChannelSlot;
}

/** Says how many materials an edit of the effect changes, and lets one of them override it instead. */
export interface SharingField {
  kind: 'sharing';
  material?: Key;
  sharers: number;
  /** How many channels the material overrides. */
  overrides: number;
}

/** The texture inspector. */
export interface ImageField {
  kind: 'image';
  image: Key;
}

/** One material symbol of an instance, changed with a `bind` edit. */
export interface SlotField {
  kind: 'slot';
  instance: Key;
  symbol: string;
  material?: Key;
  /** The binding's target as written, when it is not found. */
  missing?: string;
}

/** Everything that the file holds, by library, drawn or not. */
export type Contents = {
  title: string;
  items: { key: Key; name: string; id?: string; owner?: string; users?: number; note?: string }[];
}[];
