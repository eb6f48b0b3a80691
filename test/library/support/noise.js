import { randomFillSync } from 'node:crypto';
import { PNG } from 'pngjs';

/** A texture that keeps its pipeline busy. */
export function noise(side) {
  const image = new PNG({ width: side, height: side });
  randomFillSync(image.data);
  return PNG.sync.write(image, { filterType: 0, deflateLevel: 0 });
}
