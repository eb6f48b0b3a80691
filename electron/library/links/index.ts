import type { NamedFile } from '../../../shared/collada/assets';
import { folderOf, isAbsoluteLink } from '../../../shared/collada/paths';
import { percentDecode, relativeUri } from '../../../shared/collada/uri';
import { InputError } from '../../../shared/errors';
import { extensionOf } from '../../files/extension';
import { locate, statedPath } from '../../files/locate';
import type { FileTree } from '../../files/tree';
import type { Pieces } from '../store/chunker';
import { piecesOf } from '../working/disk';
import { colladaLinks } from './collada';
import { gltfLinks } from './gltf';
import type { Linked } from './linked';
import { mtlLinks, objLinks, plyLinks } from './statements';

const READERS = new Map<string, (file: string) => Promise<Linked>>([
  ['dae', colladaLinks],
  ['gltf', gltfLinks],
  ['glb', gltfLinks],
  ['obj', objLinks],
  ['mtl', mtlLinks],
  ['ply', plyLinks],
]);

export interface Link extends NamedFile {
  /** Where it says that the file is. A network address has no such place. */
  stated?: string;
  found?: string;
  isGuess: boolean;
  /** Whether it would lead to the same place in anybody's working folder. */
  isPortable: boolean;
}

/** The files that a file names. One that cannot be read names none; its validation tells why. */
export async function linksOf(tree: FileTree, file: string): Promise<Link[]> {
  const linked = await READERS.get(extensionOf(file))?.(file).catch((error: unknown) =>
    error instanceof InputError ? undefined : Promise.reject(error),
  );
  return (linked?.links ?? []).map(({ written, kind }) => {
    const base = folderOf(linked!.base);
    const { path: found, guessed: isGuess = false } = locate(tree, file, base, written, kind === 'image') ?? {};
    const stated = found && !isGuess ? found : statedPath(base, percentDecode(written));
    const isPortable = linked!.base === file && !isAbsoluteLink(written) && !/^file:/i.test(written);
    return { written, kind, stated, found, isGuess, isPortable };
  });
}

/** The new spelling of each link that would not lead to its target from a file at `to`. */
export function respellings(to: string, targets: Iterable<[Link, string]>): Map<string, string> {
  const uris = new Map<string, string>();
  for (const [{ written, isPortable }, target] of targets) {
    const leadsTo = [percentDecode(written), written].map((each) => statedPath(folderOf(to), each));
    if (!isPortable || !leadsTo.includes(target)) uris.set(written, relativeUri(to, target));
  }
  return uris;
}

/** Streams a file with some links respelt. No other byte changes. */
export async function contentWith(file: string, uris: ReadonlyMap<string, string>): Promise<Pieces> {
  return uris.size ? (await READERS.get(extensionOf(file))!(file)).rewritten(uris) : piecesOf(file);
}
