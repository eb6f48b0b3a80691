import type { NamedFile } from '../../../shared/collada/assets';
import type { Pieces } from '../store/chunker';

/** The links of one file on disk to others. */
export interface Linked {
  links: NamedFile[];
  /** The path that they are relative to. */
  base: string;
  /** The file with some links respelt, by their old spelling. The new ones are URIs, relative to the file itself. */
  rewritten(uris: ReadonlyMap<string, string>): Pieces;
}
