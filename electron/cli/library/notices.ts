import { refuse } from '../../../shared/errors';
import { peopleIn, setEmail } from '../../library/admin/people';
import { markSeen, noticesFor } from '../../library/workflow/notices';
import * as subscriptions from '../../library/workflow/subscriptions';
import type { Desk } from '../../library/working-folder';
import { answer, say, type Common } from '../command';
import { atDesk, requireKnown } from './here';

interface Options extends Common {
  for?: string;
}

export const subscribe = (paths: string[], options: Options & { email?: string }): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    const { library } = desk;
    const person = options.for ?? library.user;
    await requireKnown(desk, named);
    if (options.email) await setEmail(library, person, options.email);
    if (paths.length) await subscriptions.subscribe(library, named, person);
    await list(desk, person, options);
    const hasEmail = (await peopleIn(library.db, library.engine)).some(({ name, email }) => name === person && email);
    if (paths.length && !hasEmail) say(`${person} gets notices, but no mail until --email gives an address.`);
  });

export const unsubscribe = (paths: string[], options: Options): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    const person = options.for ?? desk.library.user;
    const ended = await subscriptions.unsubscribe(desk.library, named, person);
    if (!ended) refuse(`${person} has no subscription to that. "daedal library subscribe" lists them.`);
    await list(desk, person, options);
  });

async function list({ library }: Desk, person: string, options: Common) {
  const all = await subscriptions.subscriptionsIn(library.db, person);
  for (const each of all) answer(options, { json: each, text: `${person} follows ${each.path || 'everything'}` });
  if (!all.length) say(`${person} has no subscriptions.`);
}

export const notices = (options: Common & { all?: boolean }): Promise<void> =>
  atDesk([], async (desk) => {
    const all = await noticesFor(desk, 2 ** 31 - 1);
    const shown = all.filter(({ isSeen }) => options.all || !isSeen);
    for (const notice of shown) {
      answer(options, { json: notice, text: `${notice.time.slice(0, 16).replace('T', ' ')} UTC: ${notice.text}` });
    }
    if (shown.length) await markSeen(desk.folder, all[0]);
    else say('There is nothing new.');
  });
