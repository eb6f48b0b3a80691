/** "1 user", "2,048 users". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** The accessible name of a row: its own name, then what its badges show. */
export const spoken = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(', ');

export function inBytes(count: number): string {
  const step = Math.min(3, Math.floor(Math.log2(Math.max(count, 1)) / 10));
  return `${Number((count / 1024 ** step).toFixed(1))} ${['bytes', 'KB', 'MB', 'GB'][step]}`;
}
