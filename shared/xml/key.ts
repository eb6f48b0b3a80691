/** Names an element within a workspace. It survives edits, moves, undo and save. */
export type Key = number;

const PAGE_BITS = 10;
const PAGE = 1 << PAGE_BITS;
const EMPTY_PAGE = Array.from({ length: PAGE }, () => undefined);

/** A map by key. Keys are dense, so arrays serve, which fill several times faster than a `Map` and are never copied. */
export class KeyMap<Value> {
  private readonly pages: (Value | undefined)[][] = [];

  get(key: Key): Value | undefined {
    return key >= 0 ? this.pages[key >> PAGE_BITS]?.[key & (PAGE - 1)] : undefined;
  }

  /** Undefined deletes. */
  set(key: Key, value: Value | undefined): void {
    (this.pages[key >> PAGE_BITS] ??= EMPTY_PAGE.slice())[key & (PAGE - 1)] = value;
  }

  values(): Value[] {
    return this.pages.flatMap((page) => page.filter((value) => value !== undefined));
  }
}
