import { uvIndexOf } from '../formats/write/paint';
import { placedUvs } from '../formats/write/flatten';
import type { Pixels } from '../formats/write/subject';
import { clamp, shownChannels, uvPlacement } from '../scene/appearance';
import { opacityOf, opacityRule, type OpacityRule } from '../scene/opacity';
import type { Binding, Channel, Color, Material, MeshPart, Wrap } from '../scene/types';
import type { Key } from '../xml/key';
import { shrunk } from './shrink';

const CLAY: Color = [0.78, 0.77, 0.75, 1];
const WHITE: Color = [1, 1, 1, 1];

/** A texture as one part wears it. */
export interface Layer {
  /** Each half the size of the last. */
  levels: Pixels[];
  /** From the image's top left. */
  uvs: Float32Array;
  wrap: [Wrap, Wrap];
}

/** What a part looks like, in colours as they are shown. */
export interface Paint {
  color: Color;
  glow: number[];
  face?: Layer;
  colors?: Float32Array;
  opacity: number;
  mask?: Layer;
  rule: OpacityRule;
  isLit: boolean;
  gloss: number;
}

function levelsOf(picture: Pixels): Pixels[] {
  const side = Math.max(picture.width, picture.height);
  return side > 1 ? [picture, ...levelsOf(shrunk(picture, side >> 1))] : [picture];
}

export class Painter {
  private readonly pictures: Map<Key | undefined, Pixels[]>;

  constructor(
    pictures: Map<Key, Pixels>,
    private readonly hasLinearColors: boolean,
  ) {
    this.pictures = new Map([...pictures].map(([key, picture]) => [key, levelsOf(picture)]));
  }

  paintOf(part: MeshPart, binding: Binding | undefined, material: Material | undefined): Paint {
    const { diffuse, emission, transparent, specular } = material ? shownChannels(material, 'studio') : {};
    const layer = ({ texture }: Channel = {}): Layer | undefined => {
      const [levels, set] = [
        this.pictures.get(texture?.image),
        texture && part.uvs.at(uvIndexOf(part, binding, texture)),
      ];
      return (
        texture && levels && set && { levels, uvs: placedUvs(set.values, uvPlacement(texture)), wrap: texture.wrap }
      );
    };
    const [face, mask] = [layer(diffuse) ?? layer(emission), layer(transparent)];
    const [rule, colors] = [opacityRule(material?.transparency), part.colors.at(0)?.values];
    const plain = diffuse?.color ? this.shown(diffuse.color) : colors ? WHITE : CLAY;
    return {
      ...{ face, mask, rule, colors },
      color: face ? WHITE : plain,
      glow: emission?.color ? this.shown(emission.color) : [0, 0, 0],
      opacity: transparent?.texture ? 1 : clamp(opacityOf(rule, transparent?.color ?? WHITE)),
      isLit: material?.shading !== 'constant',
      gloss: specular?.color ? 0.35 * clamp(Math.max(...specular.color.slice(0, 3))) : 0.06,
    };
  }

  private shown(color: Color): Color {
    return color.map((part) => clamp(part) ** (this.hasLinearColors ? 1 / 2.2 : 1)) as Color;
  }
}

function wrapped(at: number, size: number, wrap: Wrap): number {
  if (at >= 0 && at < size) return at;
  if (wrap === 'clamp' || wrap === 'border') return at < 0 ? 0 : size - 1;
  if (wrap === 'repeat') return ((at % size) + size) % size;
  const folded = Math.abs(at + 0.5) % (2 * size);
  return Math.floor(Math.min(folded, 2 * size - folded));
}

/** Writes the picture's colour at a place into `color`, from the four nearest texels. */
export function sample({ width, height, rgba }: Pixels, wrap: Layer['wrap'], u: number, v: number, color: Color): void {
  const x = (Math.abs(u) < 1e6 ? u : 0) * width - 0.5;
  const y = (Math.abs(v) < 1e6 ? v : 0) * height - 0.5;
  const across = x - Math.floor(x);
  const down = y - Math.floor(y);
  const left = 4 * wrapped(Math.floor(x), width, wrap[0]);
  const right = 4 * wrapped(Math.floor(x) + 1, width, wrap[0]);
  const top = 4 * width * wrapped(Math.floor(y), height, wrap[1]);
  const bottom = 4 * width * wrapped(Math.floor(y) + 1, height, wrap[1]);
  for (let part = 0; part < 4; part++) {
    const upper = rgba[top + left + part] * (1 - across) + rgba[top + right + part] * across;
    const lower = rgba[bottom + left + part] * (1 - across) + rgba[bottom + right + part] * across;
    color[part] = (upper * (1 - down) + lower * down) / 255;
  }
}
