import { sync as syncFolder } from '../../library/working/sync';
import type { Common } from '../command';
import { atDesk, requireKnown, revisionFrom } from './here';
import { reportOutcomes } from './report';

export const sync = (paths: string[], options: Common & { revision?: string }): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    await requireKnown(desk, named);
    reportOutcomes(
      options,
      await syncFolder(desk, named, revisionFrom(options.revision)),
      'Nothing had to be fetched.',
    );
  });
