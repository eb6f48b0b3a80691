import { dirname } from 'node:path';
import * as v from 'valibot';
import { describe } from '../../shared/collada/asset';
import { imagePathElement } from '../../shared/collada/links';
import { fileName, percentDecode } from '../../shared/collada/uri';
import { rebinding, type Slot } from '../../shared/edits/bind';
import { elementOfKind, key } from '../../shared/edits/edit';
import { channelFields, type ChannelTarget } from '../../shared/edits/set-material';
import { refuse } from '../../shared/errors';
import { COLLADA_EXTENSIONS } from '../../shared/formats/extensions';
import { IMAGE_EXTENSIONS } from '../../shared/formats/image-file';
import { groupBy } from '../../shared/group-by';
import type { MaterialChannels } from '../../shared/ipc/materials';
import type { Question } from '../../shared/ipc/workspace';
import { libraryEntries } from '../../shared/materials/libraries';
import { imageLender } from '../references/lending';
import { textureEdit } from '../references/texture';
import type { Feature, Service } from './feature';
import type { Workspace } from './workspace';

export const materials: Feature<MaterialChannels> = {
  schemas: {
    rebind: v.object(rebinding),
    chooseTexture: v.object(channelFields),
    addLibrary: v.null(),
    libraries: v.null(),
    editImage: key,
  },
  handlers(service) {
    const { workspace, host } = service;
    const { assets } = workspace;
    const lend = imageLender(service);
    const choose = (title: string, extensions: string[]) =>
      host.call('choosePath', { purpose: 'open', title, extensions, suggestion: dirname(workspace.path) });
    return {
      async rebind(request) {
        const { slots, question } = await service.inTurn(() => sharing(workspace, request.slots));
        const answer = question && (await host.call('ask', question));
        if (answer === 'cancel') return { status: 'cancelled' };
        const isAgreed = answer === 'all' || (!question && slots.every(({ path }) => path));
        const chosen = answer === 'these' ? slots : slots.map(({ instance, symbol }) => ({ instance, symbol }));
        return service.edit([{ kind: 'rebind', ...request, slots: chosen, isAgreed }]);
      },
      async chooseTexture(target) {
        const path = await choose(`Choose an image for the ${target.channel}`, IMAGE_EXTENSIONS);
        if (path) await applyTexture(service, target, path);
      },
      async addLibrary() {
        const source = await choose('Add a library of materials', COLLADA_EXTENSIONS);
        if (!source) return;
        try {
          await service.inTurn(() => workspace.openSource(source));
          await service.edit([{ kind: 'addLibrary', source }]);
        } finally {
          workspace.sources.delete(source);
        }
      },
      libraries: () =>
        service.inTurn(() =>
          libraryEntries(assets).map((entry) => ({
            key: entry.key,
            name: fileName(percentDecode(entry.attribute('url') ?? '')),
          })),
        ),
      async editImage(image) {
        const path = await service.inTurn(() => imageFile(workspace, image));
        await host.call('editImage', workspace.opened.loader.tree.memberOf(path) ? await lend(path) : path);
      },
    };
  },
};

export async function applyTexture(service: Service, target: ChannelTarget, path: string): Promise<void> {
  await service.edit([await service.inTurn(() => textureEdit(service.workspace.opened, target, path))]);
}

/** On disk, or in the open archive. */
function imageFile({ assets, opened }: Workspace, key: number): string {
  const { tree } = opened.loader;
  const image = elementOfKind(assets, key, 'image');
  const path = assets.reference(image.document, imagePathElement(image)?.text ?? '')?.path;
  if (!path) refuse(`The ${describe(image)} has no file of its own to open.`);
  if (!tree.memberOf(path))
    return assets.files.has(path) ? refuse(`${fileName(path)} is written at the next save. Save first.`) : path;
  const archive = tree.onDisk(path);
  return archive === opened.origin
    ? path
    : refuse(`${fileName(path)} is in ${fileName(archive)}. Open that file to change it.`);
}

/** Whether some slots stand for only a few of their instance's appearances. Only those of the open file can be parted. */
function sharing({ assets, users }: Workspace, all: Slot[]): { slots: Slot[]; question?: Question } {
  const isOwn = (key: number) => assets.own.includes(assets.element(key).document);
  const known = new Map();
  const slots = all.map((slot) => (isOwn(slot.instance) ? slot : { ...slot, path: undefined }));
  for (const [instance, group] of groupBy(slots, (slot) => slot.instance)) {
    const node = assets.element(instance).parent;
    const chosen = new Set(group.flatMap(({ path }) => path?.join() ?? [])).size;
    const count = node ? users.appearances(node, known) : 0;
    if (!node || !chosen || chosen >= count) continue;
    const question = {
      message: `The ${describe(node)} belongs to a component that shows ${count} times.`,
      detail: `To change ${chosen > 1 ? 'these' : 'this one'} alone, the component's nodes are copied. Its meshes stay shared.`,
      choices: [
        { id: 'these', label: chosen > 1 ? `Only These ${chosen}` : 'Only This One' },
        { id: 'all', label: `All ${count}` },
      ],
    };
    return { slots, question };
  }
  return { slots };
}
