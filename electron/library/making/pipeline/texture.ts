import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { devDependencies } from '../../../../package.json';
import { refuse } from '../../../../shared/errors';
import { readImageHeader } from '../../../../shared/formats/image-header';
import { surveyPixels } from '../../../../shared/formats/survey';
import type { Pixels } from '../../../../shared/formats/write/subject';
import { THUMBNAIL_SIDE } from '../../../../shared/library/making';
import { isCubeMap } from '../../../../shared/textures/convert';
import { decode } from '../../../../shared/textures/magick';
import { fittedSize } from '../../../../shared/textures/wish';
import { shrunk } from '../../../../shared/thumbnail/shrink';
import { built } from '../../../app/paths';
import type { Ktx2Options } from '../steps';
import { write, writeThumbnail } from './files';
import { outputFile, type Job, type Result } from './job';

/** What the encoder's 32 bits of memory hold. */
const MOST_TEXELS = 12 << 20;
const BLOCK = 4;
const SAMPLES = 8192;

const disk = { magick: () => readFile(built('main/magick.wasm')) };

export async function processTexture(job: Job, bytes: Uint8Array, result: Result): Promise<void> {
  const image = readImageHeader(bytes);
  const pixels = await decode(disk, bytes);
  result.facts.image = { ...image, width: pixels.width, height: pixels.height };
  await writeThumbnail(job, shrunk(pixels, THUMBNAIL_SIDE));
  const options = job.steps?.[0]?.options as Ktx2Options | undefined;
  if (!options) return;
  if (image.format === 'DDS' && isCubeMap(bytes)) {
    refuse('It is a cube map or a volume, which ktx2 does not encode. Give it the type file, and it goes in as it is.');
  }
  const size = sizeFor(pixels, options, result.notes);
  const fitted = size[0] === pixels.width && size[1] === pixels.height ? pixels : await decode(disk, bytes, size);
  const [{ built: path }] = job.inputs;
  await write(outputFile(job, path), [await encoded(fitted, options)]);
  result.files = [path];
  result.versions['ktx2-encoder'] = devDependencies['ktx2-encoder'].replace(/^\D/, '');
}

/** In whole blocks, as graphics cards and glTF want of a compressed texture. */
function sizeFor(pixels: Pixels, { size, 'power-of-two': powerOfTwo }: Ktx2Options, notes: string[]): number[] {
  let sides = fittedSize(pixels, { size, powerOfTwo });
  const inBlocks = () => sides.map((side) => BLOCK * Math.max(1, Math.round(side / BLOCK)));
  const isTooLarge = () => inBlocks().reduce((a, b) => a * b) > MOST_TEXELS;
  if (!isTooLarge()) return inBlocks();
  while (isTooLarge()) sides = sides.map((side) => side / 2);
  notes.push(`The encoder takes 12 megapixels at most, so the in-game texture is ${inBlocks().join(' by ')}.`);
  return inBlocks();
}

function isNormalMap({ rgba }: Pixels): boolean {
  const step = 2 * Math.floor(rgba.length / 4 / SAMPLES) + 1;
  const length = 4 * Math.floor(rgba.length / 4 / step);
  const sample = Array.from({ length }, (_, at) => rgba[(at & ~3) * step + (at & 3)]);
  // A sky or a lilac wall has the mean of a normal map too, but its colours are not of unit length.
  let units = 0;
  for (let at = 0; at < length; at += 4) {
    if (Math.abs(Math.hypot(...sample.slice(at, at + 3).map((part) => part / 127.5 - 1)) - 1) < 0.15) units++;
  }
  return surveyPixels(sample).normalX === 'red' && units > 0.2 * length;
}

async function encoded(pixels: Pixels, { encoding, content, quality, mipmaps }: Ktx2Options): Promise<Uint8Array> {
  const holds = content === 'auto' ? (isNormalMap(pixels) ? 'normals' : 'color') : content;
  const url = pathToFileURL(built('main/ktx2/node/index.js')).href;
  const { encodeToKTX2 } = (await import(/* @vite-ignore */ url)) as typeof import('ktx2-encoder');
  const isUASTC = encoding === 'auto' ? holds !== 'color' : encoding === 'uastc';
  return encodeToKTX2(pixels.rgba, {
    imageDecoder: async (data) => ({ ...pixels, data }),
    isUASTC,
    needSupercompression: isUASTC,
    qualityLevel: quality,
    compressionLevel: 1,
    generateMipmap: mipmaps,
    isNormalMap: holds === 'normals',
    isPerceptual: holds === 'color',
    isSetKTX2SRGBTransferFunc: holds === 'color',
  });
}
