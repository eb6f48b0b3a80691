import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { viewOf } from '../xml/bytes';

export type ImageFormat = 'PNG' | 'JPEG' | 'GIF' | 'WEBP' | 'BMP' | 'DDS' | 'PSD' | 'TIFF' | 'TGA';

export interface ImageHeader {
  format: ImageFormat;
  width: number;
  height: number;
}

type Size = [width: number, height: number];

const LITTLE = true;

/** Each format's first bytes, and where it keeps its size. */
const FORMATS: [ImageFormat, RegExp, (data: DataView) => Size][] = [
  ['PNG', /^\x89PNG/, (data) => [data.getUint32(16), data.getUint32(20)]],
  ['JPEG', /^\xff\xd8\xff/, jpegSize],
  ['GIF', /^GIF8/, (data) => [data.getUint16(6, LITTLE), data.getUint16(8, LITTLE)]],
  ['WEBP', /^RIFF.{4}WEBP/s, webpSize],
  ['BMP', /^BM/, bmpSize],
  ['DDS', /^DDS /, (data) => [data.getUint32(16, LITTLE), data.getUint32(12, LITTLE)]],
  ['PSD', /^8BPS/, (data) => [data.getUint32(18), data.getUint32(14)]],
  ['TIFF', /^(II\*\0|MM\0\*)/, tiffSize],
];

/** Tells an image by its content, and refuses one that is too large before a pixel is decoded. */
export function readImageHeader(bytes: Uint8Array): ImageHeader {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const known = FORMATS.find(([, signature]) => signature.test(start));
  if (!known && !looksLikeTga(bytes))
    throw new InputError('it is not a PNG, JPEG, TGA, DDS, BMP, TIFF, PSD, GIF or WebP image');
  const format = known?.[0] ?? 'TGA';
  const [width, height] = measure(bytes, known?.[2] ?? tgaSize);
  if (!width || !height) throw new InputError(`its ${format} header is damaged`);
  if (Math.max(width, height) > LIMITS.imageSide) {
    throw new InputError(`it is ${width} by ${height} pixels, and the limit is ${LIMITS.imageSide} a side`);
  }
  return { format, width, height };
}

function measure(bytes: Uint8Array, size: (data: DataView) => Size): Size {
  try {
    return size(viewOf(bytes));
  } catch (error) {
    if (error instanceof RangeError) return [0, 0];
    throw error;
  }
}

/** TGA has no signature, so its map flag, image type and depth must all make sense. */
const looksLikeTga = (bytes: Uint8Array): boolean =>
  bytes[1] <= 1 && [1, 2, 3, 9, 10, 11].includes(bytes[2]) && [1, 8, 15, 16, 24, 32].includes(bytes[16]);

const tgaSize = (data: DataView): Size => [data.getUint16(12, LITTLE), data.getUint16(14, LITTLE)];

function jpegSize(data: DataView): Size {
  for (let at = 2; ;) {
    const marker = data.getUint8(at + 1);
    if (data.getUint8(at) !== 0xff || marker === 0xff) at++;
    else if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker))
      return [data.getUint16(at + 7), data.getUint16(at + 5)];
    else at += 2 + data.getUint16(at + 2);
  }
}

function webpSize(data: DataView): Size {
  const variant = String.fromCharCode(data.getUint8(15));
  if (variant === 'X') return [(data.getUint32(24, LITTLE) & 0xffffff) + 1, (data.getUint32(26, LITTLE) >>> 8) + 1];
  if (variant !== 'L') return [data.getUint16(26, LITTLE) & 0x3fff, data.getUint16(28, LITTLE) & 0x3fff];
  const bits = data.getUint32(21, LITTLE);
  return [(bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1];
}

function bmpSize(data: DataView): Size {
  const isOs2 = data.getUint32(14, LITTLE) === 12;
  if (isOs2) return [data.getUint16(18, LITTLE), data.getUint16(20, LITTLE)];
  return [data.getUint32(18, LITTLE), Math.abs(data.getInt32(22, LITTLE))];
}

function tiffSize(data: DataView): Size {
  const [WIDTH, HEIGHT, SHORT] = [256, 257, 3];
  const little = data.getUint8(0) === 0x49;
  const directory = data.getUint32(4, little);
  const size: Size = [0, 0];
  for (let entry = 0; entry < data.getUint16(directory, little); entry++) {
    const at = directory + 2 + 12 * entry;
    const tag = data.getUint16(at, little);
    if (tag !== WIDTH && tag !== HEIGHT) continue;
    size[tag - WIDTH] =
      data.getUint16(at + 2, little) === SHORT ? data.getUint16(at + 8, little) : data.getUint32(at + 8, little);
  }
  return size;
}
