import { BackSide, type Camera, type Material as GpuMaterial, type Object3D, type WebGLRenderer } from 'three';
import type { SceneChange } from '../../../shared/scene/scene';
import { isRunnable } from '../../../shared/scene/technique';
import type { Color, Material } from '../../../shared/scene/types';
import type { Key } from '../../../shared/xml/key';
import { choicesOf, chosenTechnique } from '../../shaders/choices';
import type { Programs } from '../../shaders/programs';
import type { Session } from '../../store/session';
import type { Layer } from '../drawing/layer';
import { sortable } from '../drawing/sorting';
import { flawOf, reportFlaw } from './flaws';
import { Lights } from './lights';
import type { Look } from './look';
import { createPasses } from './passes';
import { plain, recipeFor, type Recipe, type Style } from './recipe';
import { Textures } from './textures';

const POINT_SIZE = 3;
const WIRE: Color = [0.04, 0.04, 0.05, 1];
const FRONT: Color = [0.55, 0.65, 0.8, 1];
const BACK: Color = [0.9, 0.15, 0.12, 1];

const isBlendedBack = ({ transparent, side, userData }: GpuMaterial) =>
  transparent && side === BackSide && !userData.build;

export function imagesOf(material: Material | undefined): Key[] {
  const techniques = material?.techniques ?? [];
  const holders = [
    ...[material, ...techniques.map(({ surface }) => surface)].flatMap((it) => Object.values(it?.channels ?? {})),
    ...techniques.flatMap(({ parameters }) => parameters),
  ];
  return holders.flatMap(({ texture }) => texture?.image ?? []);
}

/** Turns a session's materials into shader passes, and keeps those until something that they use changes. */
export class Shading {
  readonly lights = new Lights();
  readonly textures: Textures;
  style: Style = { mode: 'lit', lights: 'studio' };
  private readonly pointSize = { value: POINT_SIZE };
  private readonly passes = new Map<Key | undefined, Map<string, GpuMaterial[]>>();
  private retired: GpuMaterial[] = [];
  /** Runs a file's own shaders. It is loaded for the first material that has any. */
  private programs?: Programs;
  private arriving?: Promise<void>;

  /** `onChange` is called when the picture would differ though the scene does not: a texture has arrived, say. */
  constructor(
    private readonly session: Session,
    private readonly onChange: () => void,
    /** Lists the surfaces that come out black or unseen among the problems. */
    private readonly explains = false,
  ) {
    this.textures = new Textures(session, (image) => {
      this.retireUsersOf(image);
      onChange();
    });
    choicesOf(session).subscribe(() => {
      session.retract('material');
      this.renew(() => true);
    });
  }

  get isLoading(): boolean {
    return this.textures.isLoading || (this.programs ? this.programs.builds.isLoading : this.arriving !== undefined);
  }

  /** Waits for what has been asked for so far. A shader that has arrived may then ask for textures. */
  async loaded(): Promise<void> {
    await Promise.all([this.textures.loaded(), this.arriving, this.programs?.builds.loaded()]);
  }

  setStyle({ mode, lights }: Style, pixelRatio = 1): void {
    this.pointSize.value = POINT_SIZE * pixelRatio;
    this.style = { mode, lights };
  }

  follow({ assets, dropped }: SceneChange): void {
    for (const key of [...assets.map((asset) => asset.key), ...dropped]) {
      this.retire(key);
      if (this.textures.forget(key)) this.retireUsersOf(key);
    }
  }

  passesOf(look: Look): GpuMaterial[] {
    let variants = this.passes.get(look.material);
    if (!variants) this.passes.set(look.material, (variants = new Map()));
    // Views in different modes take turns, so the passes of each style are kept.
    const variant = this.style.mode + this.style.lights + this.keepsNormals(look) + look.variant;
    let passes = variants.get(variant);
    if (!passes) variants.set(variant, (passes = this.create(look)));
    // Glass that has a face for each side would be blended twice.
    return passes.some(isBlendedBack) && look.isBacked() ? passes.filter((pass) => !isBlendedBack(pass)) : passes;
  }

  /** Draws a world that holds the layer, whose passes are these. */
  render(renderer: WebGLRenderer, world: Object3D, layer: Layer, camera: Camera): void {
    // A shader that has to be stopped leaves its objects in need of other passes.
    do layer.prepare();
    while (this.programs?.prepare(renderer, layer.group.children, camera) === false);
    layer.group.children.push(...sortable(layer.group.children));
    renderer.render(world, camera);
    this.sweep();
  }

  release(): void {
    for (const key of this.passes.keys()) this.retire(key);
    this.sweep();
    this.textures.release();
    this.lights.release();
  }

  /** After a frame the successors of the retired passes hold their programs, so none is compiled again. */
  private sweep(): void {
    for (const pass of this.retired) pass.dispose();
    this.retired = [];
  }

  private create(look: Look): GpuMaterial[] {
    const { mode, lights } = this.style;
    if (mode !== 'edges' && mode !== 'sides') return this.createOwn(look, this.style);
    const lit = () => this.createOwn(look, { mode: 'lit', lights });
    if (look.mode !== 'triangles') return lit();
    const passes = (recipe: Recipe, wireframe = false) =>
      createPasses(recipe, { hasSides: !wireframe, wireframe, deformed: look.deformed, shared: this.sharedBy(look) });
    if (mode === 'edges') return [...lit(), ...passes(plain('flat', WIRE), true)];
    const [[front], [, back]] = [FRONT, BACK].map((color) => passes(plain('studio', color)));
    return [front, back];
  }

  private createOwn(look: Look, style: Style): GpuMaterial[] {
    const { session } = this;
    const choices = choicesOf(session).getState();
    const material = session.scene.get('material', look.material);
    const technique = material && chosenTechnique(material, choices);
    const surface = technique?.surface ?? material;
    const isShown = material && style.mode === 'lit' && !look.tone;
    const runs = isShown && technique && isRunnable(technique);
    const own = runs && this.loadPrograms()?.passesOf(look, material, technique);
    if (own) return own;
    const recipe = recipeFor(look, surface, style, this.textures, choices.transparency);
    const flaw = this.explains && isShown && !runs && style.lights === 'studio' && flawOf(recipe, look);
    if (flaw) reportFlaw(session, material, flaw);
    const wireframe = style.mode === 'wireframe';
    return createPasses(recipe, {
      material: surface,
      hasSides: look.mode === 'triangles' && !wireframe,
      wireframe: look.mode === 'triangles' && wireframe,
      deformed: look.deformed,
      shared: this.sharedBy(look),
    });
  }

  private sharedBy(look: Look) {
    return { ...this.lights.uniforms, pointSize: this.pointSize, keepsNormals: { value: this.keepsNormals(look) } };
  }

  /** The file's lights take its normals at their word. Where those agree with the winding, the studio's rule comes to the same. */
  private keepsNormals(look: Look): boolean {
    return this.style.lights === 'file' && look.isContrary();
  }

  private loadPrograms(): Programs | undefined {
    const renew = () => this.renew((material) => material?.techniques !== undefined);
    this.arriving ??= import('../../shaders/programs').then(({ Programs }) => {
      this.programs = new Programs(this.session, this, renew);
      renew();
    });
    return this.programs;
  }

  private renew(isStale: (material: Material | undefined) => boolean): void {
    for (const key of this.passes.keys()) if (isStale(this.session.scene.get('material', key))) this.retire(key);
    this.onChange();
  }

  private retire(material: Key | undefined): void {
    for (const passes of this.passes.get(material)?.values() ?? []) this.retired.push(...passes);
    this.passes.delete(material);
  }

  private retireUsersOf(image: Key): void {
    for (const key of this.passes.keys())
      if (imagesOf(this.session.scene.get('material', key)).includes(image)) this.retire(key);
  }
}
