/** The nearest thing to `text` that COLLADA 1.4.1 allows as a name or an id. */
export function xmlName(text: string): string {
  const name = text.normalize('NFKC').replace(/[^\w.\p{L}-]|[^\0-\ud7ff]/gu, '_');
  return /^[\p{L}_]/u.test(name) ? name : `_${name}`;
}

/** Hands out ids that are unique in one document. */
export class Ids {
  private readonly uses = new Map<string, number>();

  claim(wanted: string): string {
    // A dot would read as a member in a COLLADA address, and letters beyond ASCII need escapes in a URL.
    const base = xmlName(wanted).replace(/[^\w-]/g, '_');
    let id = base;
    while (this.uses.has(id)) {
      const count = this.uses.get(base)! + 1;
      this.uses.set(base, count);
      id = `${base}-${count}`;
    }
    this.uses.set(id, 1);
    return id;
  }
}
