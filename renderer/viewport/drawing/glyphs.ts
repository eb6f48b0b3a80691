import type { Vector } from '../../../shared/scene/matrix';
import type { MeshPart } from '../../../shared/scene/types';

type Stroke = Vector[];

const LIGHT = [0.95, 0.87, 0.55, 0.9];
const CAMERA = [0.75, 0.8, 0.88, 0.9];
const JOINT = [0.5, 0.75, 0.95, 0.8];
const MISSING = [0.94, 0.45, 0.42, 1];

function glyph(color: number[], strokes: Stroke[]): MeshPart {
  const points = strokes.flatMap((stroke) => stroke.slice(1).flatMap((point, at) => [stroke[at], point]));
  return {
    mode: 'lines',
    positions: new Float32Array(points.flat()),
    colors: [{ set: 0, values: new Float32Array(points.flatMap(() => color)) }],
    uvs: [],
    indices: Uint32Array.from(points.keys()),
  };
}

/** A closed polygon around the Z axis. */
const ring = (radius: number, z = 0, sides = 20): Stroke =>
  Array.from({ length: sides + 1 }, (_, at) => {
    const angle = (2 * Math.PI * (at + 0.5)) / sides;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  });

const turn = (stroke: Stroke): Stroke => stroke.map(([x, y, z]) => [z, x, y]);
const aroundEachAxis = (strokes: Stroke[]): Stroke[] => strokes.flatMap((it) => [it, turn(it), turn(turn(it))]);
const cone = (base: Stroke): Stroke[] => base.map((corner) => [[0, 0, 0], corner]);
const rails = (start: Stroke, z: number): Stroke[] => start.map(([x, y, from]) => [[x, y, from], [x, y, z]]); // prettier-ignore

/** Line drawings whose sizes are in pixels, except the bone, which is stretched between two joints. All face -Z. */
// prettier-ignore
export const GLYPHS = {
  ambient: glyph(LIGHT, aroundEachAxis([ring(8)])),
  point: glyph(LIGHT, aroundEachAxis([ring(4), [[0, 0, 7], [0, 0, 13]], [[0, 0, -7], [0, 0, -13]]])),
  directional: glyph(LIGHT, [ring(8), ...rails(ring(8, 0, 4), -18), [[0, 0, 0], [0, 0, -34]], [[-3, 0, -27], [0, 0, -34], [3, 0, -27]]]),
  spot: glyph(LIGHT, [ring(11, -26), ...cone(ring(11, -26, 4))]),
  camera: glyph(CAMERA, [ring(14, -24, 4), ...cone(ring(14, -24, 4)), [[-6, 12, -24], [0, 18, -24], [6, 12, -24], [-6, 12, -24]]]),
  joint: glyph(JOINT, aroundEachAxis([ring(3, 0, 8)])),
  bone: glyph(JOINT, [[[0, 0, 0], [1, 0, 0]]]),
  missing: glyph(MISSING, [ring(17, 12, 4), ring(17, -12, 4), ...rails(ring(17, 12, 4), -12), ...cone([...ring(17, 12, 4), ...ring(17, -12, 4)])]),
};

export type Glyph = keyof typeof GLYPHS;
