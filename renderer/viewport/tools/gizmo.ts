import {
  MathUtils,
  Matrix4,
  Mesh,
  Object3D,
  Scene as GpuScene,
  PerspectiveCamera,
  type Vector2,
  type WebGLRenderer,
} from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { Placement } from '../../../shared/scene/scene';
import type { Session } from '../../store/session';
import type { ViewCamera } from '../camera/orbit';
import { AXIS_COLORS, sceneColor } from '../colors';
import { fileAxes, orientationOf, originOf } from '../drawing/instance-matrix';
import type { Settings } from '../settings';
import { Grip, handlesOf } from './movable';

const ROTATION_SNAP = MathUtils.degToRad(15);
const SCALE_SNAP = 0.1;
/** The view's height, in pixels, at which the controls' own size is right. */
const NATURAL_HEIGHT = 750;

interface Drag {
  grips: Grip[];
  start: Vector2;
  fromPivot: Matrix4;
  change?: number[];
}

/** The controls take anything with a pointer's three fields; -1 is the button of a move. */
const pointer = ({ x, y }: Vector2, button: number) => ({ x, y, button }) as PointerEvent;

/** The controls put a second head, with no shaft, on the negative side of each axis. It only confuses. */
function removeRearHandles(helper: Object3D): void {
  ['X', 'Y', 'Z'].forEach((name, axis) => {
    for (const handle of helper.getObjectsByProperty('name', name)) {
      if (!(handle instanceof Mesh)) continue;
      handle.geometry.computeBoundingSphere();
      if (handle.geometry.boundingSphere.center.getComponent(axis) < -0.1) handle.removeFromParent();
    }
  });
}

/** Moves, turns and scales the selection about its active node. Pointer positions run from -1 to 1. */
export class Gizmo {
  private readonly controls = new TransformControls(new PerspectiveCamera());
  private readonly pivot = new Object3D();
  private readonly overlay = new GpuScene().add(this.pivot, this.controls.getHelper());
  private handles: Placement[] = [];
  private drag?: Drag;

  constructor(
    private readonly session: Session,
    private readonly onChange: () => void,
  ) {
    removeRearHandles(this.controls.getHelper());
    const [x, y, z] = AXIS_COLORS.map(sceneColor);
    this.controls.setColors(x, y, z, '#fff2c8');
    // The pivot carries the axes, so that the world's are the file's own, whichever of them is up.
    this.controls.space = 'local';
    this.controls.addEventListener('axis-changed', onChange);
  }

  /** Puts the gizmo on the selection. A drag that is under way keeps what it holds. */
  place(selection: Iterable<Placement>, { tool, local }: Settings): void {
    if (this.drag) return;
    const { scene } = this.session;
    this.handles = tool === 'select' ? [] : handlesOf(scene, selection);
    const active = this.handles.at(-1);
    if (!active || tool === 'select') return void this.controls.detach();
    this.pivot.position.copy(originOf(active.world));
    this.pivot.quaternion.copy(local || tool === 'scale' ? orientationOf(active.world) : fileAxes(scene));
    this.pivot.scale.setScalar(1);
    this.controls.attach(this.pivot).setMode(tool);
  }

  draw(renderer: WebGLRenderer, camera: ViewCamera, viewHeight: number): void {
    Object.assign(this.controls, { camera, size: NATURAL_HEIGHT / viewHeight });
    if (this.handles.length) renderer.render(this.overlay, camera);
  }

  hover(at: Vector2): void {
    this.controls.pointerHover(pointer(at, -1));
  }

  /** Says whether there is a handle under the pointer. */
  grab(at: Vector2): boolean {
    this.overlay.updateMatrixWorld();
    this.hover(at);
    if (this.drag || !this.controls.axis) return false;
    // What is held must not run on under the pointer.
    if (this.session.playhead.isPlaying) this.session.playhead.pause();
    this.controls.pointerDown(pointer(at, 0));
    const grips = this.handles.map((handle) => new Grip(handle));
    this.drag = { grips, start: at, fromPivot: this.pivot.matrixWorld.clone().invert() };
    return true;
  }

  /** With a `step`, in metres, it snaps. */
  pull(at: Vector2, step?: number): void {
    const { controls, drag, pivot } = this;
    if (!drag || !controls.dragging) return;
    controls.setTranslationSnap(step ?? null);
    controls.setRotationSnap(step ? ROTATION_SNAP : null);
    controls.setScaleSnap(step ? SCALE_SNAP : null);
    if (controls.mode === 'scale' && controls.axis === 'XYZ') {
      // The controls divide by the distance from the centre, which for this handle starts near zero.
      const factor = 4 ** (at.x - drag.start.x + at.y - drag.start.y);
      pivot.scale.setScalar(step ? Math.max(1, Math.round(factor / SCALE_SNAP)) * SCALE_SNAP : factor);
    } else controls.pointerMove(pointer(at, -1));
    pivot.updateMatrixWorld();
    const change = (drag.change = new Matrix4().multiplyMatrices(pivot.matrixWorld, drag.fromPivot).toArray());
    this.session.preview(...drag.grips.map((grip) => grip.preview(change)));
  }

  async drop(): Promise<void> {
    const { grips = [], change } = this.drag ?? {};
    this.controls.pointerUp(null);
    if (change)
      await this.session.edit(
        ...grips.map((grip) =>
          this.session.animator.timed({ kind: 'place', node: grip.node.key, stack: grip.stack(change) }),
        ),
      );
    this.cancel();
  }

  cancel(): void {
    this.controls.pointerUp(null);
    this.drag = undefined;
    this.session.endPreview();
    this.onChange();
  }

  release(): void {
    this.controls.getHelper().dispose();
  }
}
