import * as v from 'valibot';
import { refuse } from '../../../shared/errors';
import { groupBy } from '../../../shared/group-by';
import { keyOf } from '../../../shared/library/paths';
import { isWebLink, type Metadata, type MetadataChange } from '../../../shared/library/workflow';
import { inBatches, insertAll } from '../database/batches';
import type { Database } from '../database/tables';
import type { Library, Writing } from '../library';
import { assetsById } from '../store/catalog';
import { record, type Happening } from '../store/events';
import { checkedLine, checkedName } from './text';

const approval = v.object({
  verdict: v.picklist(['approved', 'rejected']),
  by: v.string(),
  time: v.string(),
  revision: v.number(),
});

/** Any artist's client can write the column, so what is wrong in it is left out, and a link is checked again. */
const column = v.object({
  author: v.fallback(v.string(), ''),
  copyright: v.fallback(v.string(), ''),
  placeholder: v.fallback(v.boolean(), false),
  approval: v.fallback(v.nullable(approval), null),
  bugs: v.fallback(v.pipe(v.array(v.string()), v.filterItems(isWebLink)), () => []),
});
const stored = v.fallback(v.pipe(v.string(), v.parseJson(), column), () => v.parse(column, {}));

/** By asset. */
export async function metadataOf(db: Database, ids: readonly number[]): Promise<Map<number, Metadata>> {
  const assets = await inBatches(ids, (batch) =>
    db.selectFrom('assets').select(['id', 'metadata']).where('id', 'in', batch).execute(),
  );
  const tags = await inBatches(ids, (batch) =>
    db.selectFrom('tags').selectAll().where('asset', 'in', batch).orderBy('tag').execute(),
  );
  const members = await inBatches(ids, (batch) =>
    db.selectFrom('members').selectAll().where('asset', 'in', batch).orderBy('key').execute(),
  );
  const [tagsOf, groupsOf] = [groupBy(tags, ({ asset }) => asset), groupBy(members, ({ asset }) => asset)];
  return new Map(
    assets.map(({ id, metadata }) => [
      id,
      {
        ...v.parse(stored, metadata),
        tags: tagsOf.get(id)?.map(({ tag }) => tag) ?? [],
        groups: groupsOf.get(id)?.map(({ object, part }) => ({ group: object, part })) ?? [],
      },
    ]),
  );
}

/** Every tag in use, with how many assets have it. */
export const allTags = (db: Database): Promise<{ tag: string; count: number }[]> =>
  db
    .selectFrom('tags')
    .innerJoin('assets', 'assets.id', 'tags.asset')
    .select(({ fn }) => ['tag', fn.countAll<number>().as('count')])
    .where('hash', 'is not', null)
    .groupBy('tag')
    .orderBy('tag')
    .execute();

/** It changes no file, so no lock stands in its way. */
export function changeMetadata(library: Library, ids: readonly number[], change: MetadataChange): Promise<void> {
  return library.write('artist', 'change metadata', async (writing) => {
    if (change.approval) library.require('lead', 'approve or reject an asset');
    const { db, tick } = writing;
    const [known, happenings] = [await metadataOf(db, ids), [] as Happening[]];
    for (const { id, revision } of await assetsById(db, ids)) {
      const before = known.get(id)!;
      const after = changed(before, change, writing, revision);
      const differing = Object.entries(after).filter(
        ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name as keyof Metadata]),
      );
      if (!differing.length) continue;
      const detail = Object.fromEntries(differing);
      const metadata = JSON.stringify(v.parse(column, after));
      await db.updateTable('assets').set({ metadata, tick }).where('id', '=', id).execute();
      if ('tags' in detail) await replaceTags(db, id, after.tags);
      happenings.push({ kind: 'metadata', asset: id, detail });
    }
    await record(writing, happenings);
  });
}

const asTag = (text: string) => keyOf(checkedName(text, 'A tag'));

function asBug(text: string): string {
  const link = checkedLine(text, 'A link', 2000);
  return isWebLink(link) && URL.canParse(link) ? link : refuse(`"${link}" is no http:// or https:// address.`);
}

const edited = (list: string[], added: string[], removed: string[]) =>
  [...new Set([...list, ...added])].filter((each) => !removed.includes(each));

function changed(before: Metadata, change: MetadataChange, { user, time }: Writing, revision: number): Metadata {
  const { author, copyright, approval: verdict, addTags = [], removeTags = [], addBugs = [], removeBugs = [] } = change;
  return {
    ...before,
    ...(author !== undefined && { author: checkedLine(author, 'An author') }),
    ...(copyright !== undefined && { copyright: checkedLine(copyright, 'A copyright', 2000) }),
    ...(verdict && { approval: verdict === 'pending' ? null : { verdict, by: user, time, revision } }),
    placeholder: change.placeholder ?? before.placeholder,
    tags: edited(before.tags, addTags.map(asTag), removeTags.map(asTag)),
    bugs: edited(before.bugs, addBugs.map(asBug), [...removeBugs]),
  };
}

async function replaceTags(db: Database, asset: number, tags: string[]) {
  await db.deleteFrom('tags').where('asset', '=', asset).execute();
  await insertAll(
    db,
    'tags',
    tags.map((tag) => ({ tag, asset })),
  );
}
