import { IDENTITY, type Matrix } from './matrix';
import type { Box } from './types';

export const emptyBox = (): Box => ({ min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] });

export const isEmpty = ({ min, max }: Box): boolean => !(min[0] <= max[0]);

/** Grows the box around the transformed points. Points that are not finite are left out. */
export function enclose({ min, max }: Box, points: ArrayLike<number>, m: Matrix = IDENTITY): void {
  let minX = min[0], minY = min[1], minZ = min[2], maxX = max[0], maxY = max[1], maxZ = max[2]; // prettier-ignore
  for (let at = 0; at < points.length; at += 3) {
    const x = m[0] * points[at] + m[4] * points[at + 1] + m[8] * points[at + 2] + m[12];
    const y = m[1] * points[at] + m[5] * points[at + 1] + m[9] * points[at + 2] + m[13];
    const z = m[2] * points[at] + m[6] * points[at + 1] + m[10] * points[at + 2] + m[14];
    if (!Number.isFinite(x + y + z)) continue;
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
    if (z < minZ) minZ = z;
    if (z > maxZ) maxZ = z;
  }
  min[0] = minX;
  min[1] = minY;
  min[2] = minZ;
  max[0] = maxX;
  max[1] = maxY;
  max[2] = maxZ;
}
