import { describe } from '../collada/asset';
import { dependenciesOf } from '../collada/pointers';
import { inList } from '../ownership/question';
import type { XmlElement } from '../xml/element';
import { assetsIn, type Item } from './item';
import type { Plan } from './plan';
import type { Source } from './source';
import { asChoice, DROP, KEEP } from './twins';

const MOST_OFFERED = 12;

/** Asks about each asset that the export no longer has, and that something which stays points at or lies in. */
export function settleLosses(plan: Plan, source: Source): void {
  const { removed, rescued, added, answers } = plan;
  const asked = new Set<Item>();
  const next = () => [...losses(plan, source)].filter(([lost]) => !asked.has(lost));
  for (let round = next(); round.length; round = next()) {
    for (const [lost, users] of round) {
      if (!removed.has(lost)) continue;
      asked.add(lost);
      const owners = users.map((user) => source.side.itemOf(user));
      const names = inList(users.map((user) => `the ${describe(user)}`));
      const successors = [...added].filter(({ kind }) => kind === lost.kind).slice(0, MOST_OFFERED);
      const answer = answers.ask({
        id: lost.label,
        text: `The export no longer has the ${lost.description}, which is needed by ${names}.`,
        choices: [
          { id: KEEP, label: 'Keep it, as Daedal’s' },
          ...successors.map(asChoice).map(({ id, label }) => ({ id, label: `It is now the ${label}` })),
          ...(owners.every(Boolean)
            ? [{ id: DROP, label: `Remove it, and let the export decide about ${names}` }]
            : []),
        ],
      });
      if (answer === DROP) {
        for (const owner of owners.filter((each) => each !== undefined)) {
          source.giveUp(owner);
          if (!owner.twin) removed.add(owner);
        }
        continue;
      }
      // While the question is open, the preview shows what keeping would do.
      const kept = new Set([lost]);
      for (const item of kept) {
        if (!removed.delete(item)) continue;
        rescued.add(item);
        for (const needed of needsOf(source, item.element)) kept.add(needed);
      }
    }
  }
}

function needsOf({ side }: Source, asset: XmlElement): Item[] {
  const needed = [...dependenciesOf(side.assets, asset), asset.parent];
  return needed.flatMap((each) => side.itemOf(each) ?? []);
}

function losses(plan: Plan, source: Source): Map<Item, XmlElement[]> {
  const found = new Map<Item, XmlElement[]>();
  if (!plan.removed.size) return found;
  for (const asset of assetsIn(plan.assets.main.root)) {
    const item = source.side.itemOf(asset);
    if (item && (plan.removed.has(item) || (item.twin && source.follows(item)))) continue;
    for (const needed of item?.twin && plan.takes(item) ? needsOnceAccepted(source, item) : needsOf(source, asset)) {
      if (!plan.removed.has(needed)) continue;
      if (!found.has(needed)) found.set(needed, []);
      found.get(needed)?.push(asset);
    }
  }
  return found;
}

/** Only what Daedal has pointed it at, or put it in. The rest follows the export. */
const needsOnceAccepted = (source: Source, item: Item): Item[] =>
  needsOf(source, item.element).filter((needed) => needed !== item.parent && !item.links.includes(needed));
