import { basename, dirname } from 'node:path';
import * as v from 'valibot';
import { Assets } from '../../shared/collada/assets';
import { key, text } from '../../shared/edits/edit';
import { refuse } from '../../shared/errors';
import { COLLADA_EXTENSIONS } from '../../shared/formats/extensions';
import type { CompareChannels, VersionSource } from '../../shared/ipc/compare';
import { SIDES } from '../../shared/merge/trio';
import { concat, NO_BYTES } from '../../shared/xml/bytes';
import { gitVersion } from '../files/git';
import { readVersion } from '../files/versions';
import type { Feature, Service } from './feature';
import { openFile } from './loader';
import { OtherVersion } from './other-version';

/** The name under which the edit finds the merged document among the workspace's sources. */
const RESULT = 'merge result';

const offers = new WeakMap<Service, OtherVersion>();

/** The copy is read as if it lay in the open file's place, because its links start from there. */
export async function offerVersion(service: Service, copy: string, name: string): Promise<void> {
  const { workspace } = service;
  const opened = await openFile(workspace.path, (await readVersion(copy)).bytes);
  offers.set(service, new OtherVersion(workspace, name, opened));
}

const choices = v.record(text, v.picklist(SIDES));

export const comparing: Feature<CompareChannels> = {
  schemas: {
    startComparing: v.picklist(['file', 'git', 'offered']),
    startMerging: v.picklist(['file', 'git', 'disk']),
    stopComparing: v.null(),
    comparison: choices,
    otherScene: key,
    applyMerge: choices,
  },
  handlers(service) {
    const { workspace, host } = service;
    let other: OtherVersion | undefined;
    const current = () => other ?? refuse('No other version is open.');
    const choose = (title: string, extensions: string[]) =>
      host.call('choosePath', { purpose: 'open', title, extensions, suggestion: dirname(workspace.path) });

    async function toCompare(from: VersionSource): Promise<OtherVersion | undefined> {
      if (from === 'offered') {
        const offered = offers.get(service);
        offers.delete(service);
        return offered;
      }
      if (from === 'file') {
        const path = await choose('Choose the version to compare with', COLLADA_EXTENSIONS);
        return path ? new OtherVersion(workspace, basename(path), await openFile(path)) : undefined;
      }
      const { path } = workspace;
      const bytes = (await gitVersion(path, 'committed')) ?? refuse(`Git has no commit of ${basename(path)}.`);
      return new OtherVersion(workspace, 'the last commit', await openFile(path, bytes));
    }

    async function toMerge(from: VersionSource): Promise<OtherVersion | undefined> {
      const { path, opened } = workspace;
      if (opened.form === 'archive') refuse('The window merges .dae files. Merge archives with "daedal merge".');
      if (from === 'disk') {
        const [known, theirs] = [workspace.savedPieces, await openFile(path)];
        const version = new OtherVersion(workspace, 'the file on disk', theirs, { path, bytes: concat(known) });
        // A save meanwhile has replaced their version.
        version.onMerged = () => workspace.savedPieces === known && workspace.supersede(theirs.snapshot);
        return version;
      }
      if (from === 'git') {
        const theirs = (await gitVersion(path, 'theirs')) ?? refuse(`Git has no conflict in ${basename(path)}.`);
        const base = { path, bytes: (await gitVersion(path, 'base')) ?? NO_BYTES };
        return new OtherVersion(workspace, 'their branch', await openFile(path, theirs), base);
      }
      const theirs = await choose('Choose their version, to merge in', ['dae']);
      const base = theirs && (await choose('Choose the base: the version that both started from', ['dae']));
      return base
        ? new OtherVersion(workspace, basename(theirs), await openFile(theirs), await readVersion(base))
        : undefined;
    }

    /** A version that cannot be merged is refused now, and the one before it stays. */
    async function start(opening: Promise<OtherVersion | undefined>): Promise<boolean> {
      const next = await opening;
      await service.inTurn(() => next?.prepare());
      other = next ?? other;
      return next !== undefined;
    }

    return {
      startComparing: (from) => start(toCompare(from)),
      startMerging: (from) => start(toMerge(from)),
      stopComparing: () => void (other = undefined),
      comparison: (chosen) => service.inTurn(() => current().comparison(chosen)),
      otherScene: (piece) => service.inTurn(() => current().scenePiece(piece)),
      async applyMerge(chosen) {
        const edit = await service.inTurn(() => {
          const { name } = current();
          const { document } = current().merged(chosen) ?? refuse('A merge needs a base.');
          workspace.sources.set(RESULT, new Assets([document]));
          return { kind: 'merge', source: RESULT, name, revision: workspace.assets.main.revision } as const;
        });
        await service.edit([edit]).finally(() => workspace.sources.delete(RESULT));
        await service.change(async () => other?.onMerged?.());
        other = undefined;
      },
    };
  },
};
