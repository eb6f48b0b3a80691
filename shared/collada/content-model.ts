import { COLLADA_1_4, COLLADA_1_5 } from './content-table';

type Version = '1.4' | '1.5';

export type Particle = { optional: boolean; repeats: boolean } & (
  { kind: 'element'; name: string } | { kind: 'sequence' | 'choice'; items: Particle[] }
);

const models = new Map<Version, Map<string, Particle>>();

/** What the last element of `ancestry` may hold. Undefined where the table does not say, as in a vendor's technique. */
export function contentModel(version: Version, ancestry: readonly string[]): Particle | undefined {
  const foreign = ancestry.some((name, i) => name === 'technique' && ancestry[i - 1] !== 'profile_COMMON');
  if (foreign) return undefined;
  if (!models.has(version)) {
    const entries = Object.entries(version === '1.4' ? COLLADA_1_4 : COLLADA_1_5).flatMap(([names, text]) => {
      const model = parseChoice(text.match(/\w+|\S/g)!);
      return names.split(' ').map((name) => [name, model] as const);
    });
    models.set(version, new Map(entries));
  }
  const table = models.get(version)!;
  return table.get(ancestry.slice(-2).join('/')) ?? table.get(ancestry[ancestry.length - 1]);
}

/**
 * The last index among `siblings` at which the schema allows `child`. `ancestry` runs from the root to the parent.
 * Where the siblings are out of order, it is the index that leaves the fewest of them on the wrong side.
 */
export function insertionIndex(
  version: Version,
  ancestry: readonly string[],
  siblings: readonly string[],
  child: string,
): number {
  const model = contentModel(version, ancestry);
  if (!model) return siblings.length;
  const sides = new Map<string, number>();
  let score = 0;
  let highest = 0;
  let best = 0;
  siblings.forEach((name, i) => {
    if (!sides.has(name)) sides.set(name, precedes(model, name, child) ? 1 : -precedes(model, child, name));
    score += sides.get(name)!;
    if (score >= highest) [highest, best] = [score, i + 1];
  });
  return best;
}

const patterns = new WeakMap<Particle, RegExp>();

/** Whether the children's names are in an order and a number that the model allows. */
export function fits(model: Particle, children: readonly string[]): boolean {
  if (!patterns.has(model)) patterns.set(model, new RegExp(`^${patternOf(model)}$`));
  // No model counts beyond three of a kind.
  const few = children.filter((name, at) => [1, 2, 3].some((back) => children[at - back] !== name));
  return patterns.get(model)!.test(few.map((name) => `${name} `).join(''));
}

function patternOf(particle: Particle): string {
  const inner =
    particle.kind === 'element'
      ? `${particle.name} `
      : particle.items.map(patternOf).join(particle.kind === 'choice' ? '|' : '');
  return `(?:${inner})${particle.repeats ? (particle.optional ? '*' : '+') : particle.optional ? '?' : ''}`;
}

const mentions = (particle: Particle, name: string): boolean =>
  particle.kind === 'element' ? particle.name === name : particle.items.some((item) => mentions(item, name));

/** Whether some valid content has `first` ahead of `second`. */
function precedes(particle: Particle, first: string, second: string): boolean {
  if (particle.repeats) return mentions(particle, first) && mentions(particle, second);
  if (particle.kind === 'element') return false;
  const { kind, items } = particle;
  if (items.some((item) => precedes(item, first, second))) return true;
  const start = items.findIndex((item) => mentions(item, first));
  return kind === 'sequence' && start >= 0 && items.slice(start + 1).some((item) => mentions(item, second));
}

function parseChoice(tokens: string[]): Particle {
  const items = [parseSequence(tokens)];
  while (tokens.shift() === '|') items.push(parseSequence(tokens));
  return { kind: 'choice', items, optional: false, repeats: false };
}

function parseSequence(tokens: string[]): Particle {
  const items: Particle[] = [];
  while (tokens.length > 0 && !'|)'.includes(tokens[0])) {
    const name = tokens.shift()!;
    const item = name === '(' ? parseChoice(tokens) : { kind: 'element' as const, name };
    const mark = '?*+'.includes(tokens[0]) ? tokens.shift() : undefined;
    items.push({ ...item, optional: mark === '?' || mark === '*', repeats: mark === '*' || mark === '+' });
  }
  return { kind: 'sequence', items, optional: false, repeats: false };
}
