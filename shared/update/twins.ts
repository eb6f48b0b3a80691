import { isAsset } from '../collada/asset';
import { dependenciesOf } from '../collada/pointers';
import { stackOf } from '../collada/stack';
import { toDigits } from '../numbers';
import { column } from '../scene/matrix';
import { stackMatrix } from '../scene/transform';
import type { Answers } from './answers';
import type { Item, Side } from './item';
import { Matcher } from './match';
import { chosenName } from './names';
import type { Source } from './source';

export const [NONE, KEEP, DROP] = ['none', 'keep', 'drop'];

/** Matches the source with the export, and asks where somebody's work depends on a guess. */
export function findTwins(source: Source, there: Side, answers: Answers): void {
  const { side, created } = source;
  answers.checkAccepted(side.items);
  answers.checkChosen(side, there, [NONE, KEEP, DROP]);
  let important: Set<Item> | undefined;
  const matcher = new Matcher(side, there, (item) => (important ??= whatMatters(source)).has(item));
  const [inPlay, byName]: Item[][] = [[], []];
  for (const item of side.items) {
    const answer = answers.given(item.label) ?? '';
    const chosen = there.labelled(answer);
    if (chosen?.kind === item.kind && !chosen.twin) matcher.pair(item, chosen);
    else if ([NONE, KEEP, DROP].includes(answer)) continue;
    (created.has(item) && !source.follows(item) ? byName : inPlay).push(item);
  }
  matcher.run(inPlay, byName);
  for (const [item, candidates] of matcher.doubtful) {
    answers.ask({
      id: item.label,
      text: `Which of these in the export is the ${item.description}${whereabouts(item)}?`,
      choices: [...candidates.map(asChoice), { id: NONE, label: 'None of them' }],
    });
  }
}

export const asChoice = (item: Item) => ({ id: item.label, label: item.description + whereabouts(item) });

/** What tells namesakes apart. */
function whereabouts({ kind, element, parent, links, isDeleted }: Item): string {
  if (isDeleted) return ' that was deleted here';
  if (kind === 'geometry') {
    const faces = element.children.flatMap(({ children }) =>
      children.map((each) => Number(each.attribute('count') ?? 0)),
    );
    return ` with ${faces.reduce((sum, count) => sum + count, 0)} faces`;
  }
  if (kind !== 'node') return '';
  const position = column(stackMatrix(stackOf(element)), 3).map((value) => toDigits(value, 4));
  const shown = links.find((link) => link.kind !== 'material' && link.name);
  return `${shown ? ` showing "${shown.name}"` : ''} at ${position.join(', ')}${parent?.name ? ` in "${parent.name}"` : ''}`;
}

/** What others own, what that points at or lies in, and the user by which an unnamed one of those is found. */
function whatMatters(source: Source): Set<Item> {
  const { side } = source;
  const owned = new Set(side.items.filter((item) => !source.follows(item)));
  const near = [...owned].flatMap(({ element, parent }) => [
    parent,
    ...(isAsset(element) ? [...dependenciesOf(side.assets, element), element.parent] : []).map((each) =>
      side.itemOf(each),
    ),
  ]);
  const users = side.items.filter(({ links }) =>
    links.some((link) => owned.has(link) && !chosenName(link) && !link.twin),
  );
  return new Set([...owned, ...near.filter((item) => item !== undefined), ...users]);
}
