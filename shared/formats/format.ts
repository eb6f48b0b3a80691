import type { Markup } from '../xml/markup';

export interface Source {
  bytes: Uint8Array;
  /** The file's name without its folder or extension. */
  name: string;
  /** Reads a file that this one names, as it is spelt there; undefined if it is not found. */
  sibling(written: string): Promise<Uint8Array | undefined>;
  warn(code: string, message: string, line?: number): void;
}

/** Reads another format into a `<COLLADA>` element. Throws an `InputError` for what it cannot read. */
export type FormatReader = (source: Source) => Promise<Markup>;
