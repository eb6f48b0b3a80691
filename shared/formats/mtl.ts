import { InputError } from '../errors';
import type { Source } from './format';
import { plainMaterial, type ColorChannel, type ModelMaterial, type ModelTexture } from './model';
import { quoted, Scanner } from './scanner';

const COLORS = new Map<string, ColorChannel>([
  ['ka', 'ambient'],
  ['kd', 'diffuse'],
  ['ks', 'specular'],
  ['ke', 'emission'],
]);
const MAPS = new Map<string, keyof ModelMaterial['textures']>([
  ...[...COLORS].map(([keyword, channel]) => [`map_${keyword}`, channel] as const),
  ['map_d', 'transparent'],
  ...['map_bump', 'bump', 'norm'].map((keyword) => [keyword, 'bump'] as const),
]);
/** Nearly every exporter writes these, and they change nothing that COLLADA could show. */
const IDLE = new Set(['illum', 'tf', 'sharpness']);

const NUMBER = String.raw`\s+[-+]?[\d.,]+(?:e[-+]?\d+)?(?=\s)`;
const OPTION = new RegExp(
  String.raw`^-(?:(s|o|t|mm|bm|boost|texres)((?:${NUMBER}){1,3})|(blendu|blendv|cc|clamp|imfchan|type|colorspace)\s+(\S+))\s+`,
  'i',
);

export const unquoted = (text: string): string => text.replace(/^"(.*)"$/, '$1');

/** The materials of the library at `path`. A flaw in it is only a warning, as the shapes stand without it. */
export function readMtl(bytes: Uint8Array, path: string, warn: Source['warn']): ModelMaterial[] {
  const scanner = new Scanner(bytes, (code, message, line) => warn(code, `${path}, line ${line}: ${message}`));
  const folder = path.slice(0, path.search(/[^\\/]*$/));
  const materials: ModelMaterial[] = [];
  for (; scanner.seek(); scanner.skipLine()) {
    const keyword = scanner.word().toLowerCase();
    const material = materials.at(-1);
    try {
      if (keyword === 'newmtl') materials.push(plainMaterial(scanner.rest()));
      else if (!material || !readStatement(scanner, keyword, material, folder)) {
        scanner.warn('material/ignored', `${quoted(keyword)} is left out.`);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      scanner.warn('material/unreadable', error.reason);
    }
  }
  return materials;
}

function readStatement(scanner: Scanner, keyword: string, material: ModelMaterial, folder: string): boolean {
  const color = COLORS.get(keyword);
  const map = MAPS.get(keyword);
  if (color) {
    const red = scanner.number();
    material.colors[color] = scanner.more() ? [red, scanner.number(), scanner.number()] : [red, red, red];
  } else if (map) {
    const texture = readMap(scanner.rest(), folder);
    if (texture) material.textures[map] = texture;
  } else if (keyword === 'd') {
    if (scanner.more()) scanner.take('-halo');
    material.opacity = scanner.number();
  } else if (keyword === 'tr') {
    // Exporters disagree on which way Tr runs. So d wins, and none means to make a material invisible.
    material.opacity ??= 1 - scanner.number() || 1;
  } else if (keyword === 'ns') material.shininess = scanner.number();
  else if (keyword === 'ni') material.refraction = scanner.number();
  else return IDLE.has(keyword);
  return true;
}

/** Options, and then a path that may hold spaces. */
export function readMap(statement: string, folder: string): ModelTexture | undefined {
  const options: Omit<ModelTexture, 'path'> = {};
  let rest = statement;
  for (let match; (match = OPTION.exec(rest)); rest = rest.slice(match[0].length)) {
    const name = (match[1] ?? match[3]).toLowerCase();
    const numbers = match[2]?.replaceAll(',', '.').trim().split(/\s+/).map(Number);
    if (name === 's') options.repeat = numbers;
    if (name === 'o') options.offset = numbers;
    if (name === 'clamp') options.clamped = match[4].toLowerCase() === 'on';
  }
  const path = unquoted(rest.replace(/\s+-bm\s+\S+$/, ''));
  return path ? { ...options, path: /^([a-z]:)?[\\/]/i.test(path) ? path : folder + path } : undefined;
}
