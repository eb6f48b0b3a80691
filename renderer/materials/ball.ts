import { dot, normalize, type Vector } from '../../shared/scene/matrix';
import type { Color, Material } from '../../shared/scene/types';
import { opacityOf, opacityRule } from '../viewport/shading/opacity';

export type Pixels = Pick<ImageData, 'width' | 'height' | 'data'>;

const LIGHT = normalize([-0.5, 0.65, 0.65]);
const HALFWAY = normalize([LIGHT[0], LIGHT[1], LIGHT[2] + 1]);
const BLACK: Color = [0, 0, 0, 1];
const WHITE: Color = [1, 1, 1, 1];

/** A constant material has only its emission to show. */
export const faceOf = ({ shading, channels }: Material) =>
  shading === 'constant' ? channels.emission : channels.diffuse;

/** The material on a lit ball, as RGBA rows. What is transparent shows a checker. `texture` is that of its face. */
export function shadeBall(material: Material, size: number, texture?: Pixels): Uint8ClampedArray<ArrayBuffer> {
  const { shading, channels, shininess } = material;
  const face = faceOf(material);
  const isLit = shading !== 'constant';
  const color = face?.color ?? (face?.texture ? [0.6, 0.6, 0.6, 1] : BLACK);
  const glow = (isLit && channels.emission?.color) || BLACK;
  const gloss = (isLit && shading !== 'lambert' && channels.specular?.color) || BLACK;
  const opacity = channels.transparent?.texture
    ? 1
    : opacityOf(opacityRule(material.transparency), channels.transparent?.color ?? WHITE);
  const pixels = new Uint8ClampedArray(4 * size * size);
  const radius = size / 2;
  for (let row = 0, at = 0; row < size; row++) {
    for (let column = 0; column < size; column++, at += 4) {
      const [x, y] = [(column + 0.5) / radius - 1, 1 - (row + 0.5) / radius];
      const reach = Math.hypot(x, y);
      if (reach >= 1) continue;
      const normal: Vector = [x, y, Math.sqrt(1 - reach * reach)];
      const light = isLit ? 0.3 + 0.75 * Math.max(0, dot(normal, LIGHT)) : 1;
      const highlight = 0.7 * Math.max(0, dot(normal, HALFWAY)) ** Math.max(shininess, 8);
      // A faint rim keeps a black ball apart from the dark panel.
      const rim = 0.16 * (1 - normal[2]) ** 3;
      const texel = texture && texelAt(texture, normal);
      const cover = opacity * (texel && material.transparency ? texel[3] : 1);
      const checker = (Math.floor(3 * x) + Math.floor(3 * y)) & 1 ? 0.2 : 0.42;
      for (let part = 0; part < 3; part++) {
        const surface = (texel ?? color)[part] * light + glow[part];
        pixels[at + part] = 255 * (surface * cover + checker * (1 - cover) + gloss[part] * highlight + rim);
      }
      pixels[at + 3] = 255 * (1 - reach) * radius;
    }
  }
  return pixels;
}

/** The whole picture lies once over the half of the ball that shows. */
function texelAt({ width, height, data }: Pixels, [x, y, z]: Vector): Color {
  const column = Math.min(width - 1, Math.floor((0.5 + Math.atan2(x, z) / Math.PI) * width));
  const row = Math.min(height - 1, Math.floor((Math.acos(y) / Math.PI) * height));
  const at = 4 * (row * width + column);
  return [data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, data[at + 3] / 255];
}
