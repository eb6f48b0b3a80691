import { dirname, extname, join, parse, relative, resolve, sep } from 'node:path';
import { asPath, isRemote } from '../../shared/collada/paths';
import { percentDecode } from '../../shared/collada/uri';
import type { FileTree } from './tree';

const TEXTURE_FOLDERS = [
  'textures',
  'texture',
  'tex',
  'images',
  'maps',
  'materials',
  'materials/textures',
  'sourceimages',
];
const IMAGE_TYPES = ['.png', '.dds', '.tga', '.jpg', '.jpeg', '.tif', '.tiff', '.bmp', '.psd', '.webp', '.gif'];

export interface Located {
  path: string;
  /** The file is not where the link says, and this is the nearest match. */
  guessed: boolean;
}

/** Where a link leads, whether or not a file is there. Undefined for a network address. */
export function statedPath(folder: string, written: string): string | undefined {
  const path = asPath(written);
  // Merely looking at another machine's share would call on it.
  const isOtherShare = path.startsWith('//') && parse(resolve(path)).root !== parse(folder).root;
  return isRemote(written) || isOtherShare ? undefined : resolve(folder, path);
}

/** The folder that a document's links start from, given its `xml:base`. */
export function baseFolder(file: string, base: string | undefined): string {
  const path = base && statedPath(dirname(file), percentDecode(base));
  return !path ? dirname(file) : /(^|\/)\.{0,2}$/.test(base) ? path : dirname(path);
}

/** Finds the file that `from` names. It never leaves the archive that `from` is in, and never fetches. */
export function locate(
  tree: FileTree,
  from: string,
  base: string,
  written: string,
  isImage: boolean,
): Located | undefined {
  const root = tree.memberOf(from)?.root;
  const isAllowed = (path: string | undefined): path is string => !!path && (!root || path.startsWith(root + sep));
  const spellings = [...new Set([percentDecode(written.replace(/#.*/, '')), percentDecode(written), written])];
  // Inside an archive, a path that starts with a slash starts at the archive's root.
  const stated = spellings
    .map((each) => statedPath(base, root && each[0] === '/' ? join(root, each) : each))
    .filter(isAllowed);
  const exact = stated.find((path) => tree.isFile(path));
  if (exact) return { path: exact, guessed: false };
  for (const candidate of guesses(dirname(from), root, stated, spellings, isImage)) {
    const path = isAllowed(candidate) && inAnyCase(tree, dirname(from), candidate);
    if (path) return { path, guessed: true };
  }
  return undefined;
}

/** Best first: the same name nearby, then another image type. */
function* guesses(folder: string, root: string | undefined, stated: string[], spellings: string[], isImage: boolean) {
  const bases = [folder, dirname(folder), ...(root ? [root] : [])];
  const folders = [
    folder,
    ...(isImage
      ? [...bases.flatMap((base) => TEXTURE_FOLDERS.map((name) => join(base, name))), ...bases.slice(1)]
      : []),
  ];
  const nearby = spellings.flatMap((spelling) => {
    const steps = asPath(spelling)
      .split('/')
      .filter((step) => step && step !== '.' && step !== '..');
    const tails = [4, 3, 2].flatMap((length) => (steps.length >= length ? join(folder, ...steps.slice(-length)) : []));
    return [...tails, ...folders.map((each) => join(each, steps.at(-1) ?? ''))];
  });
  const paths = [...new Set([...stated, ...nearby])];
  yield* paths;
  for (const path of isImage ? paths : []) {
    for (const type of IMAGE_TYPES) yield path.slice(0, path.length - extname(path).length) + type;
  }
}

function inAnyCase(tree: FileTree, start: string, path: string): string | undefined {
  let found = [start];
  for (const step of relative(start, path).split(sep)) {
    found = found.flatMap((folder) =>
      step === '..' ? dirname(folder) : tree.namesLike(folder, step).map((name) => join(folder, name)),
    );
  }
  return found.find((each) => tree.isFile(each));
}
