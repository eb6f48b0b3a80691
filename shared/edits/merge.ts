import * as v from 'valibot';
import { UserError } from '../errors';
import { become } from '../merge/become';
import { editType, key, text } from './edit';

/** Makes the file equal to `source`, the result of a merge that was worked out at that `revision` of it, or what is on disk. */
export const merge = editType({
  fields: { source: text, name: text, revision: key, isReload: v.optional(v.boolean()) },
  // Each side's changes come with the transfers and records that they needed.
  ownership: 'managed',
  label: (_, { name, isReload }) => `${isReload ? 'Reload' : 'Merge'} ${name}`,
  *steps({ assets: { main }, sources }, { source, revision }) {
    const merged = sources.get(source)?.main;
    if (!merged || revision !== main.revision) throw new UserError('The file has changed meanwhile. Merge it again.');
    yield* become(main.root, merged.root);
  },
});
