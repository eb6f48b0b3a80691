import { versionOf } from '../collada/root';
import type { Assets } from '../collada/assets';
import { fileName } from '../collada/uri';
import { UserError } from '../errors';
import { sameAsset } from '../merge/equal';
import { changedProperties, propertiesOf } from '../ownership/properties';
import { asExported } from '../ownership/record';
import type { Carried } from '../references/carry';
import type { Steps } from '../xml/compose';
import { apply, type Primitive } from '../xml/primitives';
import { findAdded } from './added';
import { align } from './align';
import { Answers } from './answers';
import { alignSymbols, lostSlots, type SlotChoice } from './bindings';
import { droppedLinks } from './dropped-links';
import { asEmbedded } from './embedded';
import { exportSide, type Item, type Side } from './item';
import { settleLosses } from './losses';
import { Reframing } from './reframe';
import { isShared } from './sharing';
import { chooseSource, exportingTool, Source } from './source';
import { findTwins } from './twins';
import { SOURCE, type Decisions } from './types';
import { isPlacement } from './words';

/** What the export changes in one of the file's assets. */
export interface Change {
  item: Item;
  /** To take from the twin. */
  properties: string[];
  isMoved: boolean;
}

/** The last plan that was made with each export, and what it was made from. */
const latest = new WeakMap<Assets, { plan: Plan; basis: string }>();

/** All that an update will do. Making it respells the export in the file's terms, so each update opens its own. */
export class Plan {
  readonly answers: Answers;
  readonly tool: string | undefined;
  readonly there: Side;
  /** Absent while the user has yet to say which it is. */
  source?: Source;
  reframing?: Reframing;
  readonly updated: Change[] = [];
  /** Changes to what another tool owns. One with no twin was removed; a deleted one is still in the export. */
  readonly ignored: Change[] = [];
  added = new Set<Item>();
  readonly removed = new Set<Item>();
  /** Gone from the export, and kept for what points at them. */
  readonly rescued = new Set<Item>();
  /** Gone from the export, and still in another embedded file. */
  readonly released = new Set<Item>();
  slots: SlotChoice[] = [];
  readonly notes: string[] = [];
  private readonly inverses: Primitive[] = [];

  /** A preview and the edit that follows it share one plan. */
  static of(assets: Assets, exported: Assets, decisions: Decisions, carried: Carried = []): Plan {
    const basis = JSON.stringify([assets.main.revision, decisions.as, decisions.answers, decisions.accept]);
    const last = latest.get(exported);
    if (last?.plan.assets === assets && last.basis === basis) return last.plan;
    last?.plan.restoreExport();
    latest.delete(exported);
    const plan = new Plan(assets, exported, decisions, carried);
    latest.set(exported, { plan, basis });
    return plan;
  }

  private constructor(
    readonly assets: Assets,
    private readonly exported: Assets,
    decisions: Decisions,
    /** The export's files that need a copy, because an archive lies between. */
    readonly carried: Carried,
  ) {
    const [mine, theirs] = [assets.main, exported.main].map(versionOf);
    if (mine !== theirs) {
      const [file, other] = [assets.main, exported.main].map(({ path }) => fileName(path));
      throw new UserError(`${file} is COLLADA ${mine}, and ${other} is ${theirs}. Export it as ${mine}.`);
    }
    this.answers = new Answers(decisions);
    this.tool = exportingTool(exported, decisions.as);
    this.there = exportSide(exported);
    const chosen = chooseSource(assets, this.there, this.tool, this.answers.given(SOURCE));
    try {
      if (chosen instanceof Source) this.make((this.source = chosen));
      else this.answers.ask(chosen);
    } catch (error) {
      this.restoreExport();
      throw error;
    }
  }

  private restoreExport(): void {
    for (const inverse of this.inverses.splice(0).reverse()) apply(this.exported, inverse);
  }

  private respell(steps: Steps): void {
    for (const primitive of steps) this.inverses.push(apply(this.exported, primitive));
  }

  /** Those that are applied to assets which both sides have. */
  get changes(): Change[] {
    return [...this.updated, ...this.ignored.filter(({ item }) => this.takes(item) && !item.isDeleted && item.twin)];
  }

  /** Whether the export's changes to it are applied. */
  takes(item: Item): boolean {
    return Boolean(this.source?.follows(item)) || this.answers.accepts(item);
  }

  private make(source: Source): void {
    findTwins(source, this.there, this.answers);
    this.reframing = Reframing.between(source, this.there);
    this.respell(align(source.side, this.there, this.carried));
    if (this.reframing) this.respell(this.reframing.convertExport());
    this.respell(asEmbedded(source, this.there));
    this.respell(alignSymbols(source, this.there));
    this.added = findAdded(source, this.there, this.answers);
    for (const item of source.side.items) {
      if (this.isGone(source, item) && this.takes(item)) (isShared(item) ? this.released : this.removed).add(item);
    }
    // What is lost depends on what is matched, so those questions come first.
    if (!this.answers.open.length) settleLosses(this, source);
    for (const item of source.side.items) this.compare(source, item);
    this.slots = lostSlots(source, this.answers);
    this.notes.push(
      ...droppedLinks([
        ...this.removed,
        ...this.updated.filter(({ item }) => source.follows(item)).map(({ item }) => item),
      ]),
    );
    if (this.reframing) this.notes.push(...this.reframing.notes());
  }

  /** An export of some assets that were handed over says nothing of those that it leaves out. */
  private isGone(source: Source, item: Item): boolean {
    if (item.twin || item.isDeleted || source.created.has(item)) return false;
    const { parent } = item;
    const isInHandedOver = parent && source.follows(parent) && (parent.twin || this.isGone(source, parent));
    return Boolean(source.isWholeFile || source.file || item.origin || isInHandedOver);
  }

  private compare(source: Source, item: Item): void {
    const { twin, element } = item;
    const follows = source.follows(item);
    if (!twin || item.isDeleted) {
      const isListed = twin ?? (!follows && this.isGone(source, item));
      if (isListed) this.ignored.push({ item, properties: [], isMoved: false });
      else if (follows && !this.isGone(source, item))
        this.notes.push(`The export has no ${item.description}. It stays.`);
      return;
    }
    const isAlike = sameAsset(element, twin.element);
    const wasMoved = this.isMoved(item, item.parent);
    let isMoved = this.isMoved(item, source.side.itemOf(element.parent)) && (follows || wasMoved);
    if (isMoved && this.wouldHoldItself(source, item)) {
      this.notes.push(`The ${item.description} stays where it is: its new parent has been moved into it here.`);
      isMoved = false;
    }
    if (isAlike && !isMoved) return;
    let properties: string[] = [];
    if (!isAlike) {
      const [mine, theirs] = [element, twin.element].map((each) => propertiesOf(each));
      properties = changedProperties(mine, theirs).filter((property) => !/^asset\b/.test(property));
      const base = follows ? undefined : asExported(element, mine);
      if (base) properties = properties.filter((property) => base.get(property) !== theirs.get(property));
    }
    if (!follows && this.reframing?.explains(item)) properties = properties.filter((each) => !isPlacement(each));
    // Skins find their joints by sid, so it counts as a reference.
    if (!follows && properties.includes('@sid') && !this.takes(item)) {
      this.updated.push({ item, properties: ['@sid'], isMoved: false });
      properties = properties.filter((property) => property !== '@sid');
    }
    if (follows) this.updated.push({ item, properties, isMoved });
    else if (properties.length || isMoved) this.ignored.push({ item, properties, isMoved });
  }

  private wouldHoldItself(source: Source, item: Item): boolean {
    const seen = new Set<Item>();
    for (let above = item.twin?.parent; above && !seen.has(above);) {
      if (above === item.twin) return true;
      seen.add(above);
      const mine: Item | undefined = above.twin;
      above = mine && !this.takes(mine) ? source.side.itemOf(mine.element.parent)?.twin : above.parent;
    }
    return false;
  }

  /** Whether the export has it under another parent than this one. */
  private isMoved({ twin }: Item, parent: Item | undefined): boolean {
    const above = twin?.parent;
    if (above && above === this.there.scene && this.source?.holder) return parent !== undefined;
    if (!above) return Boolean(parent && parent.kind !== 'visual_scene' && this.source?.isWholeFile);
    if (above.twin?.isDeleted && !this.added.has(above)) return false;
    return this.added.has(above) || (above.twin !== undefined && above.twin !== parent);
  }
}
