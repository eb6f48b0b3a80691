import { toDigits } from '../../shared/numbers';

const TOKEN = /(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?|pi|\S/g;

/** The value of a sum such as `2 * (1,5 + pi) ^ 2`; undefined unless it is well formed and finite. */
export function evaluate(text: string): number | undefined {
  const tokens: string[] = text.toLowerCase().match(TOKEN) ?? [];
  let at = 0;
  const take = (token: string) => tokens[at] === token && ++at > 0;

  function sum(): number {
    let value = product();
    for (;;) {
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
    }
  }

  function product(): number {
    let value = signed();
    for (;;) {
      if (take('*')) value *= signed();
      else if (take('/')) value /= signed();
      else return value;
    }
  }

  function signed(): number {
    if (take('-')) return -signed();
    if (take('+')) return signed();
    const base = atom();
    return take('^') ? base ** signed() : base;
  }

  function atom(): number {
    if (take('pi')) return Math.PI;
    if (!take('(')) return Number(tokens[at++]?.replace(',', '.'));
    const value = sum();
    return take(')') ? value : NaN;
  }

  const value = sum();
  if (at !== tokens.length || !Number.isFinite(value)) return undefined;
  // A plain number stays as typed; a sum loses the noise that makes 0.1 + 0.2 more than 0.3.
  const isPlain = tokens.length <= 2;
  return (isPlain ? value : toDigits(value, 15)) + 0;
}
