import { messageOf } from '../../shared/errors';
import type { Assets } from '../../shared/collada/assets';
import { abridged, holdsWork } from '../../shared/update/abridge';
import { forgetCopy, hasCopy, MOST_COPY_BYTES, writeCopy } from '../files/saved-copies';

/** Keeps what Daedal saves of a file, for the day that an exporter overwrites it. */
export class SavedCopy {
  /** The file has lost what Daedal last saved in it, and the user has yet to say what to do. */
  isOverwritten: boolean;
  /** Why the last save left no copy. */
  failure?: string;

  constructor(
    private readonly assets: Assets,
    private path: string,
  ) {
    this.isOverwritten = hasCopy(path) && !this.holdsWork;
  }

  get holdsWork(): boolean {
    return holdsWork(this.assets.main);
  }

  /** A failure here is no failure of the save. */
  async keep(path: string, pieces: readonly Uint8Array[]): Promise<void> {
    this.failure = undefined;
    this.isOverwritten &&= path === this.path && !this.holdsWork;
    this.path = path;
    try {
      if (!this.holdsWork) return this.isOverwritten ? undefined : await forgetCopy(path);
      const kept = abridged(this.assets, pieces);
      const isTooLarge = kept.reduce((sum, { length }) => sum + length, 0) > MOST_COPY_BYTES;
      await (isTooLarge ? forgetCopy(path) : writeCopy(path, kept));
      if (isTooLarge) throw new Error(`what only Daedal has of it is over ${MOST_COPY_BYTES >> 20} MiB`);
    } catch (error) {
      if (this.holdsWork) this.failure = `No copy is kept against an overwrite by the exporter: ${messageOf(error)}.`;
    }
  }

  async dismiss(): Promise<void> {
    await forgetCopy(this.path);
    this.isOverwritten = false;
  }
}
