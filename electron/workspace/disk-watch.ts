import { basename } from 'node:path';
import { messageOf } from '../../shared/errors';
import type { DiskChange } from '../../shared/ipc/disk';
import { holdsWork } from '../../shared/update/abridge';
import { changedAmong, currentStamp, type Snapshot } from '../files/read';
import { mergeKindOf, reload } from './disk-answers';
import type { Service } from './feature';
import { openFile } from './loader';

const POLL_MS = 500;

/** Notices that another program has replaced the open file. A look at its stamp works on network drives too. */
export class DiskWatch {
  /** What the workspace knew of the files that have changed. */
  private outdated: Snapshot[] = [];
  private isOverwrite = false;
  private seen?: string;
  private checked = '';

  constructor(private readonly service: Service) {
    setInterval(() => this.look().catch(() => {}), POLL_MS).unref();
  }

  /** Null unless the user has something to decide. A save or a merge settles it too. */
  get change(): DiskChange | null {
    const { workspace } = this.service;
    const changed = this.outdated.find((snapshot) => workspace.filesOnDisk.includes(snapshot));
    if (!changed) return null;
    return {
      stamps: this.checked,
      name: basename(changed.path),
      isOverwrite: this.isOverwrite,
      merge: mergeKindOf(workspace),
    };
  }

  private async look(): Promise<void> {
    const { service } = this;
    const { workspace, journal } = service;
    const stamps = workspace.filesOnDisk.map(({ path, stamp }) => `${stamp}, now ${currentStamp(path)}`).join();
    // An exporter takes a while to write, so the file must have come to rest.
    const isAtRest = stamps === this.seen;
    this.seen = stamps;
    if (!journal || !isAtRest || stamps === this.checked) return;
    this.checked = stamps;
    if (!this.change && !(await service.inTurn(() => changedAmong(workspace.filesOnDisk))).length) return;
    await service.change(async () => {
      const changed = await changedAmong(workspace.filesOnDisk);
      [this.outdated, journal.news] = [[], undefined];
      if (!changed.length) return;
      journal.needsBase = true;
      await this.meet(changed).catch((error) => {
        journal.news = `${basename(changed[0].path)} has changed on disk, but cannot be read, so it is shown as it was. ${messageOf(error)}`;
      });
    });
  }

  private async meet(changed: Snapshot[]): Promise<void> {
    const { workspace } = this.service;
    const theirs = await openFile(workspace.path);
    this.isOverwrite = workspace.savedCopy.holdsWork && !holdsWork(theirs.assets.main);
    if (workspace.history.isDirty || this.isOverwrite) this.outdated = changed;
    else await reload(this.service, theirs);
  }
}
