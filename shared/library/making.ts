import type { Diagnostic } from '../diagnostic';
import type { PipelineStep } from '../edits/condition';

/** The platform whose pipelines serve every other that has none of its own. */
export const DEFAULT_PLATFORM = 'default';

/** The side of a thumbnail, which is a PNG on a transparent ground. An image's keeps its proportions. */
export const THUMBNAIL_SIDE = 256;

/** A build's own files: what is in it, and which files of its folder are a build's. */
export const MANIFEST = 'manifest.json';
export const LEDGER = '.daedal-build.json';

export type TermKind = 'material' | 'node' | 'texture';

/** What was found in a revision. */
export interface Facts {
  /** Null for what is no model. */
  triangles: number | null;
  /** The hash of its content. */
  thumbnail: string | null;
  /** The worst first, and no more than the first 50. `file` is a path in the library. */
  diagnostics: Pick<Diagnostic, 'code' | 'severity' | 'message' | 'file' | 'line'>[];
  /** The tool that owns the document, without its version. */
  owner?: string;
  /** The tool that wrote it, as written. */
  exporter?: string;
  image?: { format: string; width: number; height: number };
}

/** A file of a build, with the hash of its content. */
export interface BuiltFile {
  path: string;
  hash: string;
  size: number;
}

/** The in-game version of a revision. */
export interface Product {
  id: number;
  asset: number;
  revision: number;
  platform: string;
  /** One hash for all that went in: the steps, the content, and that of its dependencies. */
  recipe: string;
  steps: PipelineStep[];
  /** Of Daedal, and of the encoders that had a part. */
  versions: Record<string, string>;
  /** The main file comes first. There are none with an error. */
  files: BuiltFile[];
  /** The other assets' files that it names, by their paths in a build. */
  links: string[];
  notes: string[];
  /** Why the revision is broken. */
  error: string | null;
  maker: string;
  time: string;
}
