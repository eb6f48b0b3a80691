import { fileName } from '../collada/uri';
import { ownerOf, writtenOwner } from '../ownership/owner';
import {
  formersOf,
  originOf,
  originOnTransfer,
  recordedOrigin,
  recordOf,
  removeEntries,
  setOrigin,
} from '../ownership/record';
import { embeddedOrigin } from '../ownership/stamp';
import { isSameTool } from '../ownership/tools';
import { transfer, type Signature } from '../ownership/transfer';
import type { Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import type { Change, Plan } from './plan';
import { isShared } from './sharing';
import type { Source } from './source';

/** Keeps owners and records true through an update. */
export class Records {
  private readonly exportName: string;

  constructor(
    private readonly plan: Plan,
    private readonly source: Source,
    private readonly signature: Signature,
  ) {
    this.exportName = fileName(plan.there.assets.main.path);
  }

  /** For an asset that the export has dropped and the user keeps. */
  *take(asset: XmlElement): Steps {
    yield* setOrigin(asset, originOnTransfer(asset));
    yield* transfer(asset, this.signature, `Kept when ${this.exportName} no longer had it.`);
  }

  /** For a new asset. One with an owner of its own in the export keeps it. */
  *adopt(copy: XmlElement, original: XmlElement): Steps {
    const { root } = original.document;
    if (ownerOf(original) === ownerOf(root)) yield* this.giveToExporter(copy, `Added from ${this.exportName}.`);
    const { file, tool, frame } = this.source;
    const origin = { tool, meter: String(frame.meter), up_axis: frame.upAxis };
    if (file)
      yield* setOrigin(copy, {
        ...embeddedOrigin(copy, original, file),
        ...origin,
        source_id: this.plan.there.itemOf(original)?.id,
      });
  }

  /** What has been taken from the export is no longer a change of Daedal's. */
  *settle(asset: XmlElement, { item, properties, isMoved }: Change): Steps {
    const origin = recordedOrigin(asset);
    if (!origin || this.source.follows(item)) return;
    const formers = formersOf(asset);
    yield* removeEntries(properties.flatMap((property) => formers.get(property) ?? []));
    const { source_name, parent, parent_id } = originOf(asset);
    if (origin.new || !isSameTool(origin.tool, this.source.tool)) return;
    yield* setOrigin(asset, {
      ...origin,
      ...(properties.includes('@name') && { source_name }),
      ...(isMoved && { parent, parent_id }),
    });
  }

  *finish(): Steps {
    const { plan, source } = this;
    const updated = new Set(plan.updated.map(({ item }) => item));
    for (const item of source.side.items) {
      const element = plan.assets.keys.find(item.element.key);
      if (!element) continue;
      if (item.isDeleted) {
        if (item.twin && plan.added.has(item.twin)) yield* removeEntries([element]);
        continue;
      }
      const origin = recordedOrigin(element);
      if (!origin || !item.twin || !source.follows(item)) continue;
      if (origin.tool || origin.new) yield* this.giveToExporter(element, 'Given back.');
      const isHome = source.isWholeFile && updated.has(item) && !origin.embedded && !isShared(item);
      yield* removeEntries(isHome ? (recordOf(element)?.children ?? []) : formersOf(element).values());
    }
  }

  private *giveToExporter(asset: XmlElement, comment: string): Steps {
    const { tool } = this.source;
    const { root } = this.plan.there.assets.main;
    const owner = ownerOf(asset);
    if (!tool || isSameTool(owner, tool) || (!owner && this.source.isWholeFile)) return;
    const written = isSameTool(ownerOf(root), tool) ? writtenOwner(root) : undefined;
    yield* transfer(asset, { ...this.signature, tool: written ?? tool }, comment);
  }
}
