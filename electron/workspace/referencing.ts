import { basename, dirname } from 'node:path';
import * as v from 'valibot';
import { fileName } from '../../shared/collada/uri';
import { key, text } from '../../shared/edits/edit';
import { refuse } from '../../shared/errors';
import { COLLADA_EXTENSIONS, IMPORTED_EXTENSIONS } from '../../shared/formats/extensions';
import { JOININGS, type ReferenceChannels } from '../../shared/ipc/references';
import type { ReferenceId } from '../../shared/references/tree';
import { offerAccess } from '../references/access';
import { extractWithDialogs, packWithDialogs } from '../references/exporting';
import { Joiner } from '../references/joining';
import {
  guessedLinks,
  isSameReference,
  linksAround,
  linksUnder,
  relinkEdit,
  rowsOf,
  type Link,
} from '../references/relink';
import { reloadOnChange } from '../references/reloading';
import type { Feature } from './feature';

const MODELS = [...COLLADA_EXTENSIONS, ...IMPORTED_EXTENSIONS];

const one = v.object({ document: key, written: text });
const oneOrAll = v.nullable(one);

export const referencing: Feature<ReferenceChannels> = {
  schemas: {
    references: v.null(),
    locateReference: one,
    relinkFolder: v.null(),
    writeGuesses: oneOrAll,
    toggleMute: one,
    reloadReferences: oneOrAll,
    openReference: one,
    addFile: v.picklist(JOININGS),
    addSearchPath: v.null(),
    removeSearchPath: text,
    startEmbedding: oneOrAll,
    pendingEmbedding: v.null(),
    finishEmbedding: v.boolean(),
    offerAccess: key,
    extract: v.array(key),
    pack: v.null(),
  },
  handlers(service) {
    const { workspace, host } = service;
    const { opened, assets } = workspace;
    const { loader } = opened;
    const joiner = Joiner.of(service);
    reloadOnChange(service);

    const referenceOf = ({ document, written }: ReferenceId) =>
      assets.reference(assets.element(document).document, written) ?? refuse(`"${written}" is no longer referenced.`);
    const pathOf = (id: ReferenceId) => referenceOf(id).path ?? refuse(`"${id.written}" was not found.`);
    const choose = (purpose: 'open' | 'folder', title: string, extensions?: string[]) =>
      host.call('choosePath', { purpose, title, extensions, suggestion: dirname(workspace.path) });
    const relink = async (find: () => Link[]) =>
      void (await service.edit([await service.inTurn(() => relinkEdit(opened, find()))]));
    const reload = (paths: string[]) => service.change(() => workspace.reload(paths));
    async function changeSearchPaths(change: (folders: string[]) => string[]): Promise<void> {
      await host.call('searchPaths', change(await host.call('searchPaths', null)));
    }

    return {
      references: async () => ({
        rows: await service.inTurn(() => rowsOf(opened)),
        searchPaths: await host.call('searchPaths', null),
      }),
      async locateReference(id) {
        const { kind } = referenceOf(id);
        const path = await choose(
          'open',
          `Choose the file for ${fileName(id.written)}`,
          kind === 'document' ? MODELS : undefined,
        );
        if (path) await relink(() => linksAround(opened, id, path));
      },
      async relinkFolder() {
        const folder = await choose('folder', 'Look for the missing files in');
        if (!folder) return;
        const links = await service.inTurn(() => linksUnder(opened, folder));
        await relink(() => (links.length ? links : refuse(`None of the missing files is under ${basename(folder)}.`)));
      },
      writeGuesses: (id) => relink(() => guessedLinks(opened).filter((link) => !id || isSameReference(link, id))),
      toggleMute(id) {
        const path = pathOf(id);
        if (!loader.muted.delete(path)) loader.muted.add(path);
        return reload([path]);
      },
      async reloadReferences(id) {
        const references = id ? [referenceOf(id)] : loader.references(assets).map(([, reference]) => reference);
        await reload([...new Set(references.flatMap(({ path }) => path ?? []))]);
      },
      openReference: (id) => host.call('openTab', loader.tree.onDisk(pathOf(id))),
      async addFile(joining) {
        const path = await choose('open', joining === 'import' ? 'Import' : 'Add a reference to', MODELS);
        if (path) await joiner.add([path], joining);
      },
      async addSearchPath() {
        const folder = await choose('folder', 'Always search for missing files in');
        if (folder) await changeSearchPaths((folders) => [...new Set([...folders, folder])]);
      },
      removeSearchPath: (folder) => changeSearchPaths((folders) => folders.filter((other) => other !== folder)),
      startEmbedding: (id) =>
        joiner.startEmbedding(id ? [referenceOf(id).document ?? refuse(`"${id.written}" is not loaded.`)] : undefined),
      pendingEmbedding: () => joiner.pending,
      finishEmbedding: (isAccepted) => joiner.finish(isAccepted),
      offerAccess: async (element) => void (await offerAccess(service, assets.element(element))),
      extract: (chosen) =>
        extractWithDialogs(
          service,
          chosen.map((each) => assets.element(each)),
        ),
      pack: () => packWithDialogs(service),
    };
  },
};
