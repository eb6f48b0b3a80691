import type { Orbit } from './orbit';

const TURN = Math.PI / 12;
const PAN = 0.1;
const ZOOM = 1.25;

const ARROWS: Partial<Record<string, [right: number, up: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Partial<Record<string, number>> = { '+': 1 / ZOOM, '=': 1 / ZOOM, '-': ZOOM };

/** What a key does to the camera: the arrows orbit, or with Shift pan, and plus and minus zoom. */
export function moveFor({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent) {
  const [arrow, factor] = [ARROWS[key], ZOOMS[key]];
  if (ctrlKey || metaKey || altKey) return undefined;
  if (!arrow) return factor ? (orbit: Orbit) => orbit.zoom(factor) : undefined;
  const [right, up] = arrow;
  return (orbit: Orbit) => (shiftKey ? orbit.pan(right * PAN, up * PAN) : orbit.turn(right * TURN, up * TURN));
}
