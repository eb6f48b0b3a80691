import { UserError } from '../../shared/errors';
import type { Joining, PendingEmbedding } from '../../shared/ipc/references';
import type { XmlDocument } from '../../shared/xml/document';
import type { Service } from '../workspace/feature';
import { prepareEmbedding, prepareImport, prepareReference, type Prepared } from './embed';

const joiners = new WeakMap<Service, Joiner>();

/** Brings other files into a window's scene. An embedding or an import waits here while its preview shows. */
export class Joiner {
  private current?: Prepared & { imported?: string };
  private readonly waiting: string[] = [];

  private constructor(private readonly service: Service) {}

  static of(service: Service): Joiner {
    const joiner = joiners.get(service) ?? new Joiner(service);
    joiners.set(service, joiner);
    return joiner;
  }

  get pending(): PendingEmbedding | null {
    return this.current ? { ...this.current.preview, imported: this.current.imported } : null;
  }

  async add(paths: readonly string[], joining: Joining): Promise<void> {
    const { service } = this;
    if (joining === 'import') {
      this.waiting.push(...paths);
      return this.current ? undefined : this.previewNext();
    }
    try {
      const edits = [];
      for (const path of paths) edits.push(await service.inTurn(() => prepareReference(service.workspace, path)));
      await service.edit(edits);
    } finally {
      for (const path of paths) service.workspace.sources.delete(path);
    }
  }

  /** Without `chosen`, all references. */
  startEmbedding(chosen?: XmlDocument[]): Promise<void> {
    return this.service.change(async () => {
      const prepared = await prepareEmbedding(this.service.workspace.opened, chosen);
      if (!prepared.preview.files.length)
        throw new UserError('There is nothing to embed: no other document is in use.');
      this.current = prepared;
    });
  }

  async finish(isAccepted: boolean): Promise<void> {
    const { service, current } = this;
    this.current = undefined;
    try {
      if (current && isAccepted) await service.edit([current.edit]);
    } finally {
      service.workspace.sources.delete(current?.imported ?? '');
      await this.previewNext();
    }
  }

  private previewNext(): Promise<void> {
    return this.service.change(async () => {
      const [imported, ...others] = this.waiting.splice(0);
      if (!imported) return;
      this.current = { ...(await prepareImport(this.service.workspace, imported)), imported };
      this.waiting.push(...others);
    });
  }
}
