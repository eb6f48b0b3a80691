import type { Answers } from './answers';
import type { Item, Side } from './item';
import type { Source } from './source';

/** The export's assets to add, parents first. Of a file embedded in part, or handed some assets, only what those need. */
export function findAdded(source: Source, there: Side, answers: Answers): Set<Item> {
  const { items } = there;
  const isNew = ({ twin }: Item) => !twin || (twin.isDeleted && answers.accepts(twin));
  const isBarred = (item: Item): boolean =>
    item.twin?.isDeleted ? !isNew(item) : !item.twin && !!item.parent && isBarred(item.parent);
  const isWanted = (item: Item) => isNew(item) && !isBarred(item);
  if (source.isWholeFile) return new Set(items.filter(isWanted));

  const isInUse = ({ twin }: Item) => twin && (source.file || source.follows(twin) || answers.accepts(twin));
  const reached = new Set([...items.filter(isInUse), ...((source.holder && there.scene?.children) ?? [])]);
  function reach(): void {
    for (const item of reached) {
      if (isBarred(item)) continue;
      const above = item.twin || item.parent?.kind === 'visual_scene' ? [] : (item.parent ?? []);
      for (const next of [item.children, item.links, above].flat()) if (isNew(next)) reached.add(next);
    }
  }
  reach();
  const drives = (item: Item) => item.kind === 'animation' && item.links.some((link) => reached.has(link));
  if (source.file) for (const item of items.filter(drives)) reached.add(item);
  reach();
  return new Set(items.filter((item) => reached.has(item) && isWanted(item)));
}
