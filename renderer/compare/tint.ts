import type { Comparison } from '../../shared/ipc/compare';
import type { Placement, Scene } from '../../shared/scene/scene';
import type { Tint, Tone, ToneOf } from '../store/tint';

/** With `materials`, the open file looks as it always does. */
export type Shown = 'both' | 'own' | 'other' | 'materials';

type Mark = 'only' | 'changed' | 'same';

export const COLORS = { added: '#62c98a', removed: '#f0645c', changed: '#5fa8f5', same: '#8c8e94' };

const GHOST = 0.3;

/** A surface is marked by its mesh, its materials, its node and the nodes above that. */
function markerOf({ only, changed }: Comparison['marks']['own']): (...surface: Parameters<ToneOf>) => Mark {
  const [onlyKeys, changedKeys] = [new Set(only), new Set(changed)];
  return (placement, { target, bindings }) => {
    const keys = [target, ...bindings.flatMap(({ material }) => material ?? [])];
    for (let above: Placement | undefined = placement; above?.parent; above = above.parent) {
      // A component comes and goes with the node that instances it.
      if (above.isInstanced && onlyKeys.has(above.parent.node.key)) return 'only';
      keys.push(above.node.key);
    }
    if (onlyKeys.has(placement.node.key)) return 'only';
    return keys.some((key) => changedKeys.has(key) || onlyKeys.has(key)) ? 'changed' : 'same';
  };
}

/** When both versions show, the other is see-through, and only where it differs. */
export function tintOf({ name, marks, merge }: Comparison, scene: Scene, shown: Exclude<Shown, 'materials'>): Tint {
  const [markOwn, markOther] = [marks.own, marks.other].map(markerOf);
  const [here, there] = merge ? ['Only in mine', 'Only in theirs'] : ['Added', 'Removed'];
  const same = { label: 'The same', color: COLORS.same };
  const changed = { label: merge ? 'Different' : 'Changed', color: COLORS.changed };
  const removed = { label: there, color: COLORS.removed };
  const own: Partial<Record<Mark, Tone>> =
    shown === 'other' ? {} : { only: { label: here, color: COLORS.added }, changed, same };
  const other: Partial<Record<Mark, Tone>> = {
    own: {},
    other: { only: removed, changed, same },
    both: {
      only: { ...removed, label: `${there} (see-through)`, opacity: 2 * GHOST },
      changed: { ...changed, label: `${merge ? 'As in theirs' : 'As it was'} (see-through)`, opacity: GHOST },
    },
  }[shown];
  return {
    title: { both: `Compared with ${name}`, own: 'This file', other: `As in ${name}` }[shown],
    legend: (['only', 'changed', 'same'] as const).flatMap((mark) => [own[mark] ?? [], other[mark] ?? []].flat()),
    toneOf: (...surface) => own[markOwn(...surface)],
    overlay: { scene, toneOf: (...surface) => other[markOther(...surface)] },
  };
}
