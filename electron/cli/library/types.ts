import { resolve } from 'node:path';
import { parseSteps } from '../../../shared/conditioners/pipeline';
import type { PipelineStep } from '../../../shared/edits/condition';
import { assetTypes, typeNamed, type AssetType, type Kind } from '../../library/making/asset-types';
import { defineType, removeType, retype as retypeAssets, setPipeline } from '../../library/making/define';
import { stepOptions } from '../../library/making/steps';
import { assetsNamed } from '../../library/store/catalog';
import { openPipeline } from '../../pipeline/pipeline-file';
import { answer, say, type Common } from '../command';
import { atDesk, inLibrary } from './here';

const REMAKE = '"daedal library reprocess" remakes the in-game versions, and so does the next build.';

export const types = (options: Common): Promise<void> =>
  inLibrary(async ({ db }) => (await assetTypes(db)).forEach((each) => show(options, each)));

export const type = (
  name: string,
  options: Common & { kind?: Kind; match?: string[]; remove?: boolean },
): Promise<void> =>
  inLibrary(async (library) => {
    const { kind, match: patterns, remove } = options;
    if (remove)
      return removeType(library, name).then(() =>
        answer(options, { json: { removed: name }, text: `Removed the type ${name}.` }),
      );
    show(
      options,
      typeNamed(
        await (kind || patterns ? defineType(library, name, { kind, patterns }) : assetTypes(library.db)),
        name,
      ),
    );
    if (patterns) say('That holds for new assets. "daedal library retype auto ." applies it to the others.');
  });

interface PipelineOptions extends Common {
  platform: string;
  steps?: string;
  pipeline?: string;
  reset?: boolean;
}

export const pipeline = (name: string, options: PipelineOptions): Promise<void> =>
  inLibrary(async (library) => {
    const steps = await stepsIn(options);
    if (!steps && !options.reset) return show(options, typeNamed(await assetTypes(library.db), name));
    show(options, typeNamed(await setPipeline(library, name, options.platform, steps), name));
    say(REMAKE);
  });

async function stepsIn({ steps, pipeline }: PipelineOptions): Promise<PipelineStep[] | undefined> {
  if (pipeline !== undefined) return openPipeline(resolve(pipeline), stepOptions);
  if (steps === undefined) return undefined;
  return ['', 'none'].includes(steps) ? [] : parseSteps(steps, stepOptions);
}

export const retype = (name: string, paths: string[], options: Common): Promise<void> =>
  atDesk(paths, async ({ library }, named) => {
    const ids = (await assetsNamed(library.db, named)).map(({ id }) => id);
    const changed = await retypeAssets(library, ids, name);
    for (const { path, type } of changed) answer(options, { json: { path, type }, text: `${path}: ${type}` });
    say(changed.length ? REMAKE : 'No type had to change.');
  });

function show(options: Common, type: AssetType): void {
  const { name, kind, patterns, pipelines } = type;
  const lines = Object.entries(pipelines).map(
    ([platform, steps]) => `${platform}: ${steps.map(spellStep).join(',') || 'none'}`,
  );
  answer(options, { json: type, text: [`${name} (${kind}) ${patterns.join(' ')}`.trim(), ...lines].join('\n  ') });
}

/** As --steps takes it. */
const spellStep = ({ step, options = {} }: PipelineStep) =>
  [step, ...Object.entries(options).map(([name, value]) => `${name}=${[value].flat().join('+')}`)].join(':');
