import { isAmong } from '../../../shared/library/paths';
import type { FileStatus } from '../../../shared/library/status';
import { Holdings } from '../working/holdings';
import { statsOf } from '../working/stamps';
import { statusOfFile } from '../working/status';
import { diskPath, libraryPath, type Desk } from '../working-folder';
import type { Host } from './service';

async function openIn(host: Host, { folder }: Desk) {
  return (await host.call('openFiles', null)).flatMap((open) => {
    const path = libraryPath(folder, open.file);
    return path ? { ...open, path } : [];
  });
}

/** The library sees only what is on disk, so it has unsaved edits saved first. False if the user cancels. */
export async function saveFirst(
  host: Host,
  desk: Desk,
  paths: readonly string[],
  why: string,
  matters: (status: FileStatus) => boolean = () => true,
): Promise<boolean> {
  for (const { file, path, isDirty } of await openIn(host, desk)) {
    if (!isDirty || !isAmong(path, paths) || !matters(await statusOfFile(desk, path))) continue;
    if (!(await host.call('saveFirst', { file, why }))) return false;
  }
  return true;
}

/** A change of mode leaves this as it is. */
function contentStamp(file: string): string | undefined {
  const stats = statsOf(file);
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** Does the work, then has each open file that it replaced, moved or removed read again. */
export async function reloading<Result>(
  host: Host,
  desk: Desk,
  work: () => Promise<Result>,
  discarded: readonly string[] = [],
): Promise<Result> {
  const holdings = new Holdings(desk.folder);
  const open = (await openIn(host, desk)).map((each) => ({ ...each, stamp: contentStamp(each.file) }));
  const helds = holdings.at(open.map(({ path }) => path));
  let isDone = false;
  try {
    const result = await work();
    isDone = true;
    return result;
  } finally {
    for (const { file, path, isDirty, stamp } of open) {
      const [asset, discards] = [helds.get(path)?.asset, isDone && isAmong(path, discarded) && helds.has(path)];
      const now = asset === undefined ? path : holdings.of([asset]).get(asset)?.path;
      if (now === path && contentStamp(file) === stamp && !(isDirty && discards)) continue;
      await host.call('replaced', { file, by: now ? diskPath(desk.folder, now) : null, discards });
    }
  }
}
