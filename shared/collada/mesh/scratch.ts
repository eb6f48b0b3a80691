const FIRST_SIZE = 1 << 20;
const MOST_KEPT = 64 << 20;

let memory = new ArrayBuffer(FIRST_SIZE);
let used = 0;

/**
 * An array that is good until the next mesh is begun, and does not start as zeros.
 * Fresh memory costs a page fault for every 4 KB, which takes as long as reading the numbers into it.
 */
export function scratch<Array32>(
  Type: new (memory: ArrayBuffer, at: number, length: number) => Array32,
  length: number,
): Array32 {
  if (used + 4 * length > memory.byteLength) {
    memory = new ArrayBuffer(Math.max(4 * length, Math.min(4 * memory.byteLength, MOST_KEPT)));
    used = 0;
  }
  used += 4 * length;
  return new Type(memory, used - 4 * length, length);
}

export function clearScratch(): void {
  if (memory.byteLength > MOST_KEPT) memory = new ArrayBuffer(FIRST_SIZE);
  used = 0;
}
