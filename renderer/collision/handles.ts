import { Vector3, type Object3D, type Ray } from 'three';
import { halfSizes, isRadial, NO_MARGINS, pulled, type Primitive } from '../../shared/collision/margins';
import { column } from '../../shared/scene/matrix';
import { clamp, tidy } from '../ui/numbers';
import { AXIS_COLORS, sceneColor } from '../viewport/colors';
import type { Gesture } from '../viewport/overlay';
import type { View } from '../viewport/view';
import type { Draft } from './draft';
import { drawPoints } from './shape-drawing';

/** In pixels. */
const SIZE = 13;
const REACH = 10;
/** A handle that points more nearly at the eye than this cosine would jump at the least move. */
const END_ON = 0.985;

function handlesOf(shape: Primitive) {
  return NO_MARGINS.map((_, side) => {
    const axis = side >> 1;
    const outward = new Vector3(...column(shape.matrix, axis)).multiplyScalar(side % 2 ? 1 : -1);
    const half = halfSizes(shape)[axis];
    return { side, half, outward, at: new Vector3(...column(shape.matrix, 3)).addScaledVector(outward, half) };
  });
}

export const drawHandles = (shape: Primitive): Object3D[] =>
  handlesOf(shape).map(({ side, at }) => {
    const color = sceneColor(shape.kind === 'box' ? AXIS_COLORS[side >> 1] : isRadial(shape, side) ? 'accent' : 'text');
    return drawPoints(new Float32Array(at.toArray()), color, SIZE, true);
  });

/** How far along the handle's line the ray passes nearest. */
function along({ origin, direction }: Ray, at: Vector3, outward: Vector3): number {
  const cosine = direction.dot(outward);
  const apart = origin.clone().sub(at);
  return (apart.dot(outward) - cosine * apart.dot(direction)) / Math.max(1 - cosine * cosine, 1e-4);
}

/** A box's side or a round shape's end moves alone. A radius changes all the way round. */
export function grabHandle(draft: Draft, view: View, press: PointerEvent): Gesture | undefined {
  const shape = draft.primitive;
  if (!shape) return undefined;
  const { ray, pixelAt } = view.probe(press);
  const pixelOf = (at: Vector3) => pixelAt(at.distanceTo(ray.origin));
  const miss = (at: Vector3) => ray.distanceToPoint(at) / pixelOf(at);
  const [handle] = handlesOf(shape)
    .filter(({ at, outward }) => miss(at) <= REACH && Math.abs(outward.dot(ray.direction)) < END_ON)
    .sort((a, b) => miss(a.at) - miss(b.at));
  if (!handle) return undefined;
  const { side, half, at, outward } = handle;
  const before = draft.node.margins;
  const start = along(ray, at, outward);
  const min = Math.min(0, pixelOf(at) - (isRadial(shape, side) ? half : 2 * half));
  return {
    move(event) {
      const by = tidy(along(view.probe(event).ray, at, outward) - start, pixelOf(at));
      draft.change({ margins: pulled(shape, before ?? NO_MARGINS, side, clamp(by, { min })) });
    },
    end() {},
    cancel: () => draft.change({ margins: before }),
  };
}
