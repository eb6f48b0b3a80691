import { Box3, Matrix4, Vector3, type Camera, type Object3D, type WebGLRenderer } from 'three';
import { createStore } from 'zustand';
import { drawLines, releaseDrawing } from '../collision/shape-drawing';
import { sceneColor } from './colors';
import type { Drawable } from './drawing/drawable';
import { fileAxes } from './drawing/instance-matrix';
import type { Overlay } from './overlay';
import type { View } from './view';

/** Pairs of corners, where each bit of a corner's number chooses the far side of one axis. */
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

/** The box around the selection, or else around the scene. */
export class BoundsOverlay implements Overlay {
  /** In metres, along the file's X, Y and Z. */
  readonly measured = createStore<{ size?: number[]; isOfSelection?: boolean }>(() => ({}));
  private drawing?: Object3D;
  private isStale = true;

  constructor(private readonly view: View) {
    const outdate = () => void (this.isStale = true);
    view.session.onSceneChange(outdate);
    view.session.store.subscribe(outdate);
  }

  draw(renderer: WebGLRenderer, camera: Camera): void {
    if (!this.view.settings.getState().bounds) return;
    if (this.isStale) this.measure();
    if (this.drawing) renderer.render(this.drawing, camera);
  }

  release(): void {
    if (this.drawing) releaseDrawing(this.drawing);
  }

  private measure(): void {
    const { selection, picture, session } = this.view;
    const box = exactBox(selection.size ? picture.stage.below(selection) : picture.stage.all());
    this.release();
    [this.drawing, this.isStale] = [undefined, false];
    if (box.isEmpty()) return this.measured.setState({}, true);
    const { min, max } = box;
    const ends = EDGES.flatMap((corner) =>
      [0, 1, 2].map((axis) => (corner & (1 << axis) ? max : min).getComponent(axis)),
    );
    this.drawing = drawLines(new Float32Array(ends), sceneColor('info'));
    const sides = box.getSize(new Vector3()).applyQuaternion(fileAxes(session.scene).clone().invert()).toArray();
    // What rounding leaves of a flat thing's thickness is no length.
    const noise = 1e-6 * min.distanceTo(max);
    const size = sides.map((side) => (Math.abs(side) < noise ? 0 : Math.abs(side)));
    this.measured.setState({ size, isOfSelection: selection.size > 0 });
  }
}

/** From the vertices, since the box around a turned box is larger than the thing in it. */
function exactBox(drawables: readonly Drawable[]): Box3 {
  const [box, point, world] = [new Box3(), new Vector3(), new Matrix4()];
  for (const { glyph, posed, matrix } of drawables) {
    world.fromArray(matrix);
    for (const { positions } of glyph ? [] : posed)
      for (let at = 0; at < positions.length; at += 3)
        box.expandByPoint(point.fromArray(positions, at).applyMatrix4(world));
  }
  return box;
}
