import { basename, dirname } from 'node:path';
import * as v from 'valibot';
import type { Edit } from '../../shared/edits';
import { refuse } from '../../shared/errors';
import type { AnimationChannels } from '../../shared/ipc/animation';
import type { Feature } from './feature';
import type { Workspace } from './workspace';

export const animating: Feature<AnimationChannels> = {
  schemas: { borrowAnimation: v.object({ embed: v.boolean() }) },
  handlers(service) {
    const { workspace, host } = service;
    return {
      async borrowAnimation({ embed }) {
        const request = { title: 'Add an Animation', extensions: ['dae', 'zae'], suggestion: dirname(workspace.path) };
        const path = await host.call('choosePath', { purpose: 'open', ...request });
        if (!path) return { status: 'cancelled' };
        try {
          return await service.edit([await service.inTurn(() => prepareBorrowing(workspace, path, embed))]);
        } finally {
          workspace.sources.delete(path);
        }
      },
    };
  },
};

export async function prepareBorrowing(workspace: Workspace, path: string, embed: boolean): Promise<Edit> {
  if (!embed && workspace.opened.form === 'archive')
    refuse(`An archive cannot reference ${basename(path)}, which is outside it. Embed the animation instead.`);
  await workspace.openSource(path);
  return { kind: 'borrowAnimation', source: path, embed };
}
