import { conversion, frameOf, meterOf, upAxisOf, type Frame } from '../collada/frame';
import { ensure } from '../collada/insert';
import { stackOf } from '../collada/stack';
import { writeStack } from '../edits/place';
import { UserError } from '../errors';
import { copyProperties } from '../merge/copy-properties';
import { changedProperties, propertiesOf } from '../ownership/properties';
import { inList } from '../ownership/question';
import { formersOf, originsOf, recordFormer, removeEntries } from '../ownership/record';
import { ArrayConverter } from '../reframe/arrays';
import { changeBetween, type Change } from '../reframe/number-map';
import { convertPhysics } from '../reframe/physics';
import { prependMatrix } from '../references/reconcile';
import { column, IDENTITY, invert, length, multiply, scaling, type Matrix } from '../scene/matrix';
import { stackMatrix } from '../scene/transform';
import { setAttribute, setText, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { assetsIn, type Item, type Side } from './item';
import { isAimed, KeptCurves } from './kept-curves';
import type { Source } from './source';
import { isPlacement } from './words';

/** What an exporter changes along with the unit and up axis: every number, the topmost nodes, or nothing. */
const REACHES = ['data', 'roots', 'header'] as const;
type Reach = (typeof REACHES)[number];

function* convertData(arrays: ArrayConverter, { kind, element }: Item, change: Change): Steps {
  const skin = element.child('skin');
  if (kind === 'geometry') yield* arrays.geometry(element, change);
  if (kind === 'physics_model' || kind === 'physics_scene') yield* convertPhysics(element, change);
  if (skin) yield* arrays.skin(skin, change);
}

const matrixOf = (node: XmlElement) => stackMatrix(stackOf(node));
const isTop = (node: XmlElement) => node.parent?.name === 'visual_scene';
const placementFormers = (node: XmlElement) => [...formersOf(node)].filter(([property]) => isPlacement(property));
const inWords = ({ unit, meter, upAxis }: Frame) => `${unit} (${meter} m), ${upAxis}`;

function isNear(a: Matrix, b: Matrix): boolean {
  return [0, 1, 2, 3].every((at) => {
    const [u, v] = [column(a, at), column(b, at)];
    return u.every((value, axis) => Math.abs(value - v[axis]) <= 1e-4 * length(u) + 1e-6);
  });
}

/** An export whose unit or up axis is not that of the assets which it updates. */
export class Reframing {
  private readonly reach: Reach;

  private constructor(
    private readonly source: Source,
    private readonly there: Side,
    private readonly from: Frame,
    private readonly to: Frame,
    /** From the old frame to the export's. */
    private readonly matrix: Matrix,
  ) {
    const votes = REACHES.map((reach) => source.side.items.filter((item) => this.speaksFor(item, reach)).length);
    this.reach = REACHES[votes.indexOf(Math.max(...votes))];
  }

  static between(source: Source, there: Side): Reframing | undefined {
    const [from, to] = [source.frame, frameOf(there.assets.main.root)];
    const matrix = conversion(from, to);
    return matrix && new Reframing(source, there, from, to, matrix);
  }

  /** A whole file takes the new frame. Assets that were embedded or handed over stand among others, and are converted. */
  private get keepsFrame(): boolean {
    return !this.source.isWholeFile;
  }

  *convertExport(): Steps {
    if (!this.keepsFrame) return;
    const reach = this.reach === 'roots' ? 'roots' : 'data';
    const back = invert(this.matrix) ?? IDENTITY;
    const arrays = new ArrayConverter(this.there.assets);
    for (const item of this.there.items) {
      const { kind, element, twin, description } = item;
      if (kind === 'node') yield* writeStack(element, this.converted(element, reach, back));
      if (reach !== 'data') continue;
      yield* convertData(arrays, item, changeBetween(this.to, this.from));
      if (kind === 'animation' && (twin ? this.source.follows(twin) : this.source.holder)) {
        throw new UserError(
          `The ${description} cannot be converted from ${inWords(this.to)}. Export it in ${inWords(this.from)}.`,
        );
      }
    }
  }

  /** Whether the new frame is all that the node's transform differs by. Where Daedal moved it, there is no telling. */
  explains({ kind, element, twin }: Item): boolean {
    if (this.keepsFrame || kind !== 'node' || !twin) return false;
    return placementFormers(element).length > 0 || isNear(this.converted(element, this.reach), matrixOf(twin.element));
  }

  notes(): string[] {
    const change = `The export is in ${inWords(this.to)}, not ${inWords(this.from)}.`;
    if (this.keepsFrame) return [`${change} Its assets are converted.`];
    const doubtful = this.doubtfulAnimations();
    const names = inList(
      this.kept().flatMap(({ element, description }) => (doubtful.has(element) ? `the ${description}` : [])),
    );
    const warning = names && ` Check ${names}: the export has other transforms than were animated.`;
    return [`${change} What stays is converted to match.${warning}`];
  }

  /** Converts all that the export does not replace. */
  *steps(): Steps {
    if (this.keepsFrame) return;
    const { source, reach } = this;
    const { assets } = source.side;
    const arrays = new ArrayConverter(assets);
    const [change, curves] = [changeBetween(this.from, this.to), this.keptCurves()];
    for (const item of this.kept()) {
      if (item.kind === 'node') yield* this.convertNode(item, curves);
      if (reach === 'data') yield* convertData(arrays, item, change);
    }
    if (reach === 'data') yield* curves.convert(change, this.to);
    const all = assetsIn(assets.main.root);
    for (const node of all.filter(({ name }) => name === 'node')) {
      const item = source.side.itemOf(node);
      if (item && !this.holdsOthers(item)) continue;
      const parent = source.side.itemOf(node.parent);
      const isInConverted = isTop(node) || (reach === 'data' && parent && !this.holdsOthers(parent));
      if (isInConverted) yield* writeStack(node, multiply(this.matrix, matrixOf(node)));
    }
    for (const { unit, axis } of all.map((asset) => framing(asset.child('asset')))) {
      if (unit && meterOf(unit) === this.from.meter) yield* this.setUnit(unit);
      if (axis && upAxisOf(axis) === this.from.upAxis) yield* setText(axis, this.to.upAxis);
    }
    if (this.from.meter !== this.to.meter) yield* this.setUnit(yield* ensure(assets.main.root, 'asset', 'unit'));
    if (this.from.upAxis !== this.to.upAxis) {
      yield* setText(yield* ensure(assets.main.root, 'asset', 'up_axis'), this.to.upAxis);
    }
  }

  private *setUnit(unit: XmlElement): Steps {
    yield* setAttribute(unit, 'name', this.to.unit);
    yield* setAttribute(unit, 'meter', String(this.to.meter));
  }

  private kept(): Item[] {
    const { source } = this;
    const stays = (item: Item) => !item.isDeleted && (!source.follows(item) || !item.twin);
    return source.side.items.filter((item) => stays(item) && !this.holdsOthers(item));
  }

  private keptCurves(): KeptCurves {
    const animations = this.kept().flatMap(({ kind, element }) => (kind === 'animation' ? element : []));
    return new KeptCurves(this.source.side.assets, animations, (node) => this.successorOf(node));
  }

  private successorOf(node: XmlElement): XmlElement | undefined {
    const item = this.source.side.itemOf(node);
    return item && this.source.follows(item) ? item.twin?.element : undefined;
  }

  private doubtfulAnimations(): ReadonlySet<XmlElement | undefined> {
    const curves = this.keptCurves();
    if (this.reach === 'data') return curves.doubtful(changeBetween(this.from, this.to), this.to);
    // A turn that the exporter puts in front of a node's transforms does its curves no harm. One that it works in does.
    return curves.moving((node) => {
      const successor = this.reach === 'roots' && isTop(node) && this.successorOf(node);
      return successor && stackOf(successor).length <= stackOf(node).length;
    });
  }

  /** A node that Daedal made to hold what was embedded, whose numbers do not change. */
  private holdsOthers(item: Item): boolean {
    if (!this.source.created.has(item) || item.links.length) return false;
    const { assets } = this.source.side;
    const held = item.element.children.map((child) => assets.resolve(child) ?? child);
    return held.some((each) => originsOf(each).some(({ embedded, scene_of: scene }) => embedded ?? scene));
  }

  private *convertNode(item: Item, curves: KeptCurves): Steps {
    const { element, twin } = item;
    const [moves, isExplained] = [placementFormers(element), this.explains(item)];
    const isAnimated = curves.moves(element);
    if (isAnimated) yield* this.convertAnimated(element, curves);
    else if (!isExplained || moves.length) yield* writeStack(element, this.converted(element, this.reach));
    if (!twin || !isExplained) return;
    const [mine, theirs] = [element, twin.element].map((each) => propertiesOf(each));
    const differing = changedProperties(mine, theirs).filter(isPlacement);
    if (!moves.length && !isAnimated) return yield* copyProperties(element, differing, twin.element);
    yield* removeEntries(moves.map(([, entry]) => entry));
    yield* recordFormer(
      element,
      differing.map((property) => [property, theirs.get(property), mine.get(property)]),
    );
  }

  private *convertAnimated(node: XmlElement, curves: KeptCurves): Steps {
    if (this.reach === 'data') yield* curves.convertNode(node, changeBetween(this.from, this.to));
    else if (this.reach === 'roots' && isTop(node)) yield* prependMatrix(node, this.matrix);
  }

  private converted(node: XmlElement, reach: Reach, matrix = this.matrix): Matrix {
    const own = matrixOf(node);
    if (reach !== 'data') return reach === 'roots' && isTop(node) ? multiply(matrix, own) : own;
    const factor = 1 / length(column(matrix, 0));
    return [matrix, own, isAimed(node) ? scaling(factor, factor, factor) : (invert(matrix) ?? IDENTITY)].reduce(
      multiply,
    );
  }

  private speaksFor(item: Item, reach: Reach): boolean {
    const { kind, element, twin } = item;
    if (!twin || item.isDeleted) return false;
    if (kind === 'geometry') return (item.shape === twin.shape) === (reach !== 'data');
    return kind === 'node' && isNear(this.converted(element, reach), matrixOf(twin.element));
  }
}

const framing = (asset?: XmlElement) => ({ unit: asset?.child('unit'), axis: asset?.child('up_axis') });
