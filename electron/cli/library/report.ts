import type { Outcome } from '../../../shared/library/status';
import type { CheckedIn } from '../../library/working/record';
import { answer, EXIT, say, type Common } from '../command';

/** A file that had to be kept as it was is a finding. */
export function reportOutcomes(options: Common, outcomes: readonly Outcome[], otherwise: string): void {
  for (const outcome of outcomes) {
    const { action, path, note } = outcome;
    answer(options, { json: outcome, text: `${action.padEnd(9)}${path}${note ? `: ${note}` : ''}` });
    if (action === 'kept') process.exitCode = EXIT.finding;
  }
  if (!outcomes.length) say(otherwise);
}

export function reportCheckIn(options: Common, { revision, revisions, notes }: CheckedIn, otherwise = ''): void {
  for (const note of notes) say(note);
  const files = revisions.map(({ path }) => path);
  const text = revision ? [`Checked in revision ${revision}:`, ...files].join('\n  ') : otherwise;
  answer(options, { json: { revision, files, notes }, text });
}
