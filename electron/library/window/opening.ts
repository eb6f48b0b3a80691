import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { channelFields } from '../../../shared/edits/set-material';
import { refuse } from '../../../shared/errors';
import { hasImageName } from '../../../shared/formats/image-file';
import type { OpenChannels } from '../../../shared/ipc/library';
import { fileNameOf } from '../../../shared/library/paths';
import type { LibraryAsset } from '../../../shared/library/types';
import { assetAt, assetsById } from '../store/catalog';
import { download } from '../store/download';
import { revisionAt } from '../store/history';
import { usesOf } from '../store/uses';
import { metadataOf } from '../workflow/metadata';
import { writeOut } from '../working/disk';
import { statusOfAssets } from '../working/status';
import { getLatest } from '../working/sync';
import { diskPath, type Desk } from '../working-folder';
import { layOut } from './preview';
import { count, path, text } from './schemas';
import type { Feature } from './service';
import { toolOf } from './tool';

/** An asset and all that it needs, at any depth. */
async function withNeeds({ library: { db } }: Desk, asset: LibraryAsset): Promise<LibraryAsset[]> {
  const found = new Map([[asset.id, asset]]);
  for (const { id, revision } of found.values()) {
    const targets = (await usesOf(db, id, revision)).flatMap(({ target }) =>
      target && !found.has(target) ? target : [],
    );
    for (const each of await assetsById(db, targets)) found.set(each.id, each);
  }
  return [...found.values()];
}

export const opening: Feature<OpenChannels> = {
  schemas: {
    open: path,
    compare: v.object({ path, revision: count }),
    recover: path,
    openInTool: path,
    openProduct: v.object({ asset: count, platform: text }),
    reveal: path,
    useTexture: v.object({ path, target: v.object(channelFields) }),
    openBug: v.object({ asset: count, link: text }),
  },
  handlers(service) {
    const { host } = service;

    /** Gives the file on disk. What is there already stays as it is, even if it is out of date. */
    async function fetched(path: string): Promise<string> {
      const { desk } = service;
      const asset = await assetAt(desk.library.db, path);
      if (!asset?.hash) return diskPath(desk.folder, path);
      const statuses = await statusOfAssets(desk, await withNeeds(desk, asset));
      const lacking = statuses.flatMap(({ local, asset }) => (local === 'absent' || local === 'missing' ? asset : []));
      if (!lacking.length) return diskPath(desk.folder, statuses[0].path);
      await service.job('Fetching', (_, watcher) => getLatest(desk, lacking, watcher));
      return diskPath(desk.folder, (await statusOfAssets(desk, [asset]))[0].path);
    }

    return {
      open: async (path) => host.call('open', await fetched(path)),
      async compare({ path, revision }) {
        const file = await fetched(path);
        const { db } = service.desk.library;
        const asset = await assetAt(db, path);
        const hash = asset && (await revisionAt(db, asset.id, revision))?.hash;
        if (!hash) refuse(`${path} was not in the library at revision ${revision}.`);
        const folder = await mkdtemp(join(tmpdir(), 'daedal-revision-'));
        try {
          const copy = join(folder, fileNameOf(path));
          await service.job('Fetching', () => writeOut(copy, download(db, hash)));
          await host.call('compare', { file, copy, name: `revision ${revision}` });
        } finally {
          await rm(folder, { recursive: true, force: true });
        }
      },
      recover: (path) => host.call('recover', diskPath(service.desk.folder, path)),
      async openInTool(path) {
        const file = await fetched(path);
        await host.call('openInTool', { file, tool: hasImageName(path) ? undefined : await toolOf(file) });
      },
      async openProduct({ asset: id, platform }) {
        const file = await service.job('Fetching', async (desk) => {
          const [asset] = await assetsById(desk.library.db, [id]);
          return layOut(desk, await withNeeds(desk, asset), platform);
        });
        await host.call('open', file);
      },
      reveal: async (path) => host.call('reveal', path ? await fetched(path) : service.desk.folder.root),
      useTexture: async ({ path, target }) => host.call('useTexture', { file: await fetched(path), target }),
      async openBug({ asset, link }) {
        const known = (await metadataOf(service.desk.library.db, [asset])).get(asset)?.bugs.includes(link);
        await host.call('openLink', known ? link : refuse('The asset no longer has that link.'));
      },
    };
  },
};
