import { Refusal, refuse } from '../../../shared/errors';
import { checkedPath, isAmong } from '../../../shared/library/paths';
import type { LibraryAsset } from '../../../shared/library/types';
import { inList } from '../../../shared/ownership/question';
import { assetsAt, assetsById, assetsFrom, assetsNamed, selectAssets } from '../store/catalog';
import type { Change } from '../store/commit';
import { revisionAt } from '../store/history';
import { Upload } from '../store/upload';
import { usersOf } from '../store/uses';
import type { Desk } from '../working-folder';
import { recordCheckIn, requireComment, type CheckedIn } from './record';
import { revived } from './revive';
import { getLatest, requireUnchanged } from './sync';

/** Files that stay refer to those that would go. */
export class InUse extends Refusal {
  constructor(readonly warnings: string[]) {
    super([...warnings, 'To delete all the same, add --force.'].join('\n'));
  }
}

/** The history stays, so `undelete` can bring them back. */
export async function deleteFiles(desk: Desk, paths: readonly string[], comment: string, force = false) {
  const { db } = desk.library;
  requireComment(comment);
  const assets = await assetsNamed(db, paths.map(checkedPath));
  const [going, warnings] = [new Set(assets.map(({ id }) => id)), [] as string[]];
  for (const asset of assets) {
    const users = (await usersOf(db, asset)).filter(({ id }) => !going.has(id));
    if (users.length) warnings.push(`${asset.path} is used by ${inList(users.map(({ path }) => path))}.`);
  }
  if (warnings.length && !force) throw new InUse(warnings);
  await requireUnchanged(desk, assets);
  const changes = assets.map(({ id, path, revision }) => ({ path, hash: null, base: { asset: id, revision } }));
  return { ...(await apply(desk, changes, comment)), notes: warnings };
}

/** The last that was deleted at each path among `paths`, where no other file has taken its place. */
export async function deletedAmong({ library: { db } }: Desk, paths: readonly string[]): Promise<LibraryAsset[]> {
  const deleted = await assetsFrom(selectAssets(db).where('assets.hash', 'is', null));
  const places = deleted.map(({ path }) => path).filter((path) => isAmong(path, paths));
  return [...(await assetsAt(db, places)).values()].filter(({ hash }) => !hash);
}

export async function undelete(desk: Desk, paths: readonly string[], comment: string): Promise<CheckedIn> {
  const { db } = desk.library;
  requireComment(comment);
  desk.library.require('artist', 'undelete a file');
  const assets = await deletedAmong(desk, paths);
  const idle = paths.find((each) => !assets.some(({ path }) => isAmong(path, [each])));
  if (idle !== undefined) refuse(`Nothing is deleted at ${idle || 'the top'}, or another file has taken its place.`);
  const [upload, changes] = [new Upload(desk.library), [] as Change[]];
  for (const { id, path, revision } of assets) {
    const last = (await revisionAt(db, id, revision - 1))!;
    const { uses, mended } = await revived(db, last, path);
    const { hash } = mended ? await upload.add(mended) : last;
    changes.push({ path, hash, uses, base: { asset: id, revision } });
  }
  await upload.flush();
  return apply(desk, changes, comment);
}

function apply(desk: Desk, changes: Change[], comment: string): Promise<CheckedIn> {
  const ids = changes.map(({ base }) => base!.asset);
  const settle = async () => getLatest(desk, await assetsById(desk.library.db, ids));
  return recordCheckIn(desk, { comment, changes, settle });
}
