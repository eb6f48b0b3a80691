import { sync as syncFolder } from '../../library/working/sync';
import type { Common } from '../command';
import { atDesk, requireKnown, revisionFrom } from './here';
import { reportOutcomes } from './report';
import { terminal } from './terminal';

export const sync = (paths: string[], options: Common & { revision?: string }): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    await requireKnown(desk, named);
    reportOutcomes(
      options,
      await syncFolder(desk, named, { revision: revisionFrom(options.revision), watcher: terminal }),
      'Nothing had to be fetched.',
    );
  });
