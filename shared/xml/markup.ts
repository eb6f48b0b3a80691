/** Bulk numbers, which stay binary until the file is saved. */
export type NumberArray = Float32Array | Float64Array | Int32Array | Uint32Array;

/** An element that is yet to be written, as plain data. */
export interface Markup {
  name: string;
  attributes: Record<string, string | number | undefined>;
  content: Markup[] | string | NumberArray;
}

export function tag(name: string, attributes: Markup['attributes'] = {}, content: Markup['content'] = []): Markup {
  return { name, attributes, content };
}

export const textTag = (name: string, text: string): Markup => tag(name, {}, text);
