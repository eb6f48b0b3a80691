import { refuse } from '../../../shared/errors';
import { describeLock } from '../../../shared/library/types';
import { assetsNamed } from '../../library/store/catalog';
import { breakLocks } from '../../library/store/locks';
import * as working from '../../library/working/checkout';
import { answer, say, type Common } from '../command';
import { atDesk, revisionFrom } from './here';
import { reportOutcomes } from './report';

export const checkout = (paths: string[], options: Common): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    for (const status of await working.checkOut(desk, named)) {
      answer(options, { json: status, text: `Checked out ${status.path}.` });
      if (status.isOutOfDate) say(`${status.path} has changes to an older revision. Run "daedal library merge" on it.`);
    }
  });

export const revert = (paths: string[], options: Common & { to?: string }): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    const revision = revisionFrom(options.to);
    if (revision === undefined) return reportOutcomes(options, await working.revert(desk, named), 'Nothing to revert.');
    if (paths.length !== 1) refuse('--to takes one file.');
    reportOutcomes(options, [await working.restoreRevision(desk, named[0], revision)], '');
  });

export const unlock = (paths: string[], options: Common & { message: string }): Promise<void> =>
  atDesk(paths, async ({ library }, named) => {
    const ids = (await assetsNamed(library.db, named)).map(({ id }) => id);
    const broken = await breakLocks(library, ids, options.message);
    for (const { path, lock } of broken) {
      answer(options, { json: { path, lock }, text: `Broke the lock on ${path}, which was ${describeLock(lock!)}.` });
    }
    if (!broken.length) say('None of that is checked out.');
  });
