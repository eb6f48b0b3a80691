import { refuse } from '../../../shared/errors';

/** Something that a person typed for others to read. `what` is as in "A tag". */
export function checkedLine(text: string, what: string, longest = 200): string {
  if (/\p{Cc}/u.test(text) || text.length > longest) refuse(`${what} is one line of at most ${longest} characters.`);
  return text.trim();
}

export const checkedName = (text: string, what: string): string =>
  checkedLine(text, what) || refuse(`${what} cannot be empty.`);
