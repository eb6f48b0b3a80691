import * as v from 'valibot';
import type { WorkflowChannels } from '../../../shared/ipc/library';
import { STATES } from '../../../shared/library/types';
import { VERDICTS } from '../../../shared/library/workflow';
import type { Library } from '../library';
import { assetsNamed } from '../store/catalog';
import { addToGroup, removeFromGroup } from '../workflow/groups';
import { changeMetadata } from '../workflow/metadata';
import { markSeen } from '../workflow/notices';
import { branch, setState, unbranch } from '../workflow/states';
import { subscribe, unsubscribe } from '../workflow/subscriptions';
import { idsOf } from './items';
import { count, paths, text, texts } from './schemas';
import type { Feature } from './service';

const change = v.partial(
  v.object({
    author: text,
    copyright: text,
    placeholder: v.boolean(),
    approval: v.picklist(VERDICTS),
    addTags: texts,
    removeTags: texts,
    addBugs: texts,
    removeBugs: texts,
  }),
);

export const workflow: Feature<WorkflowChannels> = {
  schemas: {
    setState: v.object({ paths, state: v.picklist(STATES) }),
    setBranched: v.object({ paths, isBranched: v.boolean() }),
    changeMetadata: v.object({ paths, change }),
    setGrouped: v.object({ paths, group: text, isMember: v.boolean() }),
    setSubscribed: v.object({ paths, isSubscribed: v.boolean() }),
    markSeen: v.object({ id: count, time: text }),
  },
  handlers(service) {
    const onAssets = (paths: string[], work: (library: Library, ids: number[]) => Promise<unknown>) =>
      service.job(
        'Saving',
        async ({ library }) => void (await work(library, idsOf(await assetsNamed(library.db, paths)))),
      );
    return {
      setState: ({ paths, state }) => onAssets(paths, (library, ids) => setState(library, ids, state)),
      setBranched: ({ paths, isBranched }) => onAssets(paths, isBranched ? branch : unbranch),
      changeMetadata: ({ paths, change }) => onAssets(paths, (library, ids) => changeMetadata(library, ids, change)),
      setGrouped: ({ paths, group, isMember }) =>
        onAssets(paths, (library, ids) => (isMember ? addToGroup : removeFromGroup)(library, group, ids)),
      setSubscribed: ({ paths, isSubscribed }) =>
        service.job(
          'Saving',
          async ({ library }) => void (await (isSubscribed ? subscribe : unsubscribe)(library, paths)),
        ),
      markSeen: (notice) => service.job('Saving', ({ folder }) => markSeen(folder, notice)),
    };
  },
};
