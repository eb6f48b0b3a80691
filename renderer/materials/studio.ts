import { Scene as GpuScene } from 'three';
import type { SceneChange } from '../../shared/scene/scene';
import type { Key } from '../../shared/xml/key';
import { choicesOf } from '../shaders/choices';
import type { Session } from '../store/session';
import { perSession } from '../ui/per-session';
import { beginFrame, endFrame, gpuCanvas, gpuReady, isGpuBusy } from '../viewport/drawing/gpu';
import { Layer } from '../viewport/drawing/layer';
import { ALL_SHOWN } from '../viewport/drawing/picture';
import { Stage } from '../viewport/drawing/stage';
import { imagesOf, Shading } from '../viewport/shading/shading';
import { ballCamera, ballScene } from './balls';

export const SWATCH_SIDE = 64 * Math.min(2, Math.ceil(devicePixelRatio));
const [COLUMNS, ROWS] = [6, 3];
const MOST_KEPT = 600;
/** How long its textures stay on the GPU after a drawing, so that a drag uploads none again. */
const LINGER_MS = 3000;

/** Draws swatches with the viewport's own shaders: only those that a canvas shows, a few in each frame. */
class Studio {
  private readonly canvases = new Map<Key, Set<HTMLCanvasElement>>();
  private readonly pictures = new Map<Key, ImageData>();
  private readonly stale = new Set<Key>();
  /** Drawn while a texture or a shader was still on its way. */
  private readonly unfinished = new Set<Key>();
  private readonly shading: Shading;
  private readonly layer = new Layer((look) => this.shading.passesOf(look));
  private readonly world = new GpuScene().add(this.layer.group);
  private isScheduled = false;
  private lingering?: number;

  constructor(private readonly session: Session) {
    this.shading = new Shading(session, () => this.outdate([...this.unfinished]));
    choicesOf(session).subscribe(() => this.outdate([...this.pictures.keys()]));
    session.playhead.store.subscribe(() => this.schedule());
    session.onSceneChange((change) => this.follow(change));
    session.store.subscribe(({ opened }, before) => opened && !before.opened && this.schedule());
  }

  /** Keeps the canvas painted, until the function that it returns is called. */
  show(material: Key, canvas: HTMLCanvasElement): () => void {
    const group = this.canvases.get(material) ?? new Set();
    this.canvases.set(material, group.add(canvas));
    const picture = this.pictures.get(material);
    if (picture) paint(canvas, picture);
    else this.outdate([material]);
    return () => {
      group.delete(canvas);
      if (!group.size) this.canvases.delete(material);
      if (!this.canvases.size) queueMicrotask(() => this.canvases.size || this.release());
    };
  }

  private follow(change: SceneChange): void {
    const keys = new Set([...change.assets.map(({ key }) => key), ...change.dropped]);
    if (!keys.size) return;
    this.shading.follow(change);
    const { scene } = this.session;
    const isTouched = (key: Key) =>
      keys.has(key) || imagesOf(scene.get('material', key)).some((image) => keys.has(image));
    this.outdate([...this.pictures.keys()].filter(isTouched));
  }

  private outdate(materials: Key[]): void {
    for (const material of materials) {
      this.pictures.delete(material);
      this.unfinished.delete(material);
      this.stale.add(material);
    }
    this.schedule();
  }

  /** The viewport's frames go first. */
  private schedule(): void {
    const { store, playhead } = this.session;
    if (this.isScheduled || !this.stale.size || !store.getState().opened || playhead.isPlaying) return;
    this.isScheduled = true;
    requestIdleCallback(() => void this.drawSome().finally(() => this.drawn()), { timeout: 150 });
  }

  private drawn(): void {
    this.isScheduled = false;
    clearTimeout(this.lingering);
    this.lingering = window.setTimeout(() => this.shading.textures.release(), LINGER_MS);
    this.schedule();
  }

  private async drawSome(): Promise<void> {
    const { shading, layer, session } = this;
    for (const material of this.stale) if (!this.canvases.has(material)) this.stale.delete(material);
    const batch = [...this.stale].slice(0, COLUMNS * ROWS);
    if (!batch.length || isGpuBusy()) return;
    for (const material of batch) this.stale.delete(material);
    // It takes a corner of the viewport's canvas, as a change of size would have that made anew.
    const width = Math.max(gpuCanvas().width, COLUMNS * SWATCH_SIDE);
    const height = Math.max(gpuCanvas().height, ROWS * SWATCH_SIDE);
    const scene = ballScene(batch, COLUMNS);
    const stage = new Stage(scene, ALL_SHOWN, layer);
    shading.lights.update(scene, stage.fixtures);
    shading.render(beginFrame(width, height), this.world, layer, ballCamera(width / SWATCH_SIDE, height / SWATCH_SIDE));
    for (const drawable of stage.all()) layer.remove(drawable);
    for (const key of shading.isLoading ? batch : []) {
      const material = session.scene.get('material', key);
      if (material?.techniques || imagesOf(material).length) this.unfinished.add(key);
    }
    const frame = await endFrame();
    if (frame) return this.cutUp(frame, batch);
    await gpuReady();
    this.outdate(batch);
  }

  private cutUp(frame: ImageBitmap, batch: Key[]): void {
    const side = SWATCH_SIDE;
    const sheet = new OffscreenCanvas(COLUMNS * side, ROWS * side).getContext('2d', { willReadFrequently: true });
    if (!sheet) throw new Error('There is no 2D canvas.');
    sheet.drawImage(frame, 0, 0);
    frame.close();
    for (const [at, material] of batch.entries()) {
      const picture = sheet.getImageData((at % COLUMNS) * side, Math.floor(at / COLUMNS) * side, side, side);
      this.pictures.set(material, picture);
      for (const canvas of this.canvases.get(material) ?? []) paint(canvas, picture);
    }
    for (const material of this.pictures.keys()) {
      if (this.pictures.size > MOST_KEPT && !this.canvases.has(material)) this.pictures.delete(material);
    }
  }

  private release(): void {
    this.layer.release();
    this.shading.release();
  }
}

/** The hint keeps each of the many small canvases off the GPU. */
const paint = (canvas: HTMLCanvasElement, picture: ImageData) =>
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(picture, 0, 0);

export const studioOf = perSession((session) => new Studio(session));
