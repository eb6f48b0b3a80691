import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { nameOf } from '../../shared/collada/asset';
import { key } from '../../shared/edits/edit';
import { UserError } from '../../shared/errors';
import type { OwnershipChannels } from '../../shared/ipc/ownership';
import { historyOf, ownersOf } from '../../shared/ownership/listing';
import { decisionFields } from '../../shared/update/types';
import { extractTo } from '../references/extract';
import type { Feature } from './feature';
import { UpdateJob } from './update-job';

const decisions = v.object(decisionFields);

export const owning: Feature<OwnershipChannels> = {
  schemas: {
    owners: v.null(),
    history: key,
    safekeeping: v.null(),
    dismissOverwrite: v.null(),
    extractForOwner: v.array(key),
    startUpdate: v.picklist(['chosen', 'overwrite']),
    previewUpdate: decisions,
    finishUpdate: v.nullable(decisions),
  },
  handlers(service) {
    const { workspace, host } = service;
    const { assets, users, savedCopy } = workspace;
    let job: UpdateJob | undefined;
    function current(): UpdateJob {
      if (!job) throw new UserError('Choose an export first.');
      return job;
    }
    const choose = () =>
      host.call('choosePath', {
        purpose: 'open',
        title: 'Update from Export',
        extensions: ['dae', 'zae', 'kmz', 'glb', 'gltf'],
        suggestion: workspace.path,
      });
    return {
      owners: () => service.inTurn(() => ownersOf(assets, users)),
      history: (asset) => service.inTurn(() => historyOf(assets.element(asset))),
      safekeeping: () => ({
        overwritten: savedCopy.isOverwritten,
        failure: savedCopy.failure,
      }),
      dismissOverwrite: () => service.change(() => savedCopy.dismiss()),
      async extractForOwner(keys) {
        const chosen = await service.inTurn(() => keys.map((each) => assets.element(each)));
        const name = `${nameOf(chosen[0] ?? assets.main.root).replace(/[^\p{L}\d_-]+/gu, '_')}.dae`;
        const suggestion = join(dirname(workspace.path), name);
        const path = await host.call('choosePath', {
          purpose: 'save',
          title: 'Extract',
          extensions: ['dae'],
          suggestion,
        });
        if (path) await service.inTurn(() => extractTo(workspace, chosen, path));
      },
      async startUpdate(from) {
        const path = from === 'chosen' ? await choose() : workspace.path;
        if (!path) return null;
        job?.close();
        job = await service.inTurn(() => UpdateJob.open(workspace, path));
        return { path, isOverwrite: job.isOverwrite || job.isRestore };
      },
      previewUpdate: (chosen) => service.inTurn(() => current().preview(chosen)),
      async finishUpdate(chosen) {
        const finished = current();
        const result = chosen ? await service.edit([finished.edit(chosen)]) : { status: 'cancelled' as const };
        if (result.status !== 'cancelled') await service.change(async () => finished.settle());
        finished.close();
        job = undefined;
        return result;
      },
    };
  },
};
