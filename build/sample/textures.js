import { PNG } from 'pngjs';

const rgb = (hex) => [16, 8, 0].map((shift) => (hex >> shift) & 255);
const mix = (a, b, t) => a.map((value, i) => value + (b[i] - value) * t);
const fraction = (value) => value - Math.floor(value);
const random = (x, y) => fraction(Math.sin(127.1 * x + 311.7 * y) * 43758.5453);

function noise(x, y) {
  const [i, j] = [x, y].map(Math.floor);
  const [s, t] = [x, y].map(fraction).map((f) => f * f * (3 - 2 * f));
  const row = (k) => random(i, k) * (1 - s) + random(i + 1, k) * s;
  return row(j) * (1 - t) + row(j + 1) * t;
}

/** `colorAt` takes u and v from the bottom left. Several `samples` a side smooth its edges. */
function paint(width, height, samples, colorAt) {
  const png = new PNG({ width, height });
  for (let pixel = 0; pixel < width * height; pixel++) {
    let color = [0, 0, 0];
    for (let i = 0; i < samples * samples; i++) {
      const u = ((pixel % width) + ((i % samples) + 0.5) / samples) / width;
      const v = 1 - (Math.floor(pixel / width) + (Math.floor(i / samples) + 0.5) / samples) / height;
      color = mix(color, colorAt(u, v), 1 / (i + 1));
    }
    png.data.set([...color.map(Math.round), 255], 4 * pixel);
  }
  return PNG.sync.write(png, { colorType: 2, filterType: 0, deflateStrategy: 0 });
}

export const oak = () =>
  paint(512, 512, 1, (u, v) => {
    const plank = Math.floor(v * 7);
    const rings = fraction(v * 34 + 4.5 * noise(u * 2.2 + plank * 9, v * 9)) ** 3;
    const seam = fraction(v * 7) < 0.016 ? 0.5 : 0;
    const tone = 0.3 * random(plank, 1) + 0.28 * rings + 0.25 * noise(u * 12, v * 260) + seam;
    // Few tones keep the file small.
    return mix(rgb(0xe0b078), rgb(0x8f5a2c), Math.round(tone * 16) / 16);
  });

export const tiles = () =>
  paint(256, 256, 3, (u, v) => {
    const [x, y] = [u, v].map((value) => Math.abs(value - 0.5));
    const fromCorner = Math.hypot(0.5 - x, 0.5 - y);
    if (Math.max(x, y) > 0.493) return rgb(0xa9a294);
    if (x + y < 0.09) return rgb(0xb9674a);
    if (fromCorner > 0.5) return rgb(0x7d8583);
    return rgb(fromCorner < 0.13 || Math.abs(fromCorner - 0.41) < 0.012 ? 0xa6aba2 : 0xe2dccd);
  });

export const print = () =>
  paint(384, 192, 3, (u, v) => {
    if (Math.abs(u - 0.5) > 0.46 || Math.abs(v - 0.5) > 0.42) return rgb(0xf6f1e6);
    const hill = [0x27493f, 0x5b8068, 0xc9784f].find(
      (_, i) => v < 0.24 + 0.13 * i + 0.07 * Math.sin(u * (7 + 2 * i) + 2.4 * i),
    );
    return rgb(hill ?? (Math.hypot(2 * (u - 0.66), v - 0.6) < 0.19 ? 0xe9a23b : 0xf2d9b4));
  });

export const porcelain = () =>
  paint(128, 128, 3, (u, v) => {
    const band = Math.abs(Math.abs(v - 0.5) - 0.2) < 0.025;
    const diamond = Math.abs(fraction(u * 2) - 0.5) / 0.36 + Math.abs(v - 0.5) / 0.12 < 1;
    return rgb(band || diamond ? 0xb8482f : 0xf8f5ee);
  });
