import { choice, flag, number, valuesOf, type Option, type Values } from '../../../shared/conditioners/options';
import { optionsOf, type PipelineStep } from '../../../shared/edits/condition';
import { refuse } from '../../../shared/errors';
import { LIMITS } from '../../../shared/limits';
import { KTX2_DEFAULTS, type Kind } from './asset-types';

const KTX2 = {
  size: number('Longest side', KTX2_DEFAULTS.size, { min: 1, max: LIMITS.imageSide, unit: 'px', isWhole: true }),
  'power-of-two': flag('Power of two', KTX2_DEFAULTS['power-of-two']),
  encoding: choice('Encoding', ['auto', 'etc1s', 'uastc']),
  content: choice('Content', ['auto', 'color', 'normals', 'data']),
  quality: number('ETC1S quality', KTX2_DEFAULTS.quality, { min: 1, max: 255, isWhole: true }),
  mipmaps: flag('Mipmaps', KTX2_DEFAULTS.mipmaps),
};

export type Ktx2Options = Values<typeof KTX2>;

/** The steps that write another format. They end a library's pipeline, and are no conditioners. */
const ENDINGS = new Map<string, Record<string, Option>>([
  ['ktx2', KTX2],
  ['convert', { format: choice('Format', ['glb', 'dae']) }],
]);

export function stepOptions(each: PipelineStep) {
  const own = ENDINGS.get(each.step);
  return own ? valuesOf(each.step, own, each.options ?? {}) : optionsOf(each);
}

/** With every option spelt out, so that a later change of a default does not change the pipeline. */
export function checkedSteps(kind: Kind, steps: readonly PipelineStep[]): PipelineStep[] {
  const spelt = steps.map((each) => ({ step: each.step, options: stepOptions(each) }));
  const names = steps.map(({ step }) => step);
  if (kind === 'file' && names.length) refuse('A plain file goes into the game as it is, by no step.');
  if (kind === 'texture' && !['', 'ktx2'].includes(names.join())) refuse("A texture's pipeline is ktx2, or empty.");
  if (kind === 'mesh' && names.includes('ktx2'))
    refuse("ktx2 is a texture's step. A mesh's textures have their own type.");
  if (names.slice(0, -1).includes('convert')) refuse('convert must be the last step.');
  return spelt;
}
