import { refuse } from '../../../shared/errors';
import { hasImageName } from '../../../shared/formats/image-file';
import { groupBy } from '../../../shared/group-by';
import { fileNameOf, keyOf } from '../../../shared/library/paths';
import { PARTS, type Group } from '../../../shared/library/workflow';
import { inBatches, insertAll } from '../database/batches';
import type { Database } from '../database/tables';
import type { Library } from '../library';
import { assetsById } from '../store/catalog';
import { record } from '../store/events';
import { checkedName } from './text';

/** All groups, or the one of that name. */
export async function groupsIn(db: Database, name?: string): Promise<Group[]> {
  const rows = await db
    .selectFrom('members')
    .innerJoin('assets', 'assets.id', 'members.asset')
    .select(['members.key', 'object', 'asset', 'path', 'part'])
    .where('hash', 'is not', null)
    .$if(name !== undefined, (query) => query.where('members.key', '=', keyOf(name!.trim())))
    .orderBy('members.key')
    .orderBy('part')
    .orderBy('assets.key')
    .execute();
  return [...groupBy(rows, ({ key }) => key).values()].map((members) => ({
    name: members[0].object,
    members: members.map(({ asset, path, part }) => ({ asset, path, part })),
  }));
}

/** Makes the group if there is none. Without a `part`, each file's name tells it. */
export function addToGroup(library: Library, name: string, ids: readonly number[], part?: string): Promise<void> {
  return library.write('artist', 'change a group', async (writing) => {
    const { db } = writing;
    const object = (await groupsIn(db, name))[0]?.name ?? checkedName(name, "A group's name");
    const rows = (await assetsById(db, ids)).map(({ id, path }) => ({
      object,
      key: keyOf(object),
      asset: id,
      part: part === undefined ? partOf(path) : checkedPart(part),
    }));
    await dropMembers(db, object, ids);
    await insertAll(db, 'members', rows);
    await record(
      writing,
      rows.map(({ asset, part }) => ({ kind: 'grouped', asset, detail: { group: object, part } })),
    );
  });
}

/** A group ends with its last member. */
export function removeFromGroup(library: Library, name: string, ids: readonly number[]): Promise<void> {
  return library.write('artist', 'change a group', async (writing) => {
    const dropped = await dropMembers(writing.db, name.trim(), ids);
    if (!dropped.length) refuse(`None of that is in the group "${name}".`);
    await record(
      writing,
      dropped.map(({ asset, object }) => ({ kind: 'ungrouped', asset, detail: { group: object } })),
    );
  });
}

const dropMembers = (db: Database, name: string, ids: readonly number[]) =>
  inBatches(ids, (batch) =>
    db.deleteFrom('members').where('key', '=', keyOf(name)).where('asset', 'in', batch).returningAll().execute(),
  );

function checkedPart(text: string): string {
  const part = text.toLowerCase();
  const isKnown = /^lod\d{1,2}$/.test(part) || PARTS.some((each) => each === part);
  return isKnown ? part : refuse(`"${text}" is no part. The parts are lod0, lod1 and so on, ${PARTS.join(', ')}.`);
}

const GUESSES: [RegExp, string][] = [
  [/\.(wav|ogg|mp3|flac|aiff?|opus)$/, 'sound'],
  [/(?<![a-z])(collision|collider|col|ucx)(?![a-z])/, 'collision'],
  [/@|(?<![a-z])(clip|anim|animation)(?![a-z])/, 'clip'],
  [/\.(dae|zae|kmz|gltf|glb|obj|ply|stl|fbx)$/, 'model'],
];

function partOf(path: string): string {
  const name = keyOf(fileNameOf(path));
  if (hasImageName(name)) return 'texture';
  const level = /(?<![a-z])lod[ _-]?(\d{1,2})(?!\d)/.exec(name)?.[1];
  return level ? `lod${Number(level)}` : (GUESSES.find(([pattern]) => pattern.test(name))?.[1] ?? 'other');
}
