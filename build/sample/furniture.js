// The café's meshes, in inches. Each maps its material symbols to shapes.
import { bezier, box, curve, lathe, mapVertices, moved, patch, polar, range, textured, tube } from './shapes.js';

const X = [1, 0, 0];
const Y = [0, 1, 0];
const Z = [0, 0, 1];

export const ROOM = 46;
const WALL_HEIGHT = 64;

export const tableTop = {
  surface: textured(lathe(64, '0,0 23,0', '23,0 23.8,0.4 24,1 23.8,1.4 23.4,1.5', '23.4,1.5 0,1.5'), ([x, y]) => [
    0.5 + x / 49,
    0.5 + y / 49,
  ]),
};

export const tableBase = {
  base: lathe(20, '10,0 10,0.6', '10,0.6 6,1.3 2.6,2.8 1.4,6 2.2,10 1.3,15 1.2,25 3,27.6 8,28.5'),
};

const backHoop = (t, width, height) => {
  const [x, rise] = polar(width, 180 * t);
  const z = 17 + height * Math.abs(rise / width) ** 0.5;
  return [x * (0.85 + (z - 17) / 50), 5 + (z - 17) * 0.24 + (2 * (8 - Math.abs(x))) / 8, z];
};
const eased = (t) => (1 - Math.cos(Math.PI * t)) / 2;

/** A bentwood chair that faces -Y. */
export const chair = {
  frame: [
    ...lathe(24, '0,16.4 8.2,16.4', '8.2,16.4 8.6,17.2 8.3,18 7.2,18'),
    ...range(4, (leg) =>
      tube(
        curve(3, (t) => polar(7 + 2.4 * (1 - t) ** 2, 45 + 90 * leg, 16.6 * t)),
        (t) => 0.5 + 0.25 * t,
        polar(1, 135 + 90 * leg, 0),
      ),
    ).flat(),
    ...tube(
      curve(20, (t) => polar(7.1, 360 * t, 9)),
      0.35,
      Z,
      6,
    ),
    ...tube(
      curve(22, (t) => backHoop(eased(t), 7.2, 17)),
      0.62,
      Y,
    ),
    ...tube(
      curve(16, (t) => backHoop(eased(t), 3.4, 12.5)),
      0.45,
      Y,
      6,
    ),
  ],
  seat: lathe(24, '7.3,17.9 7,18.6 5.5,19 0,19.2'),
};

export const floor = {
  surface: textured(box([-ROOM, -ROOM, -0.5], [ROOM, ROOM, 0]), ([x, y]) => [x / 11.5, y / 11.5]),
  slab: box([-ROOM - 3, -ROOM, -4], [ROOM, ROOM + 3, -0.5]),
};

/** A wall on the X axis that faces -Y, with room behind its -X end for the other wall. */
export const wall = (overhang) => ({
  plaster: box([-ROOM - overhang, 0, -0.5], [ROOM, 3, WALL_HEIGHT]),
  panels: [
    ...box([-ROOM, -0.5, 0], [ROOM, 0, 33]),
    ...box([-ROOM, -1.3, 0], [ROOM, 0, 5]),
    ...box([-ROOM, -1.8, 33], [ROOM, 0, 34.5]),
    ...range(9, (i) => box([-ROOM + 11.1875 * i, -1.1, 5], [-ROOM + 11.1875 * i + 2.5, 0, 33])).flat(),
  ],
});

export const picture = {
  frame: box([-18, -1, -9.5], [18, 0, 9.5]),
  canvas: [patch(range(2, (j) => range(2, (i) => [34 * i - 17, -1.1, 17 * j - 8.5])))],
};

export const shelf = {
  board: textured(box([-22, -7, 0], [22, 0, 1.2]), ([x, y, z]) => [0.5 + x / 49, 0.5 + (y + z) / 49]),
  brackets: [-16, 16].flatMap((x) =>
    tube(
      [
        [x, 0, -5],
        [x, -5.5, 0],
      ],
      0.35,
      X,
      6,
    ),
  ),
};

export const jar = {
  body: lathe(14, '2.1,0 2.4,0.6 2.4,5 1.9,5.8'),
  lid: lathe(14, '2.1,5.8 2.1,6.7', '2.1,6.7 0,6.8'),
};

function leaf(i) {
  const [reach, height] = [11 - 0.38 * i, 22 + 1.5 * i];
  const heading = 137.5 * i;
  const spine = [polar(0.5, heading, 12), polar(1, heading, height + 4), polar(reach, heading, height)];
  const rows = curve(7, (t) =>
    [1, 0, -1].map((side) => {
      const width = 0.1 + 2.3 * Math.sin(Math.PI * t ** 1.7);
      const across = polar(side * width, heading + 90, Math.abs(side) * width * 0.35);
      return bezier(spine, t).map((value, axis) => value + across[axis]);
    }),
  );
  const underside = mapVertices([patch(rows.map((row) => row.toReversed()))], ({ position, normal }) => ({
    position: position.map((value, axis) => value + 0.05 * normal[axis]),
  }));
  return [patch(rows), ...underside];
}

export const plant = {
  pot: lathe(20, '4.6,0 6.3,11', '6.3,11 6.9,11.1 7,13.4 6.1,13.5', '6.1,13.5 6,12'),
  soil: moved(lathe(20, '6.1,0 0,0.4'), [0, 0, 12]),
  leaves: range(17, leaf).flat(),
};
