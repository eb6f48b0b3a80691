import { holdsWork } from '../../shared/update/abridge';
import { currentStamp } from '../files/read';
import type { Service } from './feature';
import { openFile } from './loader';

const POLL_MS = 1000;

/** Notices that an export has replaced the open file. A look at its stamp works on network drives too. */
export class OverwriteWatch {
  /** The stamp of the file when it was found to lack Daedal's assets. */
  private overwritten?: string;
  private seen?: string;
  private checked?: string;

  constructor(private readonly service: Service) {
    setInterval(() => void this.look(), POLL_MS).unref();
  }

  get isOverwritten(): boolean {
    const { workspace } = this.service;
    const isUnsettled = this.overwritten === currentStamp(workspace.path) && this.overwritten !== workspace.stamp;
    return this.overwritten !== undefined && isUnsettled;
  }

  dismiss(): void {
    this.overwritten = undefined;
  }

  private async look(): Promise<void> {
    const { service } = this;
    const { workspace } = service;
    try {
      const stamp = currentStamp(workspace.path);
      // An exporter takes a while to write, so the file must have come to rest.
      const isAtRest = stamp === this.seen;
      this.seen = stamp;
      if (!isAtRest || !stamp || stamp === workspace.stamp || stamp === this.checked) return;
      this.checked = stamp;
      if (!workspace.savedCopy.holdsWork || holdsWork((await openFile(workspace.path)).assets.main)) return;
      await service.change(async () => void (this.overwritten = stamp));
    } catch {
      // It cannot be read yet. It is looked at again when it next changes, and a save asks before it replaces it.
    }
  }
}
