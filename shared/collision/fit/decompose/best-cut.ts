import { writeNormal } from '../../../geometry/quickhull';
import { sumOf } from '../../../numbers';
import { dot, normalize, subtract, type Vector } from '../../../scene/matrix';
import { beyond } from '../convex';
import { axesAround, cheapest, combined, extent, mean, moved, pointAt, width, WORLD_AXES } from '../points';
import { total, triangleAreas } from '../sampling';
import { halves, type Cut, type Knife } from './cut';
import type { Piece } from './piece';
import { principalAxes } from './spread';

interface Trial extends Cut {
  cost: number;
}

// prettier-ignore
const DIAGONALS: Vector[] = [[1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1]];

function tried(knife: Knife, piece: Piece, cut: Cut): Trial {
  const cost = knife.cost(piece, cut);
  return { normal: cut.normal, through: knife.middle, cost };
}

/** The plane that leaves the cheapest halves; or, if none saves much of the `waste`, the cheapest quarters. */
export function bestCut(knife: Knife, piece: Piece, waste = 0): Trial {
  const axes = principalAxes(piece.hull.points);
  const directions = [...axes, ...DIAGONALS.map((mix) => normalize(combined(axes, mix))), ...WORLD_AXES].filter(
    (direction, i, all) => all.findIndex((other) => Math.abs(dot(other, direction)) > 0.9999) === i,
  );
  const dent = deepestDent(piece);
  const trials = [
    ...facePlanes(piece),
    ...directions.flatMap((normal) => [across(piece, normal, 0.5), ...(dent ? [{ normal, through: dent }] : [])]),
    ...axes.flatMap((normal) => [0.25, 0.75].map((part) => across(piece, normal, part))),
  ].map((cut) => tried(knife, piece, cut));
  const best = refined(knife, piece, cheapest(trials, ({ cost }) => cost)[0]);
  if (piece.cost - best.cost >= 0.15 * waste || waste === 0) return best;

  // No single cut opens a ring or a cup.
  const options = [best, ...axes.map((normal) => tried(knife, piece, across(piece, normal, 0.5)))];
  const afterAnother = (half: Piece) =>
    Math.min(
      half.cost,
      ...principalAxes(half.hull.points).map((normal) => knife.cost(half, across(half, normal, 0.5))),
    );
  const twoCutsOn = (cut: Trial) => (cut.cost < Infinity ? sumOf(halves(piece, cut), afterAnother) : Infinity);
  return cheapest(options, (cut) => twoCutsOn(cut) + (cut === best ? 0 : 0.1 * waste))[0];
}

/** Slides and tilts a cut for as long as that pays, in ever smaller steps. */
function refined(knife: Knife, piece: Piece, start: Trial): Trial {
  let best = start;
  for (let round = 0, step = 0.25; round < 6 && step > 0.04; round++) {
    const before = best;
    const [x, , z] = axesAround(best.normal);
    const depth = width(piece.hull.points, best.normal);
    const moves = [
      (by: number): Cut => ({ normal: best.normal, through: moved(best.through, best.normal, 0.3 * by * depth) }),
      ...[x, z].map((side) => (by: number) => ({
        normal: normalize(moved(best.normal, side, by)),
        through: best.through,
      })),
    ];
    for (const move of moves) {
      for (const by of [step, -step]) {
        const trial = tried(knife, piece, move(by));
        // A cut along a face is not given up for a gain that is only the roughness of the hulls.
        if (trial.cost >= best.cost * 0.999) continue;
        best = trial;
        break;
      }
    }
    if (best.cost > before.cost * 0.995) step /= 2;
  }
  return best;
}

function across({ hull }: Piece, normal: Vector, part: number): Cut {
  const [least, most] = extent(hull.points, normal);
  const centre = mean(hull.points);
  return { normal, through: moved(centre, normal, least + part * (most - least) - dot(normal, centre)) };
}

function deepestDent({ points, planes }: Piece): Vector | undefined {
  let [deepest, depth] = [-1, 0];
  for (let i = 0; i < points.length; i += 3) {
    const distance = beyond(planes, points[i], points[i + 1], points[i + 2], -depth);
    if (-distance > depth) [deepest, depth] = [i / 3, -distance];
  }
  return deepest < 0 ? undefined : pointAt(points, deepest);
}

/** The planes of the largest faces that run through the piece: where things that were built come apart. */
function facePlanes(piece: Piece): Cut[] {
  const { points, indices, hull } = piece;
  const areas = triangleAreas(piece);
  const large = 0.004 * total(areas);
  const scratch = new Float64Array(3);
  const cuts: Cut[] = [];
  for (const triangle of cheapest(
    [...areas.keys()].filter((i) => areas[i] > large),
    (i) => -areas[i],
    60,
  )) {
    writeNormal(points, indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2], scratch);
    const [normal, through] = [normalize(pointAt(scratch, 0)), pointAt(points, indices[3 * triangle])];
    const isKnown = (cut: Cut) =>
      dot(cut.normal, normal) > 0.9999 && Math.abs(dot(normal, subtract(cut.through, through))) < 1e-4;
    if (extent(hull.points, normal)[1] - dot(normal, through) < 0.002 || cuts.some(isKnown)) continue;
    if (cuts.push({ normal, through }) >= 8) break;
  }
  return cuts;
}
