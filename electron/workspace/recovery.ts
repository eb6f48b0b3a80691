import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { messageOf, UserError } from '../../shared/errors';
import type { KeptDraft } from '../../shared/ipc/collision';
import { hashOf, hashOfFile } from '../files/hash';
import type { Journals } from '../files/journals';
import { hasChanged, readSnapshot } from '../files/read';
import { recoverSavesAround } from '../files/write';
import { editsFor, summed, type Entry } from './journal-entries';
import { openFile, type Opened } from './loader';
import type { Workspace } from './workspace';

/** One replay that never ended may have been a kill. More than that, and the journal itself is the likely cause. */
const MOST_FAILED_TRIES = 1;

interface Recovered {
  news?: string;
  draft?: KeptDraft;
  /** The workspace holds the journal's copy of the file, as that on disk is another by now. */
  isFromBase?: boolean;
}

/** The file as the changes in its journal knew it, even if it has since been replaced or removed. */
export async function openForRecovery(path: string, journals: Journals): Promise<Opened> {
  const { header, entries } = journals.read<Entry>(path) ?? {};
  if (!header || !entries) return openFile(path);
  recoverSavesAround(path);
  const { base } = summed(entries);
  if (base && (await hashOfFile(path)) !== header.base) return openFile(path, base).catch(() => openFile(path));
  if (existsSync(path)) return openFile(path);
  throw new UserError(
    `${path} had unsaved work, and is not there now. Put it back, or delete ${journals.pathOf(path)} to give that work up.`,
  );
}

/** The changes come back as one step that can be undone. Undefined if there is no journal. */
export async function recover(
  workspace: Workspace,
  journals: Journals,
  prepare: () => Promise<void>,
): Promise<Recovered | undefined> {
  const { path, tours } = workspace;
  const contents = journals.read<Entry>(path);
  if (!contents) return undefined;
  const work = summed(contents.entries);
  const { beside: { tours: book, draft } = {} } = work;
  const name = basename(path);
  try {
    if (journals.beginTry(path) > MOST_FAILED_TRIES) throw new Error('Daedal stopped each time that it tried.');
    if (!contents.header) throw new Error('The journal is damaged.');
    if (book) tours.set('Recover Unsaved Tours', book);
    const isFromBase = await replay(workspace, work, contents.header.base, prepare);
    const back = [
      workspace.history.isDirty &&
        `The changes to ${name} that were not saved are back. Save keeps them, and Undo takes them away.`,
      book && 'The viewpoints and tours that were not saved are back.',
      draft && 'The collision node that you were working on is back.',
    ];
    const news = work.news ? [work.news] : back;
    if (!contents.isWhole)
      news.push(
        `The end of the journal is damaged, so the last changes are missing. It is kept as ${journals.copyAside(path)}.`,
      );
    return { news: news.filter(Boolean).join('\n') || undefined, draft, isFromBase };
  } catch (error) {
    const aside = journals.setAside(path) ?? journals.pathOf(path);
    return {
      news: `The unsaved changes to ${name} could not be brought back. ${messageOf(error)} Their journal is kept as ${aside}.`,
      draft,
    };
  } finally {
    journals.endTry(path);
  }
}

/** Answers whether the file on disk is another than the one that the changes start from. */
async function replay(workspace: Workspace, work: Entry, base: string, prepare: () => Promise<void>): Promise<boolean> {
  const { path, dagor, assets, history, savedPieces } = workspace;
  if (!work.changes && !work.nodes) return false;
  if (!dagor && base !== hashOf(savedPieces)) throw new Error('The file has changed since.');
  await prepare();
  await workspace.edit(editsFor(assets, work), { proceed: async () => true, take: async () => 'assets' });
  if (workspace.stamp || dagor) return false;
  if (!history.isDirty) history.markUnsaved();
  const onDisk = await readSnapshot(path).catch(() => undefined);
  if (!onDisk) return true;
  if (hashOf(onDisk.pieces) === work.supersedes) workspace.supersede(onDisk);
  // The process ended after its save, and before the journal went.
  else if (!(await hasChanged({ path, pieces: assets.main.pieces(), stamp: '' }))) workspace.adopt(onDisk);
  return true;
}
