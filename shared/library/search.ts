import type { LibraryAsset, State } from './types';

/** All that is given must hold. Letter case never matters. */
export interface Query {
  /** Each is part of the path, or begins a tag, a group's name or, from three letters up, a name inside the file. */
  words?: readonly string[];
  /** Only below this folder, at any depth. */
  folder?: string;
  tags?: readonly string[];
  type?: string;
  state?: State;
  group?: string;
  /** These three are part of a name inside the file. */
  material?: string;
  node?: string;
  texture?: string;
  minTriangles?: number;
  maxTriangles?: number;
  /** The path ends in a dot and one of these. */
  extensions?: readonly string[];
  isPlaceholder?: boolean;
  isLocked?: boolean;
  isBranched?: boolean;
}

export interface Page {
  limit?: number;
  offset?: number;
}

export interface ListedAsset extends LibraryAsset {
  triangles: number | null;
  /** The hash of a picture in the library. */
  thumbnail: string | null;
}

/** One page, in the order of the paths, and how many there are on all pages. */
export interface Found {
  assets: ListedAsset[];
  total: number;
}

export interface LibraryFolder {
  /** The top folder is ''. */
  path: string;
  /** How many assets it holds, at any depth. */
  count: number;
  folders: LibraryFolder[];
}
