import { Matrix3, type Texture as GpuTexture } from 'three';
import type { Color, Material } from '../../../shared/scene/types';
import type { Tone } from '../../store/tint';
import type { Look } from './look';
import { opacityRule, type OpacityRule } from './opacity';
import { CHANNELS, type Shade, type ShadedChannel } from './shaders';
import { MISSING_TEXTURE, uvMatrix, type Textures } from './textures';

export type ViewMode = 'lit' | 'unlit' | 'wireframe' | 'normals' | 'uv';
export type LightSource = 'studio' | 'file';

export interface Style {
  mode: ViewMode;
  lights: LightSource;
}

export interface ChannelMap {
  texture: GpuTexture | null;
  uvIndex: number;
  place: Matrix3;
  border: number[];
}

/** What a material comes to under a style. */
export interface Recipe {
  shade: Shade;
  colors: Record<ShadedChannel, Color>;
  maps: Map<ShadedChannel, ChannelMap>;
  opacity: OpacityRule;
  usesVertexColors: boolean;
}

const grey = (level: number): Color => [level, level, level, 1];
const [BLACK, CLAY, WHITE] = [grey(0), grey(0.75), grey(1)];
const UNPLACED: ChannelMap = { texture: null, uvIndex: 0, place: new Matrix3(), border: [0, 0] };

export const plain = (shade: Shade, diffuse: Color, usesVertexColors = false): Recipe => ({
  shade,
  colors: { emission: BLACK, ambient: BLACK, diffuse, specular: BLACK, transparent: WHITE },
  maps: new Map(),
  opacity: opacityRule(undefined),
  usesVertexColors,
});

export function recipeFor(
  look: Look,
  material: Material | undefined,
  { mode, lights }: Style,
  textures: Textures,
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
  if (material) applyMaterial(recipe, look, material, textures);
  return recipe;
}

function toned(shade: Shade, { color, opacity = 1 }: Tone): Recipe {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255);
  return { ...plain(shade, [red, green, blue, 1]), opacity: { offset: opacity, weights: [0, 0, 0, 0] } };
}

function applyMaterial(recipe: Recipe, look: Look, material: Material, textures: Textures): void {
  const { colors, maps } = recipe;
  const { channels, shading } = material;
  recipe.opacity = opacityRule(material.transparency);
  // An effect with no diffuse colour is black by the book, but in a file it is mostly one that says nothing.
  const isDark = recipe.shade === 'file' || shading === 'constant' || channels.emission?.texture;
  if (isDark && !look.hasColors) colors.diffuse = BLACK;
  for (const name of CHANNELS) {
    // Vertex colours multiply the diffuse channel, so an emission that is all there is takes its place.
    const source = shading === 'constant' ? CONSTANT_SOURCES[name] : name;
    const { color, texture } = (source && channels[source]) || {};
    if (color) colors[name] = color;
    if (!texture) continue;
    const found = textures.get(texture);
    const uvIndex = look.uvIndices.get(texture.texcoord) ?? 0;
    if (typeof found !== 'string') {
      const border = texture.wrap.map((wrap) => Number(wrap === 'border'));
      maps.set(name, { texture: found, uvIndex, place: uvMatrix(texture), border });
    } else if (name === 'transparent') recipe.opacity = opacityRule(undefined);
    else if (name === 'diffuse' && found === 'missing')
      maps.set(name, { ...UNPLACED, texture: MISSING_TEXTURE, uvIndex });
    else if (name === 'diffuse') colors.diffuse = CLAY;
  }
}

const CONSTANT_SOURCES: Partial<Record<ShadedChannel, ShadedChannel>> = {
  diffuse: 'emission',
  transparent: 'transparent',
};
