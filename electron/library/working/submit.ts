import { Refusal } from '../../../shared/errors';
import type { Revision } from '../../../shared/library/types';
import { exporterNotes } from '../admin/exporters';
import { contentWith } from '../links';
import { BYTES_A_FILE, costOf, Stage } from '../progress';
import type { Change } from '../store/commit';
import { download } from '../store/download';
import { Upload } from '../store/upload';
import { diskPath, type Desk } from '../working-folder';
import { setWritable, writeOut } from './disk';
import { Gathering, type Gathered, type Incoming } from './gather';
import { Holdings, type Held } from './holdings';
import { isAsSeen } from './look';
import { recordCheckIn, type CheckedIn, type Recording } from './record';
import { lastingStamp } from './stamps';

export interface Submitting extends Pick<Recording, 'process' | 'watcher'> {
  comment: string;
  /** Shows the files that would be taken from outside the working folder. False cancels the check-in. */
  agree(outside: Gathered[]): Promise<boolean>;
  /** The files stay checked out. */
  keep?: boolean;
}

/** Checks in files with all that they need. No local file changes before the library has them. */
export async function submit(
  desk: Desk,
  named: readonly (Incoming & Pick<Change, 'base'>)[],
  { comment, agree, keep, process, watcher }: Submitting,
): Promise<CheckedIn> {
  const { files, outside, notes } = await Gathering.of(desk, named, watcher);
  if (outside.length && !(await agree(outside))) throw new Refusal('Nothing was checked in.');
  notes.push(...(await exporterNotes(desk.library.db, files)));
  const hashes = await Stage.run(watcher, 'Storing', costOf(files), (stage) => storeAll(desk, files, stage));
  const changes = files.map(({ path, uses }, at) => ({ path, hash: hashes[at], uses, base: named[at]?.base }));
  const keeps = new Set(keep ? named.flatMap(({ base }) => base?.asset ?? []) : []);
  const settling = (revisions: Revision[]) => settleAll(desk, files, revisions, keeps);
  const done = await recordCheckIn(desk, { comment, changes, keeps, process, watcher, settle: settling });
  return { ...done, notes: [...notes, ...done.notes] };
}

async function storeAll({ library }: Desk, files: Gathered[], stage: Stage): Promise<string[]> {
  const [upload, hashes] = [new Upload(library), [] as string[]];
  for (const { source, uris, stamp } of files) {
    hashes.push((await upload.add(stage.counting(await contentWith(source, uris)))).hash);
    if (!isAsSeen(source, stamp)) throw new Refusal(`${source} is being written. Check in when that is done.`);
    await stage.advance(BYTES_A_FILE);
  }
  await upload.flush();
  return hashes;
}

async function settleAll(desk: Desk, files: Gathered[], revisions: Revision[], keeps: ReadonlySet<number>) {
  const rows: Held[] = [];
  try {
    for (const [at, file] of files.entries()) {
      const revision = { ...revisions[at], hash: revisions[at].hash! };
      rows.push({ ...revision, stamp: await settle(desk, file, revision.hash, keeps.has(revision.asset)) });
    }
  } finally {
    new Holdings(desk.folder).put(rows);
  }
}

/** Makes the local file what the library now has, unless it has been saved again meanwhile. Gives its stamp. */
async function settle(desk: Desk, { source, path, uris, stamp }: Gathered, hash: string, isWritable: boolean) {
  const file = diskPath(desk.folder, path);
  const isUntouched = () => isAsSeen(file, file === source ? stamp : undefined);
  const isSame = file === source && !uris.size;
  const isSettled = isSame ? isUntouched() : await writeOut(file, download(desk.library.db, hash), isUntouched);
  return isSettled ? lastingStamp(setWritable(file, isWritable)) : null;
}
