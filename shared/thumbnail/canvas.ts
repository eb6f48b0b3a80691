import type { Pixels } from '../formats/write/subject';
import { clamp } from '../scene/appearance';
import { add, normalize, type Vector } from '../scene/matrix';
import { opacityOf } from '../scene/opacity';
import type { Color, MeshPart } from '../scene/types';
import { sample, type Layer, type Paint } from './paint';

// A key light over the left shoulder and a weak fill from the right, as the camera sees them.
const KEY = normalize([-0.45, 0.7, 0.6]);
const FILL = normalize([0.8, 0.05, 0.5]);
const HIGHLIGHT = normalize(add(KEY, [0, 0, 1]));
const DARKEST = 0.08;
const FAINTEST = 0.02;
const SOLID = 0.9;

/** A part as the camera sees it. */
export interface Projected extends Pick<MeshPart, 'mode' | 'indices' | 'normals'> {
  /** For each vertex: pixels across, pixels down, and one over the distance. */
  points: Float32Array;
  paint: Paint;
}

const along = (axis: Vector, x: number, y: number, z: number) => Math.max(0, axis[0] * x + axis[1] * y + axis[2] * z);

/** A square to draw on, with a depth for each pixel. Draw what is solid first, and then the rest from the back. */
export class Canvas {
  /** Multiplied by their alpha. */
  private readonly colors: Float32Array;
  private readonly nearness: Float32Array;
  private readonly texel: Color = [1, 1, 1, 1];
  /** Of the triangle that is being drawn. */
  private face?: Pixels;
  private mask?: Pixels;

  constructor(private readonly side: number) {
    this.colors = new Float32Array(4 * side * side);
    this.nearness = new Float32Array(side * side);
  }

  draw(part: Projected): void {
    const { mode, indices } = part;
    const corners = { triangles: 3, lines: 2, points: 1 }[mode];
    for (let at = 0; at < indices.length; at += corners) {
      if (corners === 3) this.triangle(part, indices[at], indices[at + 1], indices[at + 2]);
      else this.line(part, indices[at], indices[at + corners - 1]);
    }
  }

  pixels(): Pixels {
    const { colors, side } = this;
    const rgba = new Uint8Array(colors.length);
    for (let at = 0; at < colors.length; at += 4) {
      const alpha = colors[at + 3];
      for (let part = at; alpha && part < at + 3; part++) rgba[part] = (255 * colors[part]) / alpha + 0.5;
      rgba[at + 3] = 255 * alpha + 0.5;
    }
    return { width: side, height: side, rgba };
  }

  private triangle(part: Projected, a: number, b: number, c: number): void {
    const { points, paint } = part;
    const { side, nearness } = this;
    const ax = points[3 * a], ay = points[3 * a + 1], az = points[3 * a + 2]; // prettier-ignore
    const bx = points[3 * b], by = points[3 * b + 1], bz = points[3 * b + 2]; // prettier-ignore
    const cx = points[3 * c], cy = points[3 * c + 1], cz = points[3 * c + 2]; // prettier-ignore
    const left = Math.max(0, Math.ceil(Math.min(ax, bx, cx)));
    const right = Math.min(side - 1, Math.floor(Math.max(ax, bx, cx)));
    const top = Math.max(0, Math.ceil(Math.min(ay, by, cy)));
    const bottom = Math.min(side - 1, Math.floor(Math.max(ay, by, cy)));
    const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
    if (!(left <= right && top <= bottom && area)) return;
    this.face = paint.face && levelFor(paint.face, a, b, c, area);
    this.mask = paint.mask && levelFor(paint.mask, a, b, c, area);
    // Where a model has a face twice, once for each side, the side that is turned to the camera wins.
    const bias = area < 0 ? 1.00002 : 1;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const u = ((bx - x) * (cy - y) - (cx - x) * (by - y)) / area;
        const v = ((cx - x) * (ay - y) - (ax - x) * (cy - y)) / area;
        const w = 1 - u - v;
        if (u < 0 || v < 0 || w < -1e-9) continue;
        const near = u * az + v * bz + w * cz;
        if (near * bias <= nearness[y * side + x]) continue;
        this.shade(part, y * side + x, near * bias, a, b, c, (u * az) / near, (v * bz) / near);
      }
    }
  }

  private line(part: Projected, a: number, b: number): void {
    const { points } = part;
    const { side } = this;
    const between = (axis: number, share: number) => points[3 * a + axis] * share + points[3 * b + axis] * (1 - share);
    const steps = Math.min(
      2 * side,
      Math.ceil(Math.hypot(between(0, 0) - between(0, 1), between(1, 0) - between(1, 1))),
    );
    this.face = this.mask = undefined;
    for (let step = 0; step <= steps; step++) {
      const share = step / (steps || 1);
      const near = 1.001 * between(2, share);
      for (let corner = 0; corner < 4; corner++) {
        const x = Math.floor(between(0, share)) + (corner & 1);
        const y = Math.floor(between(1, share)) + (corner >> 1);
        if (x >= 0 && x < side && near > this.nearness[y * side + x])
          this.shade(part, y * side + x, near, a, b, b, share, 0);
      }
    }
  }

  /** `u` and `v` are the shares of the vertices `a` and `b`. */
  private shade(
    { normals, paint }: Projected,
    pixel: number,
    near: number,
    a: number,
    b: number,
    c: number,
    u: number,
    v: number,
  ) {
    const { texel, colors, face, mask } = this;
    const mixed = (values: Float32Array, size: number, at: number) =>
      u * values[size * a + at] + v * values[size * b + at] + (1 - u - v) * values[size * c + at];
    let { opacity } = paint;
    if (mask && paint.mask) {
      sample(mask, paint.mask.wrap, mixed(paint.mask.uvs, 2, 0), mixed(paint.mask.uvs, 2, 1), texel);
      opacity = clamp(opacityOf(paint.rule, texel));
    }
    if (opacity < FAINTEST) return;
    if (face && paint.face)
      sample(face, paint.face.wrap, mixed(paint.face.uvs, 2, 0), mixed(paint.face.uvs, 2, 1), texel);
    let light = 1;
    let shine = 0;
    if (normals && paint.isLit) {
      const nx = mixed(normals, 3, 0), ny = mixed(normals, 3, 1), nz = mixed(normals, 3, 2); // prettier-ignore
      const isBack = nz < -0.2 * (Math.abs(nx) + Math.abs(ny));
      const factor = (isBack ? -1 : 1) / Math.sqrt(nx * nx + ny * ny + nz * nz);
      const x = nx * factor, y = ny * factor, z = nz * factor; // prettier-ignore
      light = Math.sqrt(0.17 + 0.07 * y + 0.84 * along(KEY, x, y, z) + 0.2 * along(FILL, x, y, z)) || 1;
      shine = paint.gloss * along(HIGHLIGHT, x, y, z) ** 40 || 0;
    }
    for (let part = 0, at = 4 * pixel; part < 3; part++, at++) {
      const own = paint.color[part] * (face ? texel[part] : 1) * (paint.colors ? mixed(paint.colors, 4, part) : 1);
      // Neither black nor a glow may hide the shape.
      const glow = paint.glow[part] * (face ? texel[part] : 1);
      const lit = (DARKEST + (1 - DARKEST) * Math.min(1, own + glow)) * (light + 0.5 * glow * (1 - light));
      colors[at] += opacity * (clamp(lit + shine) - colors[at]);
    }
    colors[4 * pixel + 3] += opacity * (1 - colors[4 * pixel + 3]);
    if (opacity > SOLID) this.nearness[pixel] = near;
  }
}

/** The level that has about one texel for each pixel of the triangle. */
function levelFor({ levels, uvs }: Layer, a: number, b: number, c: number, area: number): Pixels {
  const spread =
    (uvs[2 * b] - uvs[2 * a]) * (uvs[2 * c + 1] - uvs[2 * a + 1]) -
    (uvs[2 * c] - uvs[2 * a]) * (uvs[2 * b + 1] - uvs[2 * a + 1]);
  const level = Math.log2(Math.abs((spread * levels[0].width * levels[0].height) / area)) / 2;
  return levels[Math.round(clamp(level, 0, levels.length - 1))];
}
