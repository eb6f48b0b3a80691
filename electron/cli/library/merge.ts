import { conflictWords } from '../../../shared/merge/conflict';
import type { Side } from '../../../shared/merge/trio';
import { mergeLatest, type Merging } from '../../library/working/merge';
import { statusOf } from '../../library/working/status';
import { say, type Common } from '../command';
import { atDesk, requireKnown } from './here';
import { reportOutcomes } from './report';

export const merge = (paths: string[], options: Common & { prefer?: Side }): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    await requireKnown(desk, named);
    const stale = (await statusOf(desk, named)).filter(({ local, isOutOfDate }) => local === 'modified' && isOutOfDate);
    for (const { path } of stale) reportMerging(options, await mergeLatest(desk, path, () => options.prefer));
    if (!stale.length) say('No file has changes to an older revision.');
  });

function reportMerging(options: Common, merging: Merging): void {
  for (const conflict of merging.conflicts) say(`Conflict in ${merging.path}: ${conflictWords(conflict)}`);
  const note = merging.note ?? 'Settle the conflicts with --prefer ours or theirs, or one by one in the window.';
  reportOutcomes(options, [{ ...merging, note }], '');
}
