import { Plane, Vector2, Vector3 } from 'three';
import { createStore } from 'zustand';
import type { Placement } from '../../shared/scene/scene';
import { usePreferences } from '../store/preferences';
import type { Session } from '../store/session';
import { useTheme } from '../store/theme';
import { perSession } from '../ui/per-session';
import { BoundsOverlay } from './bounds-overlay';
import { Rig } from './camera/rig';
import type { Drawable } from './drawing/drawable';
import { beginFrame, endFrame, gpuCanvas } from './drawing/gpu';
import { fileAxes } from './drawing/instance-matrix';
import type { Picture } from './drawing/picture';
import type { Overlay } from './overlay';
import { OVERLAYS } from './overlays';
import { pick, probeAt, type Hit, type Probe } from './picking/pick';
import { DEFAULT_SETTINGS } from './settings';
import { describeView, INITIAL_STATUS } from './status';
import { Gizmo } from './tools/gizmo';
import { Views } from './views';
import { warmUp } from './warm-up';

/** They last as long as the session, whether or not a panel shows them. */
export const viewsOf = perSession((session) => new Views(session, (views) => new View(session, views)));

/** The active view. */
export const viewOf = (session: Session): View => viewsOf(session).store.getState().active;

let serial = 0;

/** One view of a tab's scene, with its own camera and modes. */
export class View {
  readonly id = ++serial;
  readonly settings = createStore(() => DEFAULT_SETTINGS);
  readonly status = createStore(() => INITIAL_STATUS);
  /** All views of the tab share it. */
  readonly picture: Picture;
  readonly rig: Rig;
  readonly gizmo: Gizmo;
  readonly bounds: BoundsOverlay;
  readonly overlays: Overlay[];
  /** Noted when the size changes. Asking the canvas in a frame would make that wait for the layout of all panels. */
  isVisible = false;
  private canvas?: HTMLCanvasElement;

  constructor(
    readonly session: Session,
    readonly views: Views,
  ) {
    const redraw = () => views.redraw([this]);
    this.picture = views.picture;
    this.rig = new Rig(session.scene, this.picture.stage, this.settings, redraw);
    this.gizmo = new Gizmo(session, redraw);
    this.bounds = new BoundsOverlay(this);
    this.overlays = [...OVERLAYS.map((create) => create(this)), this.bounds];
    this.settings.subscribe(redraw);
  }

  get selection(): ReadonlySet<Placement> {
    return this.views.selection;
  }

  get isAttached(): boolean {
    return this.canvas !== undefined;
  }

  get isComplete(): boolean {
    return this.status.getState().isComplete;
  }

  attach(canvas: HTMLCanvasElement, signal: AbortSignal): void {
    const observer = new ResizeObserver(() => {
      const { clientWidth, clientHeight } = canvas;
      this.rig.size.set(clientWidth || 1, clientHeight || 1);
      this.isVisible = clientWidth > 0 && clientHeight > 0;
      if (this.isVisible && !this.session.scene.root) warmUp(...this.pixels());
      this.views.redrawScene();
    });
    this.canvas = canvas;
    observer.observe(canvas, { box: 'device-pixel-content-box' });
    gpuCanvas().addEventListener('webglcontextrestored', () => this.redraw(), { signal });
    const watches = [
      useTheme.subscribe(() => this.redraw()),
      usePreferences.subscribe(({ unit }, before) => unit !== before.unit && this.redraw()),
    ];
    signal.addEventListener('abort', () => {
      for (const end of watches) end();
      observer.disconnect();
      [this.canvas, this.isVisible] = [undefined, false];
      for (const holder of [this.gizmo, ...this.overlays]) holder.release();
      this.views.releaseIfUnseen();
    });
  }

  /** Every view of the tab, since what an overlay shows belongs to them all. */
  redraw(): void {
    this.views.redraw();
  }

  /** From -1 to 1, with Y up. */
  pointerAt({ clientX, clientY }: MouseEvent): Vector2 {
    const { x, y, width, height } = this.canvas?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    return new Vector2((2 * (clientX - x)) / width - 1, 1 - (2 * (clientY - y)) / height);
  }

  pick(
    event: MouseEvent,
    accepts = ({ glyph }: Drawable) => !glyph || this.settings.getState().markers,
  ): Hit | undefined {
    return pick(this.views.aids.index, this.probe(event), accepts);
  }

  /** The point to zoom to or to drag along. In perspective the pivot takes its depth, so that speeds suit what is near. */
  anchorAt(event: MouseEvent): Vector3 {
    const surface = this.pick(event, ({ glyph }) => !glyph)?.point;
    this.rig.move((orbit) => surface && !this.settings.getState().orthographic && orbit.focus(surface));
    const { target, back } = this.rig.orbit;
    const plane = new Plane().setFromNormalAndCoplanarPoint(back, target);
    return this.probe(event).ray.intersectPlane(plane, new Vector3()) ?? target.clone();
  }

  private pixels(): [number, number] {
    const { x, y } = this.rig.size;
    return [Math.round(x * devicePixelRatio), Math.round(y * devicePixelRatio)];
  }

  probe(event: MouseEvent): Probe {
    return probeAt(this.rig.camera(), this.pointerAt(event), this.rig.size.y);
  }

  /** `start` is when work on the frame began. `Views` decides when to draw. */
  async draw(start: number): Promise<void> {
    const { canvas, picture, rig, gizmo } = this;
    const { aids } = this.views;
    if (!canvas) return;
    const settings = this.settings.getState();
    const { y } = rig.size;
    const camera = rig.camera();
    const renderer = beginFrame(...this.pixels());
    if (renderer.getContext().isContextLost()) return;
    aids.grid.object.visible = settings.grid && !rig.isBorrowed;
    aids.grid.update(rig.orbit, settings.orthographic, fileAxes(this.session.scene));
    picture.shading.setStyle(settings, devicePixelRatio);
    picture.draw(renderer, camera);
    if (!this.session.store.getState().tint) aids.weights.draw(renderer, camera);
    for (const overlay of this.overlays) overlay.draw(renderer, camera, y);
    aids.outline.draw(renderer, camera);
    if (settings.markers) aids.markers.draw(renderer, camera, y);
    gizmo.place(this.overlays.some(({ hidesGizmo }) => hidesGizmo) ? [] : this.selection, settings);
    gizmo.draw(renderer, camera, y);

    const status = describeView(this.session, picture, rig, settings);
    performance.clearMeasures('viewport frame');
    performance.measure('viewport frame', {
      start,
      detail: { ...renderer.info.render, isComplete: status.isComplete },
    });
    performance.clearMarks('viewport frame shown');
    const bitmap = await endFrame();
    performance.mark('viewport frame shown');
    if (bitmap) canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
    if (status.isComplete && !this.isComplete) requestIdleCallback(() => aids.index.settle());
    this.status.setState(status);
  }
}
