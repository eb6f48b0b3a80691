import { CHANNELS } from '../collada/effect';
import { isTransform } from '../collada/stack';

const COLOURS = new Set(Object.values(CHANNELS).flat());

const WORDS: Record<string, string> = {
  instance_material: 'materials',
  bind_material: 'materials',
  mesh: 'mesh',
  skin: 'skin',
  morph: 'morph',
  init_from: 'texture',
  newparam: 'texture',
  extra: 'extra data',
  optics: 'lens',
  sampler: 'keys',
  source: 'keys',
  channel: 'target',
};

export const firstStep = (property: string): string => /^@?\w*/.exec(property)?.[0] ?? '';

export const isPlacement = (property: string): boolean => isTransform(firstStep(property));

function inWords(property: string): string {
  const steps = property.replace(/\[[^\]]*\]|\(\d+\)|(?<=.)@.*/g, '').split('/');
  if (isPlacement(property)) return 'transform';
  const known = steps.find((step) => COLOURS.has(step) || Object.hasOwn(WORDS, step));
  return known ? (WORDS[known] ?? known) : (steps.at(-1) ?? '').replace(/^@|^instance_/, '').replaceAll('_', ' ');
}

/** Properties as an artist would name them, each once. */
export const changesInWords = (properties: readonly string[]): string[] => [...new Set(properties.map(inWords))];
