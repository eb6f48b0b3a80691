import { isAsset, isLibrary } from '../collada/asset';
import { endOfLibrary } from '../collada/copy';
import { placeFor } from '../collada/insert';
import { keepSceneValid } from '../edits/remove';
import { copyProperties } from '../merge/copy-properties';
import { sameAsset, sameElements, substanceOf } from '../merge/equal';
import { copyTo, moveTo, remove, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import type { Key } from '../xml/key';
import { updateBindings } from './bindings';
import type { Item } from './item';
import type { Change, Plan } from './plan';
import type { Records } from './records';
import type { Source } from './source';

/** Carries out a plan that has no open doubts. */
export class Update {
  /** The copies of the export's new assets. A move makes new elements, so they go by key. */
  private readonly copies = new Map<Item, Key>();

  constructor(
    private readonly plan: Plan,
    private readonly source: Source,
    private readonly records: Records,
  ) {}

  *steps(): Steps {
    const { plan, source, records } = this;
    const accepted = plan.ignored.filter(({ item }) => plan.takes(item) && !item.isDeleted && item.twin);
    const changes = [...plan.updated, ...accepted];
    for (const item of plan.rescued) yield* records.take(item.element);
    if (plan.reframing) yield* plan.reframing.steps();
    yield* updateBindings(source, plan.there, plan.slots);
    for (const change of changes) yield* this.replace(change);
    for (const item of plan.added) if (!this.copies.has(item)) yield* this.add(item);
    const rank = new Map(plan.there.items.map((item, at) => [item.twin, at]));
    const moves = changes.filter(({ isMoved }) => isMoved).map(({ item }) => item);
    for (const item of moves.sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0))) yield* this.move(item);
    for (const item of plan.removed) yield* this.remove(item);
    for (const [item, key] of this.copies) yield* records.adopt(plan.assets.element(key), item.element);
    for (const change of changes) yield* records.settle(this.now(change.item), change);
    yield* records.finish();
    if (source.isWholeFile) yield* this.replaceSceneLink();
  }

  private now(item: Item): XmlElement {
    return this.plan.assets.element(item.element.key);
  }

  private *replace({ item, properties }: Change): Steps {
    const { element, twin } = item;
    if (!twin) return;
    yield* copyProperties(element, properties, twin.element);
    if (!this.source.follows(item) || sameAsset(element, twin.element)) return;
    // Properties know nothing of order, and that of transforms matters.
    for (const part of substanceOf(element)) yield* remove(part);
    for (const part of substanceOf(twin.element)) yield* copyTo(element, placeFor(element, part.name), part);
  }

  private *add(item: Item): Steps {
    const { parent, index } = yield* this.homeOf(item);
    yield* this.keepAdded(yield* copyTo(parent, index, item.element), item);
  }

  /** Takes out of a copy the nested assets that are in the file already, or are to stay out of it. */
  private *keepAdded(copy: XmlElement, item: Item): Steps {
    this.copies.set(item, copy.key);
    for (const [at, nested] of copy.children.filter(isAsset).entries()) {
      const child = item.children[at];
      yield* this.plan.added.has(child) ? this.keepAdded(nested, child) : remove(nested);
    }
  }

  /** Where one of the export's assets is in the file. */
  private counterpart(item: Item | undefined): XmlElement | undefined {
    const key = item && (this.copies.get(item) ?? (item.twin?.isDeleted ? undefined : item.twin?.element.key));
    return key === undefined ? undefined : this.plan.assets.keys.find(key);
  }

  private *homeOf(item: Item): Steps<{ parent: XmlElement; index: number }> {
    const parent = this.counterpart(item.parent) ?? this.besideSiblings(item);
    if (!parent) return yield* endOfLibrary(this.plan.assets.main, item.element);
    const last = parent.children.findLastIndex(({ name }) => name === item.kind);
    return { parent, index: last < 0 ? placeFor(parent, item.kind) : last + 1 };
  }

  /** Embedding may have put a scene's nodes under a node, or in another scene. */
  private besideSiblings({ parent }: Item): XmlElement | undefined {
    const sibling = parent?.children.find(({ twin }) => twin && !twin.isDeleted && !twin.origin && !twin.parent);
    return this.counterpart(sibling ?? parent?.children.find(({ twin }) => twin && !twin.parent))?.parent;
  }

  private *move(item: Item): Steps {
    const element = this.now(item);
    const { parent: old } = element;
    const { parent, index } = yield* this.homeOf(item.twin ?? item);
    // Daedal may have put the export's new parent under it.
    if (parent === old || parent.lineage().includes(element)) return;
    yield* moveTo(parent, index, element);
    yield* this.tidy(old);
  }

  private *remove(item: Item): Steps {
    const element = this.plan.assets.keys.find(item.element.key);
    const parent = element?.parent;
    if (element) yield* remove(element);
    yield* this.tidy(parent);
  }

  private *tidy(parent: XmlElement | undefined): Steps {
    if (parent && isLibrary(parent) && !parent.children.some(isAsset)) yield* remove(parent);
    else if (!this.plan.removed.has(this.source.side.itemOf(parent) as Item)) yield* keepSceneValid(parent);
  }

  private *replaceSceneLink(): Steps {
    const { root } = this.plan.assets.main;
    const [mine, theirs] = [root.all('scene'), this.plan.there.assets.main.root.all('scene')];
    if (sameElements(mine, theirs)) return;
    for (const scene of mine) yield* remove(scene);
    for (const scene of theirs) yield* copyTo(root, placeFor(root, 'scene'), scene);
  }
}
