import type { ImageFormat } from '../formats/image-header';

export const EXTENSIONS = { PNG: 'png', JPEG: 'jpg', TGA: 'tga', BMP: 'bmp', TIFF: 'tif', WEBP: 'webp', DDS: 'dds', GIF: 'gif', PSD: 'psd' } as const; // prettier-ignore

/** What textures should be like. */
export interface Wish {
  /** The longest side, in pixels. */
  size: number;
  powerOfTwo: boolean;
  /** Those that may stay. Any other becomes the first. */
  formats: readonly ImageFormat[];
  quality: number;
  /** Each must be a file, named by a relative path. */
  asFiles?: boolean;
}

export function fittedSize(
  { width, height }: { width: number; height: number },
  { size, powerOfTwo }: Pick<Wish, 'size' | 'powerOfTwo'>,
): number[] {
  const factor = Math.min(1, size / Math.max(width, height));
  const sides = [width, height].map((side) => Math.max(1, Math.round(side * factor)));
  const most = Math.floor(Math.log2(size));
  return powerOfTwo ? sides.map((side) => 2 ** Math.min(most, Math.round(Math.log2(side)))) : sides;
}
