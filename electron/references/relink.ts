import { dirname, relative, resolve } from 'node:path';
import { followLink, linkBase } from '../../shared/collada/paths';
import type { Edit } from '../../shared/edits';
import { UserError } from '../../shared/errors';
import { referenceTree, type ReferenceId, type ReferenceRow } from '../../shared/references/tree';
import { findUnder } from '../files/locate';
import type { Opened } from '../workspace/loader';
import { carry } from './carry';

export type Link = ReferenceId & { path: string };

export const rowsOf = ({ assets, loader }: Opened): ReferenceRow[] =>
  referenceTree(assets, (reference) => loader.usersOf(assets, reference));

/** The open file's references that are not where it says. */
const strayRows = (opened: Opened) =>
  rowsOf(opened).filter(({ depth, state }) => depth === 0 && (state === 'missing' || state === 'guessed'));

const linkTo = ({ document, written }: ReferenceId, path: string | undefined): Link[] =>
  path ? [{ document, written, path }] : [];

export const guessedLinks = (opened: Opened): Link[] => strayRows(opened).flatMap((row) => linkTo(row, row.path));

export function linksUnder(opened: Opened, folder: string): Link[] {
  const { tree } = opened.loader;
  tree.forgetListings();
  return strayRows(opened).flatMap((row) => linkTo(row, findUnder(tree, folder, row.written, row.kind === 'image')));
}

export const isSameReference = (a: ReferenceId, b: ReferenceId): boolean =>
  a.document === b.document && a.written === b.written;

/** The user has found one file. The strays that moved with it lie as they did before, or under its folder. */
export function linksAround(opened: Opened, found: ReferenceId, path: string): Link[] {
  const strays = strayRows(opened);
  const others = strays.filter((row) => !isSameReference(row, found));
  if (others.length === strays.length) return linkTo(found, path);
  const { assets, loader } = opened;
  const stated = ({ document, written }: ReferenceId) =>
    followLink(linkBase(assets.element(document).document), written);
  loader.tree.forgetListings();
  const alongside = others.flatMap((row) => {
    const moved = resolve(dirname(path), relative(dirname(stated(found)), stated(row)));
    if (loader.tree.isFile(moved)) return linkTo(row, moved);
    return linkTo(row, findUnder(loader.tree, dirname(path), row.written, row.kind === 'image'));
  });
  return [...linkTo(found, path), ...alongside];
}

/** Into an archive, the files themselves are copied. */
export async function relinkEdit({ assets, loader: { tree } }: Opened, links: Link[]): Promise<Edit> {
  const carried = await carry(
    tree,
    links.map(({ path }) => path),
    { tree, path: assets.main.path },
  );
  const stranded = links.find(({ document, written, path }) => {
    const kind = assets.reference(assets.element(document).document, written)?.kind;
    return kind === 'document' && carried.some(({ from }) => from === path);
  });
  if (stranded)
    throw new UserError(`An archive cannot reference ${stranded.path}, which is outside it. Import that file instead.`);
  return { kind: 'relink', links, carried };
}
