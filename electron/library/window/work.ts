import * as v from 'valibot';
import { Refusal } from '../../../shared/errors';
import type { Report, WorkChannels } from '../../../shared/ipc/library';
import { movesWords } from '../../../shared/library/paths';
import { statusWords, type FileStatus } from '../../../shared/library/status';
import { SIDES } from '../../../shared/merge/trio';
import { Stopped } from '../progress';
import { assetsNamed } from '../store/catalog';
import { Stale } from '../store/commit';
import { breakLocks } from '../store/locks';
import { usersOf, usesOf } from '../store/uses';
import { add, newFilesAt } from '../working/add';
import { checkIn } from '../working/checkin';
import { checkOut, restoreRevision, revert } from '../working/checkout';
import { deleteFiles, InUse, undelete } from '../working/delete';
import { RecordsDropped } from '../working/gate';
import { Gathering, type Gathered } from '../working/gather';
import { mergeLatest } from '../working/merge';
import { move } from '../working/move';
import { statusOf, statusOfAssets } from '../working/status';
import { sync } from '../working/sync';
import { diskPath, libraryPath } from '../working-folder';
import { idsOf, itemsOfStatuses } from './items';
import { reloading, saveFirst } from './open-files';
import { checkInReport, filesWords, outcomesReport, planOf } from './reports';
import { count, path, paths, text } from './schemas';
import type { Feature, Work } from './service';

const KEPT = 'Saved changes are kept, and can be merged with the latest revision.';
const SEEN = 'The library sees only what is saved.';
const STOPPED = 'Stopped. What has been fetched stays, and Get Latest fetches the rest.';

const isStale = ({ isOutOfDate }: FileStatus) => isOutOfDate;

export const working: Feature<WorkChannels> = {
  schemas: {
    getLatest: paths,
    checkOut: paths,
    revert: paths,
    pending: v.null(),
    planCheckIn: paths,
    checkIn: v.object({ paths, comment: text, keep: v.boolean(), take: v.boolean() }),
    planAdding: v.object({ from: v.union([v.picklist(['files', 'folder', 'drop']), paths]), into: path }),
    add: text,
    merge: v.object({ path, choices: v.record(text, v.picklist(SIDES)) }),
    restore: v.object({ path, revision: count }),
    move: v.object({ moves: v.pipe(v.array(v.object({ from: path, to: path })), v.nonEmpty()), comment: text }),
    remove: v.object({ paths, comment: text, force: v.boolean() }),
    undelete: paths,
    breakLocks: v.object({ paths, reason: text }),
    stop: v.null(),
  },
  handlers(service) {
    const { host } = service;
    const job = <Result>(label: string, work: Work<Result>, discarded?: string[]) =>
      service.job(label, (desk, watcher) => reloading(host, desk, () => work(desk, watcher), discarded));
    /** As `job`, once the unsaved edits among `paths` that matter to it are saved. */
    const afterSaving = async (label: string, paths: string[], work: Work<Report>, only?: 'stale') =>
      (await saveFirst(host, service.desk, paths, only ? KEPT : SEEN, only && isStale)) ? job(label, work) : [];

    let adding = { sources: [] as string[], into: '' };
    /** The files from outside the working folder that the last plan has shown. */
    let shown = new Set<string>();
    async function agree(outside: Gathered[]): Promise<boolean> {
      const unseen = outside.find(({ source }) => !shown.has(source));
      if (unseen) throw new Refusal(`That would now take ${unseen.source} too. Cancel, and start again to see it.`);
      return true;
    }
    function showing(gathering: Gathering): Gathering {
      shown = new Set(gathering.outside.map(({ source }) => source));
      return gathering;
    }

    async function sourcesFor(from: 'files' | 'folder' | 'drop' | string[]): Promise<string[]> {
      const { folder } = service.desk;
      if (from === 'drop') return service.dropped.splice(0);
      if (from === 'files') return host.call('chooseAdditions', folder.root);
      if (from !== 'folder') return from.map((each) => (each ? diskPath(folder, each) : folder.root));
      const chosen = await host.call('choosePath', { purpose: 'folder', title: 'Add a folder to the library' });
      return chosen ? [chosen] : [];
    }

    return {
      getLatest: (paths) =>
        afterSaving(
          'Getting the latest',
          paths,
          async (desk, watcher) => outcomesReport(await sync(desk, paths, { watcher }), 'You have the latest already.'),
          'stale',
        ).catch((error: unknown) => (error instanceof Stopped ? [STOPPED] : Promise.reject(error))),
      checkOut: (paths) =>
        afterSaving(
          'Checking out',
          paths,
          async (desk) => {
            const statuses = await checkOut(desk, paths);
            const stale = statuses.filter(isStale).map((each) => `${each.path}: ${statusWords(each)}.`);
            return [`Checked out ${filesWords(statuses)}.`, ...stale];
          },
          'stale',
        ),
      revert: (paths) =>
        job(
          'Reverting',
          async (desk) => outcomesReport(await revert(desk, paths), 'No saved file had changed.'),
          paths,
        ),
      async pending() {
        const { desk } = service;
        if (!(await saveFirst(host, desk, [''], SEEN, ({ isCheckedOut }) => isCheckedOut))) return null;
        const own = (await statusOf(desk)).filter(({ local, isCheckedOut }) => local === 'modified' || isCheckedOut);
        const withUses = (await itemsOfStatuses(desk, own)).map(async (item) => {
          const uses = await usesOf(desk.library.db, item.asset!.id, item.have ?? item.asset!.revision);
          return { ...item, uses: uses.map(({ path }) => path) };
        });
        return Promise.all(withUses);
      },
      async planCheckIn(paths) {
        const { desk } = service;
        const named = paths.map((path) => ({ path, source: diskPath(desk.folder, path) }));
        const { files, notes } = planOf(showing(await Gathering.of(desk, named)));
        return { files: files.slice(named.length), notes };
      },
      checkIn: ({ paths, ...options }) =>
        job('Checking in', async (desk, watcher) => {
          try {
            const done = await checkIn(desk, paths, { ...options, agree, watcher });
            return { kind: 'done', report: checkInReport('Checked in', done) };
          } catch (error) {
            if (error instanceof RecordsDropped) return { kind: 'dropped', losses: error.losses };
            if (!(error instanceof Stale)) throw error;
            return { kind: 'stale', paths: (await statusOfAssets(desk, error.assets)).map(({ path }) => path) };
          }
        }),
      async planAdding({ from, into }) {
        const { desk } = service;
        const sources = await sourcesFor(from);
        const inside = sources.flatMap((source) => libraryPath(desk.folder, source) ?? []);
        if (!sources.length || !(await saveFirst(host, desk, inside, SEEN, ({ asset }) => !asset))) return null;
        return service.job('Looking at the files', async (_, watcher) => {
          const files = await newFilesAt(desk, sources, into);
          const copied = files.flatMap(({ source, path }) => (source === diskPath(desk.folder, path) ? [] : source));
          adding = { sources, into };
          return planOf(showing(await Gathering.of(desk, files, watcher)), new Set(copied));
        });
      },
      add: (comment) =>
        job('Adding', async (desk, watcher) =>
          checkInReport('Added', await add(desk, adding.sources, { comment, agree, watcher, into: adding.into })),
        ),
      async merge({ path, choices }) {
        if (!(await saveFirst(host, service.desk, [path], KEPT))) return { conflicts: [], report: [] };
        return job('Merging', async (desk) => {
          const { conflicts, ...outcome } = await mergeLatest(desk, path, (key) => choices[key]);
          return { conflicts, report: outcome.action === 'kept' ? undefined : outcomesReport([outcome], '') };
        });
      },
      restore: ({ path, revision }) =>
        afterSaving('Restoring', [path], async (desk) =>
          outcomesReport([await restoreRevision(desk, path, revision)], ''),
        ),
      async move({ moves, comment }) {
        const { db } = service.desk.library;
        const mended = moves.map(({ from }) => from);
        for (const asset of await assetsNamed(db, mended))
          mended.push(...(await usersOf(db, asset)).map(({ path }) => path));
        return afterSaving('Moving', mended, async (desk) => {
          const { revision, notes } = await move(desk, moves, comment);
          return [`Moved ${movesWords(moves)} as revision ${revision}.`, ...notes];
        });
      },
      remove: ({ paths, comment, force }) =>
        afterSaving('Deleting', paths, async (desk) =>
          checkInReport('Deleted', await deleteFiles(desk, paths, comment, force)),
        ).then(
          (report) => ({ report }),
          (error: unknown) => (error instanceof InUse ? { users: error.warnings } : Promise.reject(error)),
        ),
      undelete: (paths) =>
        job('Undeleting', async (desk) => checkInReport('Undeleted', await undelete(desk, paths, 'Undelete'))),
      breakLocks: ({ paths, reason }) =>
        job('Breaking the lock', async ({ library }) => {
          const broken = await breakLocks(library, idsOf(await assetsNamed(library.db, paths)), reason);
          return [broken.length ? `Broke the lock on ${filesWords(broken)}.` : 'Nothing of that is checked out.'];
        }),
      stop: () => service.stop(),
    };
  },
};
