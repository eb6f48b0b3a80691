import { Scene as GpuScene, type Camera, type WebGLRenderer } from 'three';
import type { SceneChange } from '../../../shared/scene/scene';
import type { Session } from '../../store/session';
import { Shading } from '../shading/shading';
import { Layer } from './layer';
import { Stage, type Audience } from './stage';

/** A session's surfaces, without any aid to editing. The window and `daedal render` both draw through it. */
export class Picture {
  readonly world = new GpuScene();
  readonly shading: Shading;
  readonly stage: Stage;
  private readonly surfaces = new Layer((look) => this.shading.passesOf(look));

  /** `audience` hears of every drawable, markers included. */
  constructor(
    private readonly session: Session,
    onTexture: () => void,
    audience?: Audience,
  ) {
    this.shading = new Shading(session, onTexture);
    this.world.add(this.surfaces.group);
    this.stage = new Stage(session.scene, session.store.getState(), {
      add: (drawable) => {
        if (!drawable.glyph) this.surfaces.add(drawable);
        audience?.add(drawable);
      },
      remove: (drawable) => {
        this.surfaces.remove(drawable);
        audience?.remove(drawable);
      },
    });
  }

  get isEmpty(): boolean {
    return this.surfaces.size === 0;
  }

  follow(change: SceneChange): void {
    this.shading.follow(change);
    this.stage.follow(change);
  }

  /** Resolves when the next `draw` will have all of its textures. */
  async loadTextures(): Promise<void> {
    this.surfaces.prepare();
    await this.shading.textures.loaded();
  }

  draw(renderer: WebGLRenderer, camera: Camera): void {
    this.shading.lights.update(this.session.scene, this.stage.fixtures);
    this.surfaces.prepare();
    renderer.render(this.world, camera);
    this.shading.sweep();
  }

  /** Frees all that it holds on the GPU. It can still be drawn again. */
  release(): void {
    this.surfaces.release();
    this.shading.release();
  }
}
