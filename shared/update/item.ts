import { assetOf, inWords, isAsset, nameOf } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { partsOf, pointersIn } from '../collada/pointers';
import { isTransform } from '../collada/stack';
import { percentDecode } from '../collada/uri';
import { hashOf, propertiesOf } from '../ownership/properties';
import { asExported, formersOf, type Origin } from '../ownership/record';
import { shapeOf } from '../ownership/shape';
import type { XmlElement } from '../xml/element';

/** Matching reads this much of each array, so a copy that keeps no more matches as well as the whole file. */
export const SAMPLE_BYTES = 2048;

/** An asset as its exporter knows it: in the export, or in the file with Daedal's changes left out. */
export class Item {
  readonly kind: string;
  readonly id?: string;
  readonly name?: string;
  /** The same asset on the other side. */
  twin?: Item;
  /** Its parent at the last export. It may have been moved since. */
  parent?: Item;
  readonly children: Item[] = [];
  label = '';
  private known: { links?: Item[]; shape?: string; content?: string } = {};

  constructor(
    readonly side: Side,
    /** For a deleted asset, its record. */
    readonly element: XmlElement,
    /** Present where it, not the element, says what the exporter calls the asset and where. */
    readonly origin?: Origin,
    /** For what was embedded, which may have given it another id, and its old id as a name. */
    embedded?: Origin,
  ) {
    this.kind = this.isDeleted ? (origin?.kind ?? '') : element.name;
    this.id = (origin ?? embedded)?.source_id ?? element.id;
    const name = origin ? origin.source_name : element.attribute('name');
    this.name = embedded && !embedded.source_name && name === this.id ? undefined : name || undefined;
  }

  get isDeleted(): boolean {
    return this.element.name === 'deleted';
  }

  /** What the user knows it as. */
  get title(): string {
    return this.isDeleted ? (this.name ?? this.label) : nameOf(this.element);
  }

  get description(): string {
    return `${inWords(this.kind).toLowerCase()} "${this.title}"`;
  }

  /** What it points at, in order. */
  get links(): Item[] {
    return (this.known.links ??= this.isDeleted ? [] : this.readLinks());
  }

  /** A hash of its own data. */
  get shape(): string {
    return (this.known.shape ??=
      this.origin?.shape ?? shapeOf(asExported(this.element, propertiesOf(this.element, SAMPLE_BYTES))));
  }

  /** A hash of its data, its children's and that of all it points at. */
  get content(): string {
    if (this.known.content) return this.known.content;
    // Stands in while a loop of links leads back here.
    this.known.content = this.shape;
    const below = [this.links, this.children].map((items) => items.map(({ content }) => content).sort());
    return (this.known.content = hashOf(JSON.stringify([this.shape, below])));
  }

  private readLinks(): Item[] {
    const { element, side } = this;
    const formers = formersOf(element);
    const linked = (url?: string) => (url?.[0] === '#' ? element.document.withId(percentDecode(url.slice(1))) : []);
    const pointers = partsOf(element).flatMap((part) =>
      part === element || isTransform(part.name) ? [] : pointersIn(side.assets, part),
    );
    const targets = formers.size
      ? [
          ...[...asExported(element, propertiesOf(element, 0)).values()].flatMap(linked),
          ...pointers.flatMap(({ form, target }) => (form === 'id' && target) || []),
        ]
      : pointers.flatMap(({ target }) => target ?? []);
    return [...new Set(targets.flatMap((target) => side.itemOf(assetOf(target)) ?? []))].filter(
      (item) => item !== this,
    );
  }
}

/** The assets of one document that take part in an update, parents first. */
export class Side {
  readonly items: Item[] = [];
  private readonly byElement = new Map<XmlElement | undefined, Item>();
  private readonly byLabel = new Map<string, Item>();
  private users?: Map<Item, Item>;

  constructor(readonly assets: Assets) {}

  /** The one that the document shows. */
  get scene(): Item | undefined {
    return this.itemOf(this.assets.sceneOf(this.assets.main));
  }

  itemOf(element: XmlElement | undefined): Item | undefined {
    return this.byElement.get(element);
  }

  labelled(label: string): Item | undefined {
    return this.byLabel.get(label);
  }

  /** Something with a name that points at it. */
  userOf(item: Item): Item | undefined {
    this.users ??= new Map(this.items.flatMap((user) => (user.name ? user.links.map((link) => [link, user]) : [])));
    return this.users.get(item);
  }

  add(element: XmlElement, origin?: Origin, embedded?: Origin): Item {
    const item = new Item(this, element, origin, embedded);
    const wish = item.isDeleted ? (item.id ?? item.name ?? item.kind) : (element.id ?? nameOf(element));
    item.label = this.byLabel.has(wish) ? `${wish}:${this.items.length}` : wish;
    this.items.push(item);
    this.byElement.set(element, item);
    this.byLabel.set(item.label, item);
    return item;
  }

  /** Call it once all are added. */
  link(): this {
    for (const item of this.items) {
      item.parent = item.origin ? this.formerParent(item, item.origin) : this.itemOf(item.element.parent);
      item.parent?.children.push(item);
    }
    return this;
  }

  private formerParent(item: Item, { parent, parent_id: id }: Origin): Item | undefined {
    const present = this.itemOf(item.element.parent);
    if (id) return present?.element.id === id ? present : (this.labelled(id) ?? present);
    const name = percentDecode(parent?.split('/').at(-1) ?? '');
    return !name || (present?.name ?? present?.title) === name ? present : (this.labelled(name) ?? present);
  }
}

export const assetsIn = (root: XmlElement): XmlElement[] => root.subtree().filter(isAsset);

export function exportSide(assets: Assets): Side {
  const side = new Side(assets);
  for (const asset of assetsIn(assets.main.root)) side.add(asset);
  return side.link();
}
