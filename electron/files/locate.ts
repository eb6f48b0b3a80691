import { delimiter, dirname, extname, join, parse, relative, resolve, sep } from 'node:path';
import { asPath, isRemote } from '../../shared/collada/paths';
import { fold, percentDecode } from '../../shared/collada/uri';
import { storedSearchPaths } from './stored-preferences';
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

const listedPaths = (process.env.DAEDAL_SEARCH_PATH ?? '').split(delimiter).filter(Boolean);
let userPaths: readonly string[] | undefined;

/** The user's folders, in place of the stored ones. They are searched last, and those of DAEDAL_SEARCH_PATH follow them. */
export function setSearchPaths(folders: readonly string[]): void {
  userPaths = folders;
}

const searchPaths = () => [...(userPaths ??= storedSearchPaths()), ...listedPaths];

export interface Located {
  path: string;
  /** The file is not where the link says, and this is the nearest match. */
  guessed: boolean;
}

/** Where a link leads, whether or not a file is there. Undefined for a network address. */
export function statedPath(folder: string, written: string): string | undefined {
  const path = asPath(written);
  // Merely looking at another machine's share would call on it.
  const isOtherShare = path.startsWith('//') && relative(parse(folder).root, parse(resolve(path)).root) !== '';
  return isRemote(written) || isOtherShare ? undefined : resolve(folder, path);
}

const spellingsOf = (written: string) => [
  ...new Set([percentDecode(written.replace(/#.*/, '')), percentDecode(written), written]),
];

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
  const spellings = spellingsOf(written);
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
  for (const folder of root ? [] : searchPaths()) {
    const path = findUnder(tree, resolve(folder), written, isImage);
    if (path) return { path, guessed: true };
  }
  return undefined;
}

/** The likeliest file at any depth under a folder: the one whose path ends most like the link. */
export function findUnder(tree: FileTree, folder: string, written: string, isImage: boolean): string | undefined {
  const candidates = spellingsOf(written).flatMap((spelling) => {
    const wanted = asPath(spelling).split('/').reverse();
    return tree.filesLike(folder, wanted[0]).flatMap((path) => {
      const steps = path.split(sep).reverse();
      const type = IMAGE_TYPES.indexOf(extname(path).toLowerCase());
      const hasName = fold(steps[0]) === fold(wanted[0]);
      if ((!hasName && (!isImage || type < 0)) || !tree.isFile(path)) return [];
      const folders = steps.findIndex((step, at) => at > 0 && fold(step) !== fold(wanted[at] ?? '/'));
      return { path, ranks: [Number(!hasName), -folders, Number(steps[0] !== wanted[0]), hasName ? 0 : type] };
    });
  });
  candidates.sort((a, b) => a.ranks.map((rank, at) => rank - b.ranks[at]).find(Boolean) ?? 0);
  return candidates[0]?.path;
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

export function inAnyCase(tree: FileTree, start: string, path: string): string | undefined {
  let found = [start];
  for (const step of relative(start, path).split(sep)) {
    found = found.flatMap((folder) =>
      step === '..' ? dirname(folder) : tree.namesLike(folder, step).map((name) => join(folder, name)),
    );
  }
  return found.find((each) => tree.isFile(each));
}
