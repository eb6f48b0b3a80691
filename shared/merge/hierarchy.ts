import { isAsset, isLibrary, nameOf } from '../collada/asset';
import { ownerOf } from '../ownership/owner';
import type { XmlElement } from '../xml/element';
import type { Conflicts } from './conflict';
import { isIdentical, sameAsset } from './equal';
import { unitsIn } from './unit-tree';
import { anyOf, changedSide, otherThan, SIDES, type Side } from './trio';
import type { Unit, Units } from './units';
import { placeWords } from './words';

/** Which units the merged file has, and under which parents. */
export class Hierarchy {
  /** Units that are as one side has them, or absent if it has not. */
  readonly forced: Map<Unit, Side>;
  /** Units whose place was in conflict. A transform only means something under its own parent. */
  readonly pinned = new Map<Unit, Side>();
  private readonly parents = new Map<Unit, Unit>();

  constructor(
    private readonly units: Units,
    private readonly conflicts: Conflicts,
    forced: ReadonlyMap<Unit, Side>,
  ) {
    this.forced = new Map(forced);
    for (const unit of units.all) if (isAsset(anyOf(unit)) && !this.forced.has(unit)) this.settleExistence(unit);
    for (const unit of units.all) this.settlePlace(unit);
    do this.placeAll();
    while (this.breakCycle());
    this.prune();
  }

  /** Undefined for the root, and for a unit that is not in the merged file. */
  parentOf(unit: Unit): Unit | undefined {
    return this.parents.get(unit);
  }

  private exists(unit: Unit): boolean {
    const side = this.forced.get(unit);
    return side ? !!unit[side] : !unit.base || !!(unit.ours && unit.theirs) || isLibrary(unit.base);
  }

  private settleExistence(unit: Unit): void {
    const { base, ours, theirs } = unit;
    if (!base && ours && theirs && !sameAsset(ours, theirs)) {
      const words = { ours: 'added it', theirs: 'added another with the same id' };
      this.forced.set(unit, this.conflicts.settle(unit, 'added', words));
    }
    const keeper = SIDES.find((side) => unit[side] && !unit[otherThan(side)]);
    if (!base || !keeper) return;
    const deleter = otherThan(keeper);
    const parent = this.units.parentIn(keeper, unit);
    // The conflict is about the whole branch that was deleted.
    if (parent?.base && isAsset(parent.base) && !parent[deleter]) return;
    const branch = branchOf(this.units, unit, keeper);
    const touched = branch.find((each) => this.isTouched(each, keeper));
    if (!touched) return;
    const what = touched === unit ? 'it' : `${nameOf(anyOf(touched))} in it`;
    const words = { [keeper]: `changed ${what}`, [deleter]: 'deleted it' } as Record<Side, string>;
    const winner = this.conflicts.settle(unit, 'deleted', words);
    for (const each of branch) if (!this.forced.has(each)) this.forced.set(each, winner);
  }

  private isTouched(unit: Unit, side: Side): boolean {
    const [before, after] = [unit.base, unit[side]];
    if (!before || !after || this.units.isMoved(side, unit)) return true;
    if (isIdentical(before, after)) return false;
    const gainedChild = unitsIn(after).some((child) => this.units.isMoved(side, this.units.of(child)));
    const changedHands = ownerOf(before) !== ownerOf(after) && ownerOf(after) !== ownerOf(after.document.root);
    return gainedChild || changedHands || !sameAsset(before, after);
  }

  private parentsOf(unit: Unit) {
    const parentIn = this.units.parentIn.bind(this.units);
    return { base: parentIn('base', unit), ours: parentIn('ours', unit), theirs: parentIn('theirs', unit) };
  }

  private settlePlace(unit: Unit): void {
    const { ours, theirs } = unit;
    if (!ours?.parent || !theirs?.parent || this.forced.has(unit) || changedSide(this.parentsOf(unit))) return;
    if (isLibrary(ours.parent) && isLibrary(theirs.parent)) return;
    const moved = (element: XmlElement) => `put it under ${placeWords(element)}`;
    const words = { property: 'parent', ours: moved(ours), theirs: moved(theirs) };
    this.pinned.set(unit, this.conflicts.settle(unit, 'parent', words));
  }

  /** A unit whose parent is gone goes with it if it is new; otherwise it goes back, or brings the parent back. */
  private placeAll(): void {
    for (let known = -1; known !== (known = this.forced.size);) {
      this.parents.clear();
      for (const unit of this.units.all) {
        const parents = this.parentsOf(unit);
        if (!this.exists(unit) || !(parents.ours ?? parents.theirs)) continue;
        const wish = this.forced.get(unit) ?? this.pinned.get(unit) ?? changedSide(parents) ?? 'ours';
        const sides = [wish, otherThan(wish)].filter((side) => parents[side]);
        const side = sides.find((each) => this.exists(parents[each] as Unit));
        const parent = parents[side ?? sides[0]] as Unit;
        if (side) this.parents.set(unit, parent);
        if (side && side !== wish && unit[wish]) this.pinned.set(unit, side);
        if (side) continue;
        if (!this.forced.has(parent)) this.forced.set(parent, sides[0]);
        else if (!this.forced.has(unit)) this.forced.set(unit, otherThan(sides[0]));
      }
    }
  }

  /** Two moves that are sound apart can make a node its own ancestor. */
  private breakCycle(): boolean {
    const sound = new Set<Unit>();
    for (const start of this.parents.keys()) {
      const path = new Set<Unit>();
      let unit: Unit | undefined = start;
      for (; unit && !sound.has(unit) && !path.has(unit); unit = this.parents.get(unit)) path.add(unit);
      if (unit && path.has(unit)) {
        const steps = [...path];
        return this.settleCycle(steps.slice(steps.indexOf(unit)));
      }
      for (const each of path) sound.add(each);
    }
    return false;
  }

  private settleCycle(cycle: Unit[]): boolean {
    const strays = (side: Side) =>
      cycle.filter((unit) => unit[side] && this.parents.get(unit) !== this.units.parentIn(side, unit));
    const moveOf = (side: Side) => {
      const moved = strays(otherThan(side))[0]?.[side];
      return moved ? `put ${nameOf(moved)} under ${placeWords(moved)}` : 'left it';
    };
    const words = { property: 'parent', ours: moveOf('ours'), theirs: moveOf('theirs') };
    const choice = this.conflicts.settle(cycle[0], 'cycle', words);
    // Choices that contradict each other fall back to ours, which ends the search.
    const winner = strays(choice).some((unit) => this.pinned.has(unit)) ? 'ours' : choice;
    for (const unit of strays(winner)) {
      if (this.forced.has(unit)) this.forced.set(unit, winner);
      this.pinned.set(unit, winner);
      for (const above of ancestorsOf(this.units, unit, winner))
        if (!this.exists(above)) this.forced.set(above, winner);
    }
    return true;
  }

  /** The schema allows no empty library or animation, which is what two deletions can leave. */
  private prune(): void {
    const sizes = new Map<Unit | undefined, number>();
    for (const parent of this.parents.values()) sizes.set(parent, (sizes.get(parent) ?? 0) + 1);
    const drop = (unit: Unit) => {
      const parent = this.parents.get(unit);
      if (!parent || sizes.get(unit) || !isMereHolder(unit)) return;
      this.parents.delete(unit);
      sizes.set(parent, (sizes.get(parent) ?? 0) - 1);
      drop(parent);
    };
    this.units.all.forEach(drop);
  }
}

/** True unless a side has it for its own sake. */
function isMereHolder({ base, ours, theirs }: Unit): boolean {
  const element = anyOf({ base, ours, theirs });
  if (!isLibrary(element) && element.name !== 'animation') return false;
  if (isLibrary(element) && base && !(ours && theirs)) return true;
  return [ours, theirs].every((each) => !each || (unitsIn(each).length > 0 && !each.child('channel')));
}

export const ancestorsOf = (units: Units, unit: Unit, side: Side): Unit[] =>
  unit[side]?.parent?.lineage().map((element) => units.of(element)) ?? [];

/** The unit and those below it that only the one side has. */
export function branchOf(units: Units, top: Unit, side: Side): Unit[] {
  const branch = [top];
  for (const unit of branch) {
    for (const child of unitsIn(unit[side])) if (!units.of(child)[otherThan(side)]) branch.push(units.of(child));
  }
  return branch;
}
