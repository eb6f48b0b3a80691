import { ImageMagick, initializeImageMagick } from '@imagemagick/magick-wasm';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PNG } from 'pngjs';

export const FORMATS = ['PNG', 'JPEG', 'TGA', 'DDS', 'BMP', 'TIFF', 'PSD', 'GIF', 'WEBP'];

let ready;

/** A PNG of four quarters: top left, top right, bottom left, bottom right. */
export function quarters(colors, width = 64, height = 32) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    const [red, green, blue, alpha = 255] =
      colors[Number(at % width >= width / 2) + 2 * Number(at / width >= height / 2)];
    png.data.set([red, green, blue, alpha], 4 * at);
  }
  return PNG.sync.write(png);
}

export async function convert(png, format) {
  const wasm = createRequire(import.meta.url).resolve('@imagemagick/magick-wasm/magick.wasm');
  await (ready ??= initializeImageMagick(readFileSync(wasm)));
  return ImageMagick.read(png, (image) => image.write(format, (bytes) => Buffer.from(bytes)));
}

/** An uncompressed 24-bit TGA of a PNG, with its rows in either order. */
export function toTga(png, isTopDown) {
  const { width, height, data } = PNG.sync.read(png);
  const tga = Buffer.alloc(18 + 3 * width * height);
  tga.set([2], 2);
  tga.set([width & 255, width >> 8, height & 255, height >> 8, 24, isTopDown ? 32 : 0], 12);
  for (let at = 0; at < width * height; at++) {
    const row = Math.floor(at / width);
    const from = 4 * ((isTopDown ? row : height - 1 - row) * width + (at % width));
    tga.set([data[from + 2], data[from + 1], data[from]], 18 + 3 * at);
  }
  return tga;
}
