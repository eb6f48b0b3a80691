import type { Placement, SceneChange } from '../../shared/scene/scene';
import { Branch } from './branch';

/** The first levels of a tree open by themselves for as long as they fit in this many rows. */
const OPENING_ROWS = 40;

/**
 * The tree as numbered rows, with the root as row 0. No list of all rows exists: each open branch counts
 * those under it, so a change costs only the branches above it.
 */
export class Rows {
  private readonly branches = new WeakMap<Placement, Branch>();
  /** In a search, what was found and its ancestors. */
  private readonly kept?: WeakSet<Placement>;

  constructor(
    readonly root: Placement,
    private readonly isWanted?: (placement: Placement) => boolean,
  ) {
    if (isWanted) {
      this.kept = new WeakSet([root]);
      this.admit(root.subtree());
      return;
    }
    for (let level = root.children; level.length;) {
      const next = level.flatMap((placement) => placement.children);
      if (this.count + next.length > OPENING_ROWS) break;
      for (const placement of level) if (placement.children.length) this.setOpen(placement, true);
      level = next;
    }
  }

  get count(): number {
    return 1 + this.branchOf(this.root).size;
  }

  at(row: number): Placement {
    return row === 0 ? this.root : this.branchOf(this.root).at(row - 1);
  }

  /** -1 when it is folded away or filtered out. */
  rowOf(placement: Placement): number {
    let row = 0;
    let child = placement;
    for (; child.parent; child = child.parent) {
      const inside = this.isOpen(child.parent) ? this.branchOf(child.parent).rowOf(child) : -1;
      if (inside < 0) return -1;
      row += inside + 1;
    }
    return child === this.root ? row : -1;
  }

  hasChildren(placement: Placement): boolean {
    return placement.children.length > 0 && this.branchOf(placement).children.length > 0;
  }

  isOpen(placement: Placement): boolean {
    const branch = this.branches.get(placement);
    return !placement.parent || (!!branch && this.branchOf(placement.parent).open.has(branch));
  }

  setOpen(placement: Placement, isOpen: boolean): void {
    if (!placement.parent || this.isOpen(placement) === isOpen) return;
    this.branchOf(placement.parent).open[isOpen ? 'add' : 'delete'](this.branchOf(placement));
    this.recount(placement.parent);
  }

  reveal(placement: Placement): void {
    for (let above = placement.parent; above; above = above.parent) this.setOpen(above, true);
  }

  /** A search keeps a row that stops matching, so that a rename does not snatch it away. */
  follow({ added, changed }: SceneChange): void {
    for (const placement of changed) this.refresh(placement);
    if (this.isWanted) this.admit([...added, ...changed]);
  }

  private admit(candidates: Placement[]): void {
    const parents = new Set<Placement>();
    for (const candidate of candidates) {
      if (!this.isWanted?.(candidate)) continue;
      for (let child = candidate; child.parent && !this.kept?.has(child); child = child.parent) {
        this.kept?.add(child);
        parents.add(child.parent);
      }
    }
    for (const parent of parents) this.refresh(parent);
    for (const parent of parents) this.setOpen(parent, true);
  }

  private refresh(placement: Placement): void {
    const branch = this.branches.get(placement);
    if (!branch) return;
    const children = this.childrenOf(placement);
    if (children.length === branch.children.length && children.every((child, at) => child === branch.children[at]))
      return;
    branch.setChildren(children);
    this.recount(placement);
  }

  private recount(placement: Placement): void {
    for (let above: Placement | undefined = placement; above; above = above.parent)
      this.branchOf(above).stops = undefined;
  }

  private childrenOf({ children }: Placement): readonly Placement[] {
    return this.kept ? children.filter((child) => this.kept?.has(child)) : children;
  }

  private branchOf(placement: Placement): Branch {
    let branch = this.branches.get(placement);
    if (!branch) this.branches.set(placement, (branch = new Branch(placement, this.childrenOf(placement))));
    return branch;
  }
}
