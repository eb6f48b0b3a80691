import { Group, type Camera, type Object3D, type WebGLRenderer } from 'three';
import type { Role } from '../../shared/collision/roles';
import type { StoredNode } from '../../shared/collision/stored';
import type { Key } from '../../shared/xml/key';
import { sceneColor } from '../viewport/colors';
import type { Gesture } from '../viewport/overlay';
import type { View } from '../viewport/view';
import type { Draft } from './draft';
import { drawHandles, grabHandle } from './handles';
import { OWN_COLOR } from './tint';
import { drawLines, drawPoints, drawShape, hullColor, releaseDrawing } from './shape-drawing';

export type KdopStyle = 'planes' | 'triangles' | 'directions';

export interface Display {
  /** The node that is chosen in the tree. */
  current?: Key;
  draft?: Draft;
  roles: Role[];
  /** Nothing but collision is drawn, so the shapes are solid. */
  isOnly: boolean;
  kdopStyle: KdopStyle;
}

/** More dots would hide the hulls. */
const MOST_DOTS = 900;
const OPACITY = { faint: 0.1, plain: 0.28, chosen: 0.42 };

/** Objects that are made again only when what they show has changed. */
class Drawn {
  readonly group = new Group();
  private basis: unknown[] = [];

  renew(basis: unknown[], draw: () => Object3D[]): void {
    if (basis.every((each, at) => each === this.basis[at])) return;
    this.basis = basis;
    releaseDrawing(this.group);
    this.group.clear();
    for (const object of draw()) this.group.add(object);
  }
}

/** The stored shapes and the preview, as every view of a session draws them. */
export class Hulls {
  private readonly stored = new Drawn();
  private readonly preview = new Drawn();
  private readonly all = new Group().add(this.stored.group, this.preview.group);
  private nodes?: StoredNode[];
  private display?: Display;
  private unsubscribe?: () => void;

  constructor(private readonly redraw: () => void) {}

  show(nodes: StoredNode[] | undefined, display: Display): void {
    if (display.draft !== this.display?.draft) {
      this.unsubscribe?.();
      this.unsubscribe = display.draft?.store.subscribe(this.redraw);
    }
    [this.nodes, this.display] = [nodes, display];
    this.redraw();
  }

  draw(renderer: WebGLRenderer, camera: Camera): void {
    if (!this.display) return;
    const { nodes = [], display } = this;
    const { current, draft, isOnly, kdopStyle } = display;
    const { fit, node } = draft?.store.getState() ?? {};
    this.stored.renew([this.nodes, current, draft, Boolean(fit), isOnly], () =>
      this.nodes ? [...drawStored(nodes, display), ...drawForms(display)] : [],
    );
    this.preview.renew([fit, node?.margins, kdopStyle, isOnly], () => (draft ? drawDraft(draft, nodes, display) : []));
    renderer.render(this.all, camera);
  }

  grab(view: View, press: PointerEvent): Gesture | undefined {
    return this.display?.draft && grabHandle(this.display.draft, view, press);
  }

  release(): void {
    releaseDrawing(this.all);
  }
}

function drawStored(nodes: StoredNode[], { current, draft, isOnly }: Display): Object3D[] {
  const gone = draft?.store.getState().fit && draft.old?.key;
  const focus = draft ? draft.old?.key : nodes.find(({ key }) => key === current)?.key;
  return nodes.flatMap(({ key, shapes }, place) => {
    const translucent = key === focus ? OPACITY.chosen : draft || focus !== undefined ? OPACITY.faint : OPACITY.plain;
    const opacity = isOnly && !draft && (focus ?? key) === key ? 1 : translucent;
    return key === gone ? [] : shapes.map((shape, at) => drawShape(shape, { color: hullColor(place + at), opacity }));
  });
}

/** The primitives that an engine makes of some meshes. */
function drawForms({ roles, isOnly, draft }: Display): Object3D[] {
  const style = { color: OWN_COLOR, opacity: draft ? OPACITY.faint : isOnly ? 1 : OPACITY.plain };
  return roles.flatMap(({ shape, collidable, traceable }) =>
    shape && (collidable || traceable) ? drawShape(shape, style) : [],
  );
}

function thinned(points: Float32Array): Float32Array {
  const stride = Math.ceil(points.length / 3 / MOST_DOTS);
  return points.filter((_, at) => Math.floor(at / 3) % stride === 0);
}

function drawDraft(draft: Draft, nodes: StoredNode[], { kdopStyle }: Display): Object3D[] {
  const { fit } = draft.store.getState();
  if (!fit) return [];
  const { directions, assessment } = fit;
  const style = directions ? kdopStyle : 'planes';
  const edges = style === 'triangles' ? style : 'planes';
  const opacity = style === 'directions' ? OPACITY.faint : OPACITY.chosen;
  const known = nodes.findIndex(({ key }) => key === draft.old?.key);
  const colorAt = (at: number) =>
    assessment.problem ? sceneColor('error') : hullColor((known < 0 ? nodes.length : known) + at);
  return [
    ...(draft.shapes ?? []).map((shape, at) => drawShape(shape, { color: colorAt(at), opacity, edges })),
    ...(directions && style === 'directions' ? [drawLines(directions, sceneColor('accent'))] : []),
    ...(assessment.outliers && !assessment.problem ? [drawPoints(thinned(assessment.outliers), '#ff3b30', 3.5)] : []),
    ...(draft.primitive ? drawHandles(draft.primitive) : []),
  ];
}
