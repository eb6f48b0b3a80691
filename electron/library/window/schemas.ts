import * as v from 'valibot';
import { flawOf } from '../../../shared/library/paths';

export const text = v.pipe(v.string(), v.maxLength(20_000));
export const texts = v.array(text);
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** A file or a folder of the library, or '' for all of it. */
export const path = v.pipe(
  text,
  v.check(
    (value) => !value || !flawOf(value),
    ({ input }) => `"${input}" cannot be in the library: ${flawOf(input)}.`,
  ),
);
export const paths = v.array(path);
