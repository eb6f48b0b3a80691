import type { Assets } from '../collada/assets';
import type { Frame } from '../collada/frame';
import { stackOf } from '../collada/stack';
import { convertCurves, drivenIn, isInDoubt, type Driven } from '../reframe/curves';
import { mapped, turns, type Change } from '../reframe/number-map';
import { convertStack, planStack, type Rewrites } from '../reframe/stack';
import { isIdentity } from '../references/nodes';
import { transformMatrix } from '../scene/transform';
import type { Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';

type Step = ReturnType<typeof stackOf>[number];

/** Cameras and lights look along -Z whichever way is up. */
export const isAimed = (node: XmlElement): boolean =>
  Boolean(node.child('instance_camera') ?? node.child('instance_light'));

/** The curves of the animations that an update keeps, while every number around them goes into another frame. */
export class KeptCurves {
  private readonly driven: Driven[];
  private readonly elements: Set<XmlElement | undefined>;
  private readonly nodes: Set<XmlElement | undefined>;
  private readonly rewrites: Rewrites = new Map();

  /** `successorOf` gives the export's node, for one whose transforms it replaces. */
  constructor(
    private readonly assets: Assets,
    animations: readonly XmlElement[],
    private readonly successorOf: (node: XmlElement) => XmlElement | undefined,
  ) {
    this.driven = drivenIn(
      assets,
      animations.flatMap((animation) => animation.all('channel')),
    );
    this.elements = new Set(this.driven.map(({ place }) => place?.element));
    this.nodes = new Set(this.driven.map(nodeOf));
  }

  moves(node: XmlElement): boolean {
    return this.nodes.has(node);
  }

  /** For a node that stays. Its transforms keep their layout, since the curves drive them one by one. */
  convertNode(node: XmlElement, change: Change): Steps {
    return convertStack(node, change, { keepsAxes: isAimed(node) }, this.rewrites);
  }

  /** Call it after `convertNode`, and while the file still states the old frame. */
  convert(change: Change, to: Frame): Steps {
    for (const node of this.nodes) if (node && this.successorOf(node)) this.plan(node, change, this.rewrites);
    return convertCurves(this.assets, this.driven, this.rewrites, to);
  }

  /** The animations that may play otherwise once converted, because the export lays a node's transforms out anew. */
  doubtful(change: Change, to: Frame): Set<XmlElement | undefined> {
    const doubtful = this.moving((node) => !this.keepsLayout(node, change));
    for (const each of this.driven) if (isInDoubt(each, to)) doubtful.add(each.channel.parent);
    return doubtful;
  }

  /** The animations that move such nodes. */
  moving(isSuch: (node: XmlElement) => boolean | undefined): Set<XmlElement | undefined> {
    const nodes = new Set([...this.nodes].filter((node) => node && isSuch(node)));
    return new Set(this.driven.filter((each) => nodes.has(nodeOf(each))).map(({ channel }) => channel.parent));
  }

  /** A turn is named after its new axis only where the export has that name. */
  private plan(node: XmlElement, change: Change, rewrites: Rewrites): void {
    planStack(node, change, { keepsAxes: isAimed(node) }, rewrites);
    const sids = new Set(stackOf(this.successorOf(node) ?? node).map(({ sid }) => sid));
    for (const { element } of stackOf(node)) {
      const rewrite = rewrites.get(element);
      if (rewrite && !sids.has(rewrite.sid)) rewrite.sid = undefined;
    }
  }

  private keepsLayout(node: XmlElement, change: Change): boolean {
    const successor = this.successorOf(node);
    if (!successor) return true;
    const rewrites: Rewrites = new Map();
    this.plan(node, change, rewrites);
    const mine = stackOf(node).map((step) => {
      const { map = [], sid = step.sid } = rewrites.get(step.element) ?? {};
      return { ...step, sid, values: mapped(step.values, map) };
    });
    const driven = mine.filter(({ element }) => this.elements.has(element));
    // An exporter turns a camera to its new axes by changing these very angles.
    if (isAimed(node) && turns(change) && driven.some(({ kind }) => kind === 'rotate')) return false;
    const matters = (step: Step) => driven.some(({ sid }) => sid === step.sid) || !isIdentity(transformMatrix(step));
    const layoutOf = (stack: Step[]) =>
      stack.filter(matters).map(({ kind, sid, values }) => [kind, sid, kind === 'rotate' && values.slice(0, 3)]);
    return layoutOf(mine).join() === layoutOf(stackOf(successor)).join();
  }
}

const nodeOf = ({ place }: Driven) =>
  place && (place.kind === 'stack' || place.kind === 'transform') ? place.subject : undefined;
