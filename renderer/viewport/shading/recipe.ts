import { Matrix3, type Texture as GpuTexture } from 'three';
import type { TransparencyReading } from '../../../shared/ipc/render';
import { isBlack, shownChannels } from '../../../shared/scene/appearance';
import type { Color, Surface, Texture } from '../../../shared/scene/types';
import type { Tone } from '../../store/tint';
import { surveyOf } from '../../textures/survey';
import type { Look } from './look';
import { goesByColor, opacityRule, type OpacityRule } from '../../../shared/scene/opacity';
import { CHANNELS, type Shade, type ShadedChannel } from './shaders';
import { MISSING_TEXTURE, uvMatrix, type Textures } from './textures';

export type ViewMode = 'lit' | 'unlit' | 'wireframe' | 'normals' | 'uv' | 'edges' | 'sides';
export type LightSource = 'studio' | 'file';

export interface Style {
  mode: ViewMode;
  lights: LightSource;
}

export interface ChannelMap {
  texture: GpuTexture | null;
  uvIndex: number;
  place: Matrix3;
  /** What WebGL's samplers lack: whether U and V have a border, and then whether they mirror once. */
  edges: number[];
  border: number[];
}

/** What a material comes to under a style. */
export interface Recipe {
  shade: Shade;
  colors: Record<ShadedChannel, Color>;
  maps: Map<ShadedChannel, ChannelMap>;
  opacity: OpacityRule;
  /** It lets red, green and blue through by different amounts. */
  isColoredGlass?: boolean;
  /** The uniforms of bump.glsl. */
  relief?: { bumpKind: number; bumpAmount: number };
  usesVertexColors: boolean;
}

const grey = (level: number): Color => [level, level, level, 1];
const [BLACK, CLAY, WHITE] = [grey(0), grey(0.75), grey(1)];
const NONE = [0, 0, 0, 0];
const UNPLACED: ChannelMap = { texture: null, uvIndex: 0, place: new Matrix3(), edges: NONE, border: NONE };

export const plain = (shade: Shade, diffuse: Color, usesVertexColors = false): Recipe => ({
  shade,
  colors: {
    emission: BLACK,
    ambient: BLACK,
    diffuse,
    specular: BLACK,
    reflective: BLACK,
    transparent: WHITE,
    bump: BLACK,
  },
  maps: new Map(),
  opacity: opacityRule(undefined),
  usesVertexColors,
});

export function recipeFor(
  look: Look,
  material: Surface | undefined,
  { mode, lights }: Style,
  textures: Textures,
  reading: TransparencyReading = 'auto',
): Recipe {
  const isSurface = look.mode === 'triangles';
  if (look.tone) return toned(isSurface && mode !== 'wireframe' ? 'studio' : 'flat', look.tone);
  if (mode === 'wireframe') return plain('flat', CLAY);
  if (mode === 'normals' && isSurface) return plain('normals', CLAY);
  if (mode === 'uv' && isSurface) {
    return look.hasUvs ? { ...plain('uv', CLAY), maps: new Map([['diffuse', UNPLACED]]) } : plain('studio', grey(0.45));
  }
  const shade = mode === 'lit' && isSurface && material?.shading !== 'constant' ? lights : 'flat';
  const blank = look.hasColors || lights === 'file' ? WHITE : CLAY;
  const recipe = plain(shade, blank, look.hasColors);
  if (!material) return recipe;
  recipe.opacity = opacityRule(material.transparency, reading);
  applyChannels(recipe, look, material, textures);
  applySurveys(recipe, material);
  return recipe;
}

function toned(shade: Shade, { color, opacity = 1 }: Tone): Recipe {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255);
  return { ...plain(shade, [red, green, blue, 1]), opacity: { offset: opacity, weights: [0, 0, 0, 0] } };
}

function applyChannels(recipe: Recipe, look: Look, material: Surface, textures: Textures): void {
  const { colors, maps, shade } = recipe;
  const channels = shownChannels(material, shade);
  // An effect with no diffuse colour is black by the book, but in a file it is mostly one that says nothing.
  const isDark = shade === 'file' || material.shading === 'constant' || channels.emission?.texture;
  if (isDark && !look.hasColors) colors.diffuse = BLACK;
  const lacking = new Map<ShadedChannel, { state: string; uvIndex: number }>();
  for (const name of CHANNELS) {
    const { color, texture } = channels[name] ?? {};
    if (color) colors[name] = color;
    if (!texture) continue;
    const found = textures.get(texture);
    const uvIndex = look.uvIndices.get(texture.texcoord) ?? 0;
    if (typeof found === 'string') lacking.set(name, { state: found, uvIndex });
    else maps.set(name, mapOf(texture, found, uvIndex));
  }
  if (lacking.has('transparent')) recipe.opacity = opacityRule(undefined);
  // A texture that was to give the surface its colour must not leave it black.
  const isUncolored = !maps.has('diffuse') && isBlack(colors.diffuse);
  for (const [name, { state, uvIndex }] of lacking) {
    if (name !== 'diffuse' && !(isUncolored && (name === 'emission' || name === 'ambient'))) continue;
    if (state === 'missing') maps.set(name, { ...UNPLACED, texture: MISSING_TEXTURE, uvIndex });
    else colors[name] = CLAY;
  }
}

function mapOf(texture: Texture, found: GpuTexture, uvIndex: number): ChannelMap {
  const edges = ['border', 'mirror-once'].flatMap((mode) => texture.wrap.map((wrap) => Number(wrap === mode)));
  return { texture: found, uvIndex, place: uvMatrix(texture), edges, border: texture.border ?? NONE };
}

/** What only the pixels can tell. */
function applySurveys(recipe: Recipe, { channels, hasNormalMap }: Surface): void {
  const survey = (name: ShadedChannel) => {
    const texture = recipe.maps.get(name)?.texture;
    return texture ? surveyOf(texture.image as ImageBitmap) : undefined;
  };
  const [red, green, blue] = recipe.colors.transparent;
  recipe.isColoredGlass =
    goesByColor(recipe.opacity) && !(survey('transparent')?.isGrey ?? (red === green && green === blue));
  const bump = survey('bump');
  if (!bump) return;
  const normalX = bump.normalX ?? (hasNormalMap && !bump.isGrey ? 'red' : undefined);
  recipe.relief = {
    bumpKind: [undefined, 'red', 'alpha'].indexOf(normalX),
    bumpAmount: channels.bump?.texture?.amount ?? 1,
  };
}
