import { fileName } from '../collada/uri';
import { UserError } from '../errors';
import { Update } from '../update/apply';
import { Plan } from '../update/plan';
import { Records } from '../update/records';
import { decisionFields } from '../update/types';
import { editType, text, type EditContext } from './edit';

export function sourceAt({ sources }: EditContext, path: string) {
  const source = sources.get(path);
  if (!source) throw new UserError(`${fileName(path)} has not been opened.`);
  return source;
}

/** Takes from a new export all that its tool owns. See `previewUpdate` for the doubts that must be answered. */
export const update = editType({
  fields: { from: text, ...decisionFields },
  ownership: 'managed',
  label: (_, { from }) => `Update from ${fileName(from)}`,
  *steps(context, { from, ...decisions }) {
    const plan = new Plan(context.assets, sourceAt(context, from), decisions);
    try {
      const { source, answers } = plan;
      if (!source || answers.open.length) throw new UserError(answers.open[0].text);
      yield* new Update(plan, source, new Records(plan, source, context.signature)).steps();
    } finally {
      plan.close();
    }
  },
});
