// A picture of a scene without a display or a graphics card.
import { turnedNormals } from '../formats/write/flatten';
import type { Pixels } from '../formats/write/subject';
import { shownChannels } from '../scene/appearance';
import { emptyBox, enclose, isEmpty } from '../scene/bounds';
import {
  add,
  length,
  multiply,
  rotation,
  scale,
  subtract,
  transformPoint,
  translation,
  type Matrix,
} from '../scene/matrix';
import type { Scene } from '../scene/scene';
import { meshMatrix, posedParts } from '../scene/skin';
import type { Binding, Box, MeshPart } from '../scene/types';
import type { Key } from '../xml/key';
import { Canvas } from './canvas';
import { Painter } from './paint';
import { shrunk } from './shrink';

const SAMPLES_A_SIDE = 3;
const MARGIN = 0.05;
/** In radii of the scene: enough perspective to give depth, and too little to distort. */
const DISTANCE = 5;
/** A forest of instances is thinned to about this, as a thumbnail cannot show more. */
const MOST_CORNERS = 300e6;

interface Shown {
  part: MeshPart;
  matrix: Matrix;
  binding?: Binding;
}

/** The images that a thumbnail shows. */
export const faceImages = (scene: Scene): Key[] => [
  ...new Set(
    scene.all('material').flatMap((material) => {
      const { diffuse, emission, transparent } = shownChannels(material, 'studio');
      return [diffuse, emission, transparent].flatMap((channel) => channel?.texture?.image ?? []);
    }),
  ),
];

/** From the front right and above, filling the square. Nothing, if the scene shows nothing. */
export function drawThumbnail(scene: Scene, pictures: Map<Key, Pixels>, side: number, hasLinearColors = false) {
  const shown = shownIn(scene);
  const box = emptyBox();
  for (const { part, matrix } of shown) enclose(box, part.positions, matrix);
  const view = !isEmpty(box) && viewOf(box);
  if (!view) return undefined;
  const frame = frameOf(shown, view, side * SAMPLES_A_SIDE);
  const [canvas, painter] = [new Canvas(side * SAMPLES_A_SIDE), new Painter(pictures, hasLinearColors)];
  const seeThrough: { depth: number; draw: () => void }[] = [];
  for (const { part, matrix, binding } of shown) {
    const [seen, paint] = [
      multiply(view, matrix),
      painter.paintOf(part, binding, scene.get('material', binding?.material)),
    ];
    const normals = () => part.normals && turnedNormals(part.normals, seen);
    const draw = () =>
      canvas.draw({ ...part, paint, points: projected(part.positions, seen, frame), normals: normals() });
    const [x, y, z] = part.positions;
    if (paint.opacity < 1 || paint.mask) seeThrough.push({ depth: transformPoint(seen, [x, y, z])[2], draw });
    else draw();
  }
  for (const { draw } of seeThrough.sort((a, b) => a.depth - b.depth)) draw();
  return shrunk(canvas.pixels(), side);
}

function shownIn(scene: Scene): Shown[] {
  const all = (scene.root?.subtree() ?? []).flatMap((placement) =>
    placement.node.instances.flatMap((instance) => {
      const mesh = instance.kind === 'mesh' && scene.get('mesh', instance.target);
      if (!mesh) return [];
      return posedParts(scene, placement, instance, mesh).map((part) => {
        const binding = instance.bindings.find(({ symbol }) => symbol === part.symbol);
        return { part, binding, matrix: meshMatrix(placement, instance) };
      });
    }),
  );
  const step = Math.ceil(all.reduce((sum, { part }) => sum + part.indices.length, 1) / MOST_CORNERS);
  return all.filter((_, at) => at % step === 0);
}

/** A flat thing, such as a sign or a floor, is seen more nearly face on. */
function viewOf({ min, max }: Box): Matrix | undefined {
  const [x, y, z] = subtract(max, min);
  const radius = length([x, y, z]) / 2;
  if (!(radius > 0 && radius < Infinity)) return undefined;
  const isThin = (size: number) => size < 0.1 * radius;
  const [turn, tilt] = isThin(y) ? [30, 45] : isThin(z) ? [20, 12] : isThin(x) ? [70, 12] : [35, 22];
  return [
    translation(0, 0, -DISTANCE * radius),
    rotation([1, 0, 0], tilt),
    rotation([0, 1, 0], -turn),
    translation(...scale(add(min, max), -0.5)),
  ].reduce(multiply);
}

/** From the camera's plane to pixels. */
interface Frame {
  zoom: number;
  x: number;
  y: number;
}

function frameOf(shown: Shown[], view: Matrix, side: number): Frame {
  const box = emptyBox();
  for (const { part, matrix } of shown)
    enclose(box, projected(part.positions, multiply(view, matrix), { zoom: 1, x: 0, y: 0 }));
  const [[width, height], [x, y]] = [subtract(box.max, box.min), scale(add(box.min, box.max), 0.5)];
  const zoom = (side * (1 - 2 * MARGIN)) / Math.max(width, height);
  return { zoom, x: side / 2 - zoom * x, y: side / 2 - zoom * y };
}

function projected(positions: Float32Array, m: Matrix, frame: Frame): Float32Array {
  const points = new Float32Array(positions.length);
  for (let at = 0; at < points.length; at += 3) {
    const x = positions[at], y = positions[at + 1], z = positions[at + 2]; // prettier-ignore
    const near = -1 / (m[2] * x + m[6] * y + m[10] * z + m[14]);
    points[at] = frame.x + frame.zoom * near * (m[0] * x + m[4] * y + m[8] * z + m[12]);
    points[at + 1] = frame.y - frame.zoom * near * (m[1] * x + m[5] * y + m[9] * z + m[13]);
    points[at + 2] = near;
  }
  return points;
}
