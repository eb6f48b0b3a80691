import type { NumberArray } from '../xml/markup';

/** A typed array that grows with what is read, so that no count in a file decides how much is allocated. */
export class Growing<Values extends NumberArray> {
  length = 0;
  private buffer: Values;

  constructor(private readonly Kind: new (length: number) => Values) {
    this.buffer = new Kind(12);
  }

  push(value: number): void {
    if (this.length === this.buffer.length) {
      const larger = new this.Kind(2 * this.length);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer[this.length++] = value;
  }

  /** A copy without the spare room, which would otherwise travel with it between processes. */
  finish(): Values {
    return this.buffer.slice(0, this.length) as Values;
  }
}
