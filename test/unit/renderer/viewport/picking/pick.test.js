import { Box3, Vector2 } from 'three';
import { expect, test } from 'vitest';
import { Orbit } from '../../../../../renderer/viewport/camera/orbit.ts';
import { BoxIndex } from '../../../../../renderer/viewport/picking/box-index.ts';
import { pick, probeAt } from '../../../../../renderer/viewport/picking/pick.ts';
import { node, sceneOf } from '../../outliner/scenes.js';
import { card, moved, root, square, squarePart, staged } from '../scenes.js';

/** Picks at a point of the plane Z = 0, in a view of 600 pixels and about three units. */
function pickAt(scene, x, y, side = 'front') {
  const index = new BoxIndex();
  for (const drawable of staged(scene).stage.all()) index.add(drawable);
  const orbit = new Orbit();
  orbit.lookFrom(side);
  const pointer = new Vector2(x, y).multiplyScalar(2 / orbit.height);
  return pick(index, probeAt(orbit.camera(1, new Box3()), pointer, 600), () => true);
}

test('the nearest surface wins', () => {
  const scene = sceneOf(root(2, 3), card(2), card(3, moved(1, 0, 1)), square());
  expect(pickAt(scene, 0.5, 0).drawable.placement.path).toBe('1/3');
  expect(pickAt(scene, -0.5, 0).drawable.placement.path).toBe('1/2');
  expect(pickAt(scene, -1.2, 0)).toBeUndefined();
});

test.each([1, -1])('of two faces back to back, the one that faces the eye wins, at an X scale of %i', (x) => {
  const back = squarePart({ symbol: 'back', indices: new Uint32Array([2, 1, 0, 3, 2, 0]) });
  const scene = sceneOf(
    root(2),
    card(2, { transforms: [{ kind: 'scale', values: [x, 1, 1] }] }),
    square([back, squarePart()]),
  );
  for (const side of ['front', 'back']) expect(pickAt(scene, 0.3, 0.1, side).part.symbol).toBe(side);
});

test('a flattened mesh can be picked', () => {
  const scene = sceneOf(root(2), card(2, { transforms: [{ kind: 'scale', values: [1, 1, 0] }] }), square());
  expect(pickAt(scene, 0.3, 0.1).point.x).toBeCloseTo(0.3);
});

test.each(['lines', 'points'])('%s are picked from a few pixels away', (mode) => {
  const scene = sceneOf(root(2), card(2), square([squarePart({ mode, indices: new Uint32Array([1, 2]) })]));
  expect(pickAt(scene, 1.01, 1).part.mode).toBe(mode);
  expect(pickAt(scene, 1.1, 1)).toBeUndefined();
});

test('a marker wins over the surface in front of it', () => {
  const camera = node(3, [], { instances: [{ kind: 'camera', key: 30, target: 31 }], ...moved(0, 0, -1) });
  const scene = sceneOf(root(2, 3), card(2), camera, square());
  expect(pickAt(scene, 0.03, 0).drawable.glyph).toBe('camera');
  expect(pickAt(scene, 0.3, 0).drawable.glyph).toBeUndefined();
});
