import type { Assets } from '../collada/assets';
import { ownerOf } from '../ownership/owner';
import { DAEDAL } from '../ownership/tools';
import type { Carried } from '../references/carry';
import type { Item } from './item';
import { Plan, type Change } from './plan';
import type { Decisions, Entry, Preview } from './types';
import { changesInWords } from './words';

/** What an update would do. */
export function previewUpdate(assets: Assets, exported: Assets, decisions: Decisions, carried?: Carried): Preview {
  const plan = Plan.of(assets, exported, decisions, carried);
  const entry = (item: Item, changes: string[] = []): Entry => {
    const key = item.side === plan.there || item.isDeleted ? undefined : item.element.key;
    return {
      kind: item.kind,
      name: item.title,
      usedBy: item.name ? undefined : item.side.userOf(item)?.name,
      label: item.label,
      key,
      changes,
    };
  };
  const changed = (change: Change) => entry(change.item, wordsFor(change));
  return {
    tool: plan.tool ?? null,
    source: plan.source?.file ?? null,
    updated: plan.updated.map(changed),
    added: [...plan.added].map((item) => entry(item)),
    removed: [...plan.removed].map((item) => entry(item)),
    ignored: plan.ignored.map((change) => ({
      ...changed(change),
      owner: (change.item.isDeleted ? undefined : ownerOf(change.item.element)) ?? DAEDAL,
      accepted: plan.takes(change.item),
    })),
    questions: plan.answers.open,
    notes: [...plan.notes],
  };
}

function wordsFor({ item, properties, isMoved }: Change): string[] {
  if (item.isDeleted) return ['still in the export'];
  if (!item.twin) return ['no longer in the export'];
  const words = [...changesInWords(properties), ...(isMoved ? ['parent'] : [])];
  return words.length ? words : ['order'];
}
