import * as v from 'valibot';
import { optionsOf, stepFields, type PipelineStep } from '../edits/condition';
import { InputError, messageOf } from '../errors';

const VERSION = 1;

export const stepsSchema = v.array(v.object(stepFields));

const stored = v.object({
  version: v.optional(v.number(), VERSION),
  steps: v.array(v.union([v.string(), v.object(stepFields)])),
});

/** A step without options may be just its name. */
export function readPipeline(text: string, check = optionsOf): PipelineStep[] {
  try {
    const json = JSON.parse(text.replace(/^\ufeff/, ''));
    if (json?.version > VERSION) throw new Error(`It is of version ${json.version}, which needs a newer Daedal.`);
    const read = v.safeParse(stored, json);
    if (!read.success)
      throw new Error(
        `${v.getDotPath(read.issues[0]) ?? 'Its top'} is not as in {"version": 1, "steps": [{"step": "weld", "options": {}}]}.`,
      );
    const steps = read.output.steps.map((step) => (typeof step === 'string' ? { step } : step));
    for (const step of steps) check(step);
    return steps;
  } catch (error) {
    throw new InputError(`This is no pipeline. ${messageOf(error)}`);
  }
}

/** With every option spelt out, so that a later change of a default does not change the pipeline. */
export const spellPipeline = (steps: readonly PipelineStep[]): string =>
  `${JSON.stringify({ version: VERSION, steps: steps.map((each) => ({ step: each.step, options: optionsOf(each) })) }, null, 2)}\n`;

/** As in `bake:rate=60:deforming,reduce-keys`. */
export function parseSteps(text: string, check = optionsOf): PipelineStep[] {
  return text.split(',').map((written) => {
    const [step, ...settings] = written.trim().split(/:(?=[a-z][\w-]*(?:[=:]|$))/);
    const options = Object.fromEntries(
      settings.map((setting) => (setting.includes('=') ? setting.split(/=(.*)/s, 2) : [setting, true])),
    );
    check({ step, options });
    return { step, options };
  });
}
