/** Names an element within a workspace. It survives edits, moves, undo and save. */
export type Key = number;

/** A map by key. Keys are dense, so an array serves, and is several times faster than a `Map` to fill. */
export class KeyMap<Value> {
  private readonly slots: (Value | undefined)[] = [];

  get(key: Key): Value | undefined {
    return key >= 0 && key < this.slots.length ? this.slots[key] : undefined;
  }

  /** Undefined deletes. */
  set(key: Key, value: Value | undefined): void {
    // A write far past its end would turn the array into a dictionary.
    if (key >= this.slots.length) this.slots.length = Math.max(key + 1024, 2 * this.slots.length);
    this.slots[key] = value;
  }

  values(): Value[] {
    return this.slots.filter((value) => value !== undefined);
  }
}
