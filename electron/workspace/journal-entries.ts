import { isDeepStrictEqual } from 'node:util';
import type { Assets } from '../../shared/collada/assets';
import { readBuilt } from '../../shared/collision/extra';
import type { CollisionNode } from '../../shared/collision/node';
import { collisionBodies, storedNodes } from '../../shared/collision/stored';
import type { Edit } from '../../shared/edits';
import type { KeptDraft } from '../../shared/ipc/collision';
import type { TourBook } from '../../shared/tours/tour';
import type { Portable } from '../../shared/xml/portable';

type CollisionEdit = Extract<Edit, { kind: 'setCollision' }>;

/** Each has some of these. All `changes` count, in order; of any other field, the last. */
export interface Entry {
  changes?: Portable[];
  /** For a Dagor asset, whose document is made anew at each opening: all of its nodes. */
  nodes?: CollisionEdit[];
  /** The nodes that its file had, so that what others do to the file meanwhile can be told apart. */
  known?: CollisionNode[];
  /** The file that the changes start from, for the day that it is no longer on disk. */
  base?: Uint8Array;
  /** The hash of a later file, which the user has merged in or turned down. */
  supersedes?: string;
  /** Work that is no part of the file. */
  beside?: { tours?: TourBook; draft?: KeptDraft };
  /** What to tell the user in place of the word about a recovery. */
  news?: string;
}

export const summed = (entries: readonly Entry[]): Entry => ({
  ...Object.assign({}, ...entries.filter(({ changes }) => !changes)),
  ...(entries.some(({ changes }) => changes) && { changes: entries.flatMap(({ changes }) => changes ?? []) }),
});

export function nodesOf(assets: Assets): CollisionEdit[] {
  const bodies = collisionBodies(assets);
  return storedNodes(assets).map(({ node, shapes }, at) => ({
    kind: 'setCollision',
    node,
    shapes,
    fingerprint: readBuilt(bodies[at].entry, bodies[at].body).fingerprint,
  }));
}

/** Where both the user and the file have changed a collision node, the user's wins. */
export function editsFor(assets: Assets, { changes = [], nodes, known }: Entry): Edit[] {
  if (!nodes) return [{ kind: 'recover', changes }];
  const bodies = collisionBodies(assets);
  const before = known ?? bodies.map(({ node }) => node);
  const isGone = ({ name }: CollisionNode) =>
    before.some((old) => old.name === name) && !nodes.some(({ node }) => node.name === name);
  const changed = nodes.flatMap((wanted) => {
    const now = bodies.find(({ node }) => node.name === wanted.node.name);
    const isSettled = [now?.node, ...before].some((node) => isDeepStrictEqual(node, wanted.node));
    return isSettled ? [] : { ...wanted, target: now?.body.key };
  });
  const gone = bodies.filter(({ node }) => isGone(node));
  return [...gone.map(({ body }): Edit => ({ kind: 'removeCollision', target: body.key })), ...changed];
}
