// What the user can do about an open file that has changed on disk. Each runs inside `Service.change`.
import { basename, dirname } from 'node:path';
import type { DiskChange } from '../../shared/ipc/disk';
import { concat } from '../../shared/xml/bytes';
import { hashOf } from '../files/hash';
import { changedAmong, readSnapshot } from '../files/read';
import { bullets } from '../references/exporting';
import type { Service } from './feature';
import type { Entry } from './journal-entries';
import type { Opened } from './loader';
import { filesToSave } from './save';
import type { Workspace } from './workspace';

/** Beyond this, a new process is quicker than a comparison, and an undo step would hold too much. */
const MOST_BYTES_IN_PLACE = 64 << 20;
const SOURCE = 'file on disk';

/** The document in memory is the file as it would be written, with no archive around it and no link to adjust. */
const isPlain = ({ opened, path }: Workspace) => opened.form === 'collada' && dirname(opened.origin) === dirname(path);

export function mergeKindOf(workspace: Workspace): DiskChange['merge'] {
  const { history, dagor, isImported, assets, opened } = workspace;
  if (!history.isDirty || (isImported && !dagor)) return undefined;
  if (isPlain(workspace)) return 'by-conflict';
  const hasLooseFiles = [...assets.files.keys()].some((file) => !opened.loader.tree.memberOf(file));
  return hasLooseFiles ? undefined : 'whole';
}

export async function keepMine(workspace: Workspace): Promise<void> {
  for (const { path } of await changedAmong(workspace.filesOnDisk)) workspace.supersede(await readSnapshot(path));
}

export async function reload(service: Service, theirs: Opened): Promise<void> {
  const { workspace, journal } = service;
  const news = `${basename(workspace.path)} changed on disk, and was reloaded at ${new Date().toLocaleTimeString()}.`;
  if (!(await becomes(workspace, theirs))) return reopen(service, news);
  workspace.adopt(theirs.snapshot);
  if (journal) journal.news = `${news} Undo brings back what was here.`;
}

/** For what the Compare panel cannot merge. One answer settles all conflicts. */
export async function mergeWhole(service: Service): Promise<void> {
  const { workspace, journal, host } = service;
  const { path, opened, savedPieces } = workspace;
  const news = `Your changes are merged with ${basename(path)} as it is on disk. Save keeps the result.`;
  if (journal && workspace.dagor) return reopen(service, news, [journal.nodesEntry]);
  const files = await filesToSave(opened, path);
  const { pieces } = await readSnapshot(path);
  const version = (each: readonly Uint8Array[]) => ({ path, bytes: concat(each) });
  const versions = { base: version(savedPieces), ours: version(files.get(path) ?? []), theirs: version(pieces) };
  const { mergeFiles } = await import('../files/versions');
  let merged = await mergeFiles(versions, () => 'ours');
  if (merged.conflicts.length) {
    const answer = await host.call('ask', {
      message: 'You and the file on disk have changed the same things. Whose changes win there?',
      detail: bullets([...new Set(merged.conflicts.map(({ name }) => name))]),
      choices: [
        { id: 'ours', label: 'Mine' },
        { id: 'theirs', label: 'Theirs' },
      ],
    });
    if (answer === 'cancel') return;
    if (answer === 'theirs') merged = await mergeFiles(versions, () => 'theirs');
  }
  const base = concat(merged.pieces);
  await reopen(service, news, [{ base, supersedes: hashOf(pieces) }, { changes: [] }], hashOf([base]));
}

/** In one undo step, which keeps the camera and the selection. False if the result is not the file, byte for byte. */
async function becomes(workspace: Workspace, { assets, snapshot, form }: Opened): Promise<boolean> {
  const { main, files } = workspace.assets;
  if (!isPlain(workspace) || form !== 'collada' || files.size || snapshot.pieces[0].length > MOST_BYTES_IN_PLACE)
    return false;
  workspace.sources.set(SOURCE, assets);
  try {
    await workspace.edit(
      [{ kind: 'merge', source: SOURCE, name: basename(workspace.path), revision: main.revision, isReload: true }],
      { proceed: async () => true, take: async () => 'assets' },
    );
    return !Buffer.compare(concat(main.pieces()), snapshot.pieces[0]);
  } catch {
    return false;
  } finally {
    workspace.sources.delete(SOURCE);
  }
}

/** It never resolves: this process is ended, and so takes no further edit that would be lost with it. */
async function reopen({ journal, host }: Service, news: string, entries?: Entry[], base?: string): Promise<void> {
  await journal?.handOver(news, entries, base);
  await host.call('reopen', null);
}
