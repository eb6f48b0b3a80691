import { refuse } from '../../../shared/errors';
import type { LibraryAsset } from '../../../shared/library/types';
import type { Metadata, MetadataChange } from '../../../shared/library/workflow';
import { assetsNamed } from '../../library/store/catalog';
import { addToGroup, groupsIn, removeFromGroup } from '../../library/workflow/groups';
import { changeMetadata, metadataOf } from '../../library/workflow/metadata';
import { answer, say, type Common } from '../command';
import { atDesk, idsNamed } from './here';

interface Options extends Common, Pick<MetadataChange, 'author' | 'copyright' | 'placeholder' | 'approval'> {
  tag?: string[];
  untag?: string[];
  bug?: string[];
  unbug?: string[];
}

export const meta = (paths: string[], { json, tag, untag, bug, unbug, ...fields }: Options): Promise<void> =>
  atDesk(paths, async ({ library }, named) => {
    const assets = await assetsNamed(library.db, named);
    const ids = assets.map(({ id }) => id);
    const change = { ...fields, addTags: tag, removeTags: untag, addBugs: bug, removeBugs: unbug };
    if (Object.values(change).some((value) => value !== undefined)) await changeMetadata(library, ids, change);
    const all = await metadataOf(library.db, ids);
    for (const asset of assets) {
      const metadata = all.get(asset.id)!;
      answer({ json }, { json: { path: asset.path, ...metadata }, text: spell(asset, metadata) });
    }
  });

function spell({ path, revision }: LibraryAsset, metadata: Metadata): string {
  const { author, copyright, placeholder, approval, tags, bugs, groups } = metadata;
  const since = approval?.revision === revision ? '' : ', and changed since';
  const lines = [
    author && `author: ${author}`,
    copyright && `copyright: ${copyright}`,
    placeholder && 'placeholder',
    approval && `${approval.verdict} by ${approval.by} at revision ${approval.revision}${since}`,
    tags.length && `tags: ${tags.join(', ')}`,
    ...bugs.map((link) => `bug: ${link}`),
    ...groups.map(({ group, part }) => `group: ${group} (${part})`),
  ].filter(Boolean);
  return lines.length ? [path, ...lines].join('\n  ') : `${path} has no metadata.`;
}

export const group = (
  name: string | undefined,
  paths: string[],
  options: Common & { as?: string; remove?: boolean },
): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    const { library } = desk;
    if (options.as && !paths.length) refuse('--as needs a group and its files.');
    if (options.remove) await removeFromGroup(library, name ?? refuse('Name the group.'), await idsNamed(desk, named));
    else if (paths.length) await addToGroup(library, name!, await idsNamed(desk, named), options.as);
    const groups = await groupsIn(library.db, name);
    for (const each of groups) {
      const lines = each.members.map(({ part, path }) => `${part.padEnd(10)}${path}`);
      answer(options, { json: each, text: [each.name, ...lines].join('\n  ') });
    }
    if (groups.length) return;
    if (name && !options.remove) refuse(`There is no group "${name}".`);
    say(name ? `The group "${name}" is gone.` : 'There are no groups.');
  });
