import { fewInWords } from '../../words';

const MOST_NAMED = 4;

/** What the target cannot hold: each kind once, with the names of what it concerns. */
export class Losses {
  private readonly kinds = new Map<string, Set<string>>();

  add(kind: string, name?: string): void {
    const names = this.kinds.get(kind) ?? new Set();
    this.kinds.set(kind, name ? names.add(name) : names);
  }

  list(): string[] {
    return [...this.kinds].map(([kind, names]) => {
      const named = [...names].map((name) => `"${name}"`);
      return names.size ? `${kind}: ${fewInWords(named, MOST_NAMED)}.` : `${kind}.`;
    });
  }
}
