import { isAsset, isLibrary } from '../collada/asset';
import { endOfLibrary } from '../collada/copy';
import { ensure, placeFor } from '../collada/insert';
import { linkOf } from '../collada/links';
import { partsOf } from '../collada/pointers';
import { keepSceneValid } from '../edits/remove';
import { copyProperties } from '../merge/copy-properties';
import { sameAsset, sameElement, substanceOf } from '../merge/equal';
import { carriedUri, putCarried } from '../references/carry';
import { copyTo, moveTo, remove, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import type { Key } from '../xml/key';
import { inBulk } from '../xml/primitives';
import { updateBindings } from './bindings';
import type { Item } from './item';
import type { Change, Plan } from './plan';
import type { Records } from './records';
import { release } from './sharing';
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
    const { changes } = plan;
    for (const { element } of plan.released) yield* release(source, element);
    for (const item of plan.rescued) yield* records.take(item.element);
    if (plan.reframing) yield* plan.reframing.steps();
    yield* updateBindings(source, plan.there, plan.slots);
    for (const change of changes) yield* this.replace(change);
    yield* inBulk(this.rearrange(changes));
    for (const [item, key] of this.copies) yield* records.adopt(plan.assets.element(key), item.element);
    for (const change of changes) yield* records.settle(this.now(change.item), change);
    yield* records.finish();
    yield* this.carry([...plan.added, ...changes.flatMap(({ item }) => item.twin ?? [])]);
    if (source.isWholeFile) yield* this.replaceSceneLinks();
  }

  private *rearrange(changes: readonly Change[]): Steps {
    const { plan } = this;
    for (const item of plan.added) if (!this.copies.has(item)) yield* this.add(item);
    const rank = new Map(plan.there.items.map((item, at) => [item.twin, at]));
    const moves = changes.filter(({ isMoved }) => isMoved).map(({ item }) => item);
    for (const item of moves.sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0))) yield* this.move(item);
    for (const item of plan.removed) yield* this.remove(item);
  }

  /** The files that these name, and those that replace their namesakes in an archive. */
  private carry(taken: Item[]): Steps {
    const { assets, carried } = this.plan;
    const named = new Set(carried.length ? taken.flatMap(({ element }) => partsOf(element).map(linkOf)) : []);
    return putCarried(
      carried.filter(({ from, to }) => from === to || named.has(carriedUri(assets.main, carried, from))),
    );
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
    const { holder } = this.source;
    // An embedded scene has become a node.
    const isInHolder = holder && item.parent && item.parent === this.plan.there.scene;
    const parent = isInHolder ? this.plan.assets.element(holder.key) : this.counterpart(item.parent);
    if (!parent) return yield* endOfLibrary(this.plan.assets.main, item.element);
    const last = parent.children.findLastIndex(({ name }) => name === item.kind);
    return { parent, index: last < 0 ? placeFor(parent, item.kind) : last + 1 };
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
    const item = this.source.side.itemOf(parent);
    if (parent && isLibrary(parent) && !parent.children.some(isAsset)) yield* remove(parent);
    else if (!item || !this.plan.removed.has(item)) yield* keepSceneValid(parent);
  }

  /** Embedding may have added to the file's `<scene>`, so only what leads nowhere, or to another scene, goes. */
  private *replaceSceneLinks(): Steps {
    const { assets, there } = this.plan;
    const theirs = there.assets.main.root.child('scene')?.children.filter((link) => linkOf(link)?.[0] === '#') ?? [];
    const lacks = (links: readonly XmlElement[], link: XmlElement) => !links.some((other) => sameElement(link, other));
    for (const link of assets.main.root.child('scene')?.children ?? []) {
      const isReplaced = link.name === 'instance_visual_scene' && theirs.some(({ name }) => name === link.name);
      const isDead = linkOf(link)?.[0] === '#' && !assets.resolve(link);
      if (lacks(theirs, link) && (isReplaced || isDead)) yield* remove(link);
    }
    for (const link of theirs) {
      const scene = yield* ensure(assets.main.root, 'scene');
      if (lacks(scene.children, link)) yield* copyTo(scene, placeFor(scene, link.name), link);
    }
  }
}
