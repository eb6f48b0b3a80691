/** In one radian. */
export const DEGREES = 180 / Math.PI;

/** Rounds to so many significant digits. */
export const toDigits = (value: number, digits: number): number => Number(value.toPrecision(digits));

export const sumOf = <Item>(items: readonly Item[], valueOf: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + valueOf(item), 0);
