import * as v from 'valibot';
import { DISK_ANSWERS, type DiskChannels } from '../../shared/ipc/disk';
import { keepMine, mergeWhole, reload } from './disk-answers';
import { DiskWatch } from './disk-watch';
import type { Feature } from './feature';
import { openFile } from './loader';

export const following: Feature<DiskChannels> = {
  schemas: { diskChange: v.null(), answerDiskChange: v.picklist(DISK_ANSWERS) },
  handlers(service) {
    const { workspace } = service;
    const watch = new DiskWatch(service);
    const answers = {
      merge: () => mergeWhole(service),
      keep: () => keepMine(workspace),
      reload: async () => reload(service, await openFile(workspace.path)),
    };
    return {
      diskChange: () => watch.change,
      // Another window may have answered first.
      answerDiskChange: (answer) => service.change(async () => void (watch.change && (await answers[answer]()))),
    };
  },
};
