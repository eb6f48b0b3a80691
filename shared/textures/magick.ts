import {
  ColorSpace,
  ImageMagick,
  initializeImageMagick,
  MagickError,
  MagickGeometry,
  MagickReadSettings,
  type IMagickImage,
} from '@imagemagick/magick-wasm';
import type { Disk } from '../edits/edit';
import { InputError } from '../errors';
import { readImageHeader, type ImageFormat } from '../formats/image-header';
import type { Pixels } from '../formats/write/subject';
import { fittedSize, type Wish } from './wish';

export interface Redrawn {
  bytes: Uint8Array;
  format: ImageFormat;
  width: number;
  height: number;
}

type Wasm = Pick<Disk, 'magick'>;

let ready: Promise<void> | undefined;

const started = (disk: Wasm) => (ready ??= disk.magick().then((wasm) => initializeImageMagick(wasm)));

async function withImage<Result>(
  disk: Wasm,
  bytes: Uint8Array,
  from: ImageFormat,
  work: (image: IMagickImage) => Result,
): Promise<Result> {
  await started(disk);
  // The first frame is a PSD's composite, and a TIFF's or a DDS's full-size image.
  const settings = new MagickReadSettings({ format: from, frameIndex: 0, frameCount: 1 });
  try {
    return ImageMagick.read(bytes, settings, (image) => {
      image.autoOrient();
      return work(image);
    }) as Result;
  } catch (error) {
    throw error instanceof MagickError ? new InputError(`its ${from} data is damaged`) : error;
  }
}

/** Undefined for an image that is as near to the wish as it can be. One with transparency never becomes a JPEG. */
export const redraw = (disk: Wasm, bytes: Uint8Array, from: ImageFormat, wish: Wish): Promise<Redrawn | undefined> =>
  withImage(disk, bytes, from, (image) => {
    const [width, height] = fittedSize(image, wish);
    const wanted = wish.formats.includes(from) ? from : wish.formats[0];
    const format = wanted === 'JPEG' && !image.isOpaque ? 'PNG' : wanted;
    const isResized = width !== image.width || height !== image.height;
    if (format === from && !isResized) return undefined;
    image.colorSpace = ColorSpace.sRGB;
    if (isResized) resize(image, [width, height]);
    if (format === 'JPEG' || format === 'WEBP') image.quality = wish.quality;
    // Without dates in them, the same steps give the same bytes.
    image.strip();
    return image.write(format, (written) => ({ bytes: written.slice(), format, width, height }));
  });

const resize = (image: IMagickImage, [width, height]: number[]) =>
  image.resize(Object.assign(new MagickGeometry(width, height), { ignoreAspectRatio: true }));

/** At its own size, or stretched to another. */
export const decode = (disk: Wasm, bytes: Uint8Array, size?: number[]): Promise<Pixels> =>
  withImage(disk, bytes, readImageHeader(bytes).format, (image) => {
    image.colorSpace = ColorSpace.sRGB;
    if (size) resize(image, size);
    const { width, height } = image;
    const rgba = image.getPixels((pixels) => pixels.toByteArray(0, 0, width, height, 'RGBA'));
    return { width, height, rgba: new Uint8Array(rgba ?? []) };
  });

export async function encodePng(disk: Wasm, { width, height, rgba }: Pixels): Promise<Uint8Array> {
  await started(disk);
  return ImageMagick.read(rgba, new MagickReadSettings({ format: 'RGBA', width, height, depth: 8 }), (image) => {
    image.strip();
    return image.write('PNG', (bytes) => bytes.slice());
  });
}
