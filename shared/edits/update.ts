import * as v from 'valibot';
import { fileName } from '../collada/uri';
import { UserError } from '../errors';
import { carried } from '../references/carry';
import { Update } from '../update/apply';
import { Plan } from '../update/plan';
import { Records } from '../update/records';
import { unshare } from '../update/sharing';
import { decisionFields } from '../update/types';
import { editType, sourceAt, text } from './edit';

/** Takes from a new export all that its tool owns. See `previewUpdate` for the doubts that must be answered. */
export const update = editType({
  fields: { from: text, carried: v.optional(carried), ...decisionFields },
  ownership: 'managed',
  namesPaths: true,
  label: (_, { from }) => `Update from ${fileName(from)}`,
  *steps(context, { from, carried: files, ...decisions }) {
    for (;;) {
      const plan = Plan.of(context.assets, sourceAt(context, from), decisions, files);
      const { source, answers } = plan;
      if (!source || answers.open.length) throw new UserError(answers.open[0].text);
      if (yield* unshare(plan, source)) continue;
      return yield* new Update(plan, source, new Records(plan, source, context.signature)).steps();
    }
  },
});
