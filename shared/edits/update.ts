import { fileName } from '../collada/uri';
import { UserError } from '../errors';
import { Update } from '../update/apply';
import { Plan } from '../update/plan';
import { Records } from '../update/records';
import { unshare } from '../update/sharing';
import { decisionFields } from '../update/types';
import { editType, sourceAt, text } from './edit';

/** Takes from a new export all that its tool owns. See `previewUpdate` for the doubts that must be answered. */
export const update = editType({
  fields: { from: text, ...decisionFields },
  ownership: 'managed',
  namesPaths: true,
  label: (_, { from }) => `Update from ${fileName(from)}`,
  *steps(context, { from, ...decisions }) {
    for (let isDone = false; !isDone;) {
      const plan = new Plan(context.assets, sourceAt(context, from), decisions);
      try {
        const { source, answers } = plan;
        if (!source || answers.open.length) throw new UserError(answers.open[0].text);
        isDone = !(yield* unshare(plan, source));
        if (isDone) yield* new Update(plan, source, new Records(plan, source, context.signature)).steps();
      } finally {
        plan.close();
      }
    }
  },
});
