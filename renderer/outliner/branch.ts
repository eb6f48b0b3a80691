import type { Placement } from '../../shared/scene/scene';

/** An open child: its place among its siblings, and how many rows lie under it and under the open ones before it. */
interface Stop {
  branch: Branch;
  index: number;
  before: number;
  size: number;
}

/** The rows under one placement. */
export class Branch {
  readonly open = new Set<Branch>();
  stops?: Stop[];
  private indices?: Map<Placement, number>;

  constructor(
    readonly placement: Placement,
    public children: readonly Placement[],
  ) {}

  get size(): number {
    return this.children.length + this.rowsUnder(this.layOut().at(-1));
  }

  setChildren(children: readonly Placement[]): void {
    this.children = children;
    this.indices = undefined;
    for (const branch of this.open) if (this.indexOf(branch.placement) < 0) this.open.delete(branch);
  }

  at(row: number): Placement {
    const stop = this.lastStop(({ index, before }) => index + before < row);
    const inside = stop ? row - (stop.index + stop.before) - 1 : 0;
    return stop && inside < stop.size ? stop.branch.at(inside) : this.children[row - this.rowsUnder(stop)];
  }

  rowOf(child: Placement): number {
    const index = this.indexOf(child);
    return index < 0 ? -1 : index + this.rowsUnder(this.lastStop((stop) => stop.index < index));
  }

  private rowsUnder(stop: Stop | undefined): number {
    return stop ? stop.before + stop.size : 0;
  }

  private indexOf(child: Placement): number {
    this.indices ??= new Map(this.children.map((placement, index) => [placement, index]));
    return this.indices.get(child) ?? -1;
  }

  private lastStop(isEarly: (stop: Stop) => boolean): Stop | undefined {
    const stops = this.layOut();
    let [low, high] = [0, stops.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isEarly(stops[middle])) low = middle + 1;
      else high = middle;
    }
    return stops[low - 1];
  }

  private layOut(): Stop[] {
    if (this.stops) return this.stops;
    const stops: Stop[] = [];
    for (const branch of this.open) {
      const index = this.indexOf(branch.placement);
      if (index >= 0) stops.push({ branch, index, before: 0, size: branch.size });
    }
    stops.sort((a, b) => a.index - b.index);
    stops.forEach((stop, at) => (stop.before = this.rowsUnder(stops[at - 1])));
    return (this.stops = stops);
  }
}
