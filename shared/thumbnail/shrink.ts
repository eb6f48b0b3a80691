import type { Pixels } from '../formats/write/subject';

/** No longer than `side`, in its own proportions. Each pixel is the mean of those it covers, by their opacity. */
export function shrunk(from: Pixels, side: number): Pixels {
  const factor = side / Math.max(from.width, from.height);
  if (factor >= 1) return from;
  const [width, height] = [from.width, from.height].map((each) => Math.max(1, Math.round(each * factor)));
  const [source, rgba] = [from.rgba, new Uint8Array(4 * width * height)];
  const edge = (at: number, old: number, size: number) => Math.floor((at * old) / size);
  for (let y = 0, to = 0; y < height; y++) {
    const [top, bottom] = [edge(y, from.height, height), edge(y + 1, from.height, height)];
    for (let x = 0; x < width; x++, to += 4) {
      const left = edge(x, from.width, width);
      const right = edge(x + 1, from.width, width);
      let red = 0, green = 0, blue = 0, alpha = 0, weights = 0; // prettier-ignore
      for (let row = top; row < bottom; row++) {
        for (let at = 4 * (row * from.width + left), end = at + 4 * (right - left); at < end; at += 4) {
          // A material may ignore the alpha, so a clear area keeps its colour.
          const weight = source[at + 3] + 0.01;
          red += weight * source[at];
          green += weight * source[at + 1];
          blue += weight * source[at + 2];
          alpha += source[at + 3];
          weights += weight;
        }
      }
      rgba[to] = red / weights + 0.5;
      rgba[to + 1] = green / weights + 0.5;
      rgba[to + 2] = blue / weights + 0.5;
      rgba[to + 3] = alpha / ((right - left) * (bottom - top)) + 0.5;
    }
  }
  return { width, height, rgba };
}
