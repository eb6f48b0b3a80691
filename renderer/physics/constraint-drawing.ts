import { Group, type Object3D } from 'three';
import { isFree, isLocked } from '../../shared/physics/constraint';
import type { Constraint, Range } from '../../shared/physics/types';
import { drawLines } from '../collision/shape-drawing';
import { AXIS_COLORS, sceneColor } from '../viewport/colors';

const ARC_STEP = Math.PI / 24;
/** Of a range that has no end, in metres. */
const FAR = 1;

/** A point of the unit circle about an axis. The angle counts from the next axis. */
function around(axis: number, angle: number, radius = 1): number[] {
  const point = [0, 0, 0];
  [point[(axis + 1) % 3], point[(axis + 2) % 3]] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  return point;
}

const along = (axis: number, distance: number) => [0, 0, 0].with(axis, distance);

/** A fan over the angles that are allowed, or a ring where all are. */
function arc(axis: number, range: Range): number[] {
  const [from, to] = isFree(range) ? [-Math.PI, Math.PI] : range.map((end) => Math.max(-7, Math.min(end, 7)));
  const count = Math.ceil((to - from) / ARC_STEP) || 1;
  const rim = Array.from({ length: count + 1 }, (_, at) => around(axis, from + ((to - from) * at) / count));
  const spokes = isFree(range) ? [] : [rim[0], rim[count]].flatMap((end) => [0, 0, 0, ...end]);
  return [...spokes, ...rim.slice(1).flatMap((point, at) => [...rim[at], ...point])];
}

function byAxis(lines: (axis: number) => number[]): Object3D {
  return new Group().add(
    ...AXIS_COLORS.map((name, axis) => drawLines(new Float32Array(lines(axis)), sceneColor(name))),
  );
}

/**
 * `limits` and `track` go in the reference frame, and `pointer` in the attachment's. The track is in metres; the
 * others are one unit in size.
 */
export function drawConstraint({ angular, linear }: Constraint): Record<'limits' | 'track' | 'pointer', Object3D> {
  const turns = (axis: number) => !isLocked(angular.limits[axis]);
  const needles = [0, 1, 2].filter(turns).flatMap((axis) => [0, 0, 0, ...around(axis, 0, 1.25)]);
  const cross = [0, 1, 2].flatMap((axis) => [...along(axis, -0.15), ...along(axis, 0.15)]);
  return {
    limits: byAxis((axis) => [0, 0, 0, ...along(axis, 0.7), ...(turns(axis) ? arc(axis, angular.limits[axis]) : [])]),
    track: byAxis((axis) =>
      linear.limits[axis].flatMap((end) => along(axis, Number.isFinite(end) ? end : Math.sign(end) * FAR)),
    ),
    pointer: drawLines(new Float32Array([...needles, ...cross]), '#ffffff'),
  };
}
