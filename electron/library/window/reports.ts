import { groupBy } from '../../../shared/group-by';
import type { Plan, Report } from '../../../shared/ipc/library';
import type { Outcome } from '../../../shared/library/status';
import type { Gathering } from '../working/gather';
import type { CheckedIn } from '../working/record';

const MOST_NOTES = 8;

export const filesWords = (files: readonly { path: string }[]): string =>
  files.length === 1 ? files[0].path : `${files.length.toLocaleString('en')} files`;

function abridged(notes: string[]): string[] {
  return notes.length > MOST_NOTES ? [...notes.slice(0, MOST_NOTES), `And ${notes.length - MOST_NOTES} more.`] : notes;
}

export function outcomesReport(outcomes: Outcome[], otherwise: string): Report {
  const sums = [...groupBy(outcomes, ({ action }) => action)].map(
    ([action, files]) => `${action[0].toUpperCase()}${action.slice(1)} ${filesWords(files)}.`,
  );
  const notes = outcomes.flatMap(({ path, note }) => (note ? (outcomes.length > 1 ? `${path}: ${note}` : note) : []));
  return [sums.join(' ') || otherwise, ...abridged(notes)];
}

/** `deed` is as in "Checked in". */
export function checkInReport(deed: string, { revision, revisions, notes }: CheckedIn): Report {
  const sum = revision ? `${deed} ${filesWords(revisions)} as revision ${revision}.` : 'Nothing has changed.';
  return [sum, ...abridged(notes)];
}

export function planOf({ files, outside, notes }: Gathering, named: ReadonlySet<string> = new Set()): Plan {
  const strangers = new Set(outside);
  const brought = files.map((file) => ({
    path: file.path,
    namedBy: file.namedBy?.path,
    source: strangers.has(file) || named.has(file.source) ? file.source : undefined,
  }));
  return { files: brought, notes };
}
