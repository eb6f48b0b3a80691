import type { Track } from '../../shared/animation/programme';
import { toDigits } from '../../shared/numbers';

export const FRAME_RATES = [30, 24, 25, 60, 50, 48, 120, 15, 12];

/** COLLADA has no frame rate. This is the usual one that most keys lie on. */
export function frameRateOf(tracks: readonly Track[]): number {
  const times = tracks.slice(0, 50).flatMap(({ channel }) => [...channel.curve.times.subarray(0, 50)]);
  const hits = (rate: number) => times.filter((time) => Math.abs(time * rate - Math.round(time * rate)) < 0.02).length;
  const most = Math.max(...FRAME_RATES.map(hits));
  return FRAME_RATES.find((rate) => hits(rate) >= 0.9 * most) ?? FRAME_RATES[0];
}

export interface Span {
  from: number;
  to: number;
}

/** Maps a span onto pixels, and back. */
export class Axis {
  constructor(
    readonly span: Span,
    private readonly first: number,
    private readonly last: number,
  ) {}

  /** Signed. */
  get perPixel(): number {
    return (this.span.to - this.span.from) / (this.last - this.first);
  }

  pixel(value: number): number {
    return this.first + (value - this.span.from) / this.perPixel;
  }

  value(pixel: number): number {
    return this.span.from + (pixel - this.first) * this.perPixel;
  }

  zoomed(pixel: number, factor: number): Span {
    const [fixed, { from, to }] = [this.value(pixel), this.span];
    const size = (to - from) * factor;
    return size < 1e-6 || size > 1e9
      ? this.span
      : { from: fixed + (from - fixed) * factor, to: fixed + (to - fixed) * factor };
  }

  panned(pixels: number): Span {
    return { from: this.span.from - pixels * this.perPixel, to: this.span.to - pixels * this.perPixel };
  }

  /** Round numbers at least `gap` pixels apart, counted in units of 1 / `rate`. */
  ticks(gap: number, rate = 1, least = 0): { value: number; label: string }[] {
    const wanted = Math.max(least, Math.abs(this.perPixel) * gap * rate);
    const power = 10 ** Math.floor(Math.log10(wanted));
    const step = power * ([1, 2, 5].find((factor) => power * factor >= wanted) ?? 10);
    const first = Math.ceil((this.span.from * rate) / step);
    const count = Math.floor((this.span.to * rate) / step) - first + 1;
    return Array.from({ length: Math.min(count || 0, 200) }, (_, at) => {
      const counted = toDigits((first + at) * step, 10);
      return { value: counted / rate, label: String(counted) };
    });
  }
}

export function padded({ from, to }: Span, part: number): Span {
  const room = to > from ? (to - from) * part : Math.max(Math.abs(from) * part, 1);
  return { from: from - room, to: to + room };
}
