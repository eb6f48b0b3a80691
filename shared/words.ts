/** The first few, and a last entry that counts the others. */
export const firstFew = (names: readonly string[], most: number): string[] =>
  names.length > most ? [...names.slice(0, most), `and ${names.length - most} more`] : [...names];

/** As in "a, b and 3 more". */
export const fewInWords = (names: readonly string[], most: number): string =>
  names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
