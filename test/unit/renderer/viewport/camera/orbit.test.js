import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { fileCamera } from '../../../../../renderer/viewport/camera/file-camera.ts';
import { Orbit } from '../../../../../renderer/viewport/camera/orbit.ts';
import { gridStep } from '../../../../../renderer/viewport/drawing/grid.ts';
import { IDENTITY, scaling } from '../../../../../shared/scene/matrix.ts';

const cornersOf = ({ min, max }) =>
  [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))));
const seen = (orbit, point, isOrthographic) => point.clone().project(orbit.camera(2, new Box3(), isOrthographic));

test.each([1e-3, 1, 1e4])(
  'a box of %f m is framed whole, between the clipping planes, over a grid of its order',
  (size) => {
    const box = new Box3(new Vector3(2, 0, 0).multiplyScalar(size), new Vector3(3, 1, 1).multiplyScalar(size));
    const orbit = new Orbit();
    orbit.frame(box, 0.7);
    for (const isOrthographic of [false, true]) {
      const corners = cornersOf(box).map((corner) => corner.project(orbit.camera(0.7, box, isOrthographic)));
      expect(Math.max(...corners.flatMap((corner) => corner.toArray().map(Math.abs)))).toBeLessThan(1);
      expect(Math.max(...corners.map(({ x }) => Math.abs(x)))).toBeGreaterThan(0.7);
    }
    expect(gridStep(orbit) / size).toBeCloseTo(0.1);
  },
);

test.each([false, true])('zooming keeps the anchor in place (orthographic: %s)', (isOrthographic) => {
  const orbit = new Orbit();
  const anchor = new Vector3(1, 0.5, -0.2);
  orbit.focus(anchor);
  const before = seen(orbit, anchor, isOrthographic);
  orbit.zoom(0.3, anchor);
  expect(seen(orbit, anchor, isOrthographic).sub(before).setZ(0).length()).toBeCloseTo(0);
});

test('the orbit stops at the poles, and takes up another camera exactly', () => {
  const orbit = new Orbit();
  orbit.turn(0, 9);
  expect(orbit.back.y).toBeCloseTo(1);
  const [eye, back] = [new Vector3(1, 2, 3), new Vector3(-2, 1, -2).normalize()];
  orbit.standAt(eye, back, 4);
  expect(orbit.camera(1, new Box3()).position.distanceTo(eye)).toBeCloseTo(0);
  expect(orbit.back.distanceTo(back)).toBeCloseTo(0);
});

test('a file camera keeps the extent that it states, in its own unit', () => {
  const lens = { type: 'perspective', near: 1, far: 100 };
  expect(fileCamera({ lens: { ...lens, y: 40 }, matrix: IDENTITY }, 2).fov).toBe(40);
  expect(fileCamera({ lens: { ...lens, x: 90 }, matrix: IDENTITY }, 2).projectionMatrix.elements[0]).toBeCloseTo(1);
  const flat = fileCamera({ lens: { ...lens, type: 'orthographic', x: 50 }, matrix: scaling(0.01, 0.01, 0.01) }, 2);
  expect(flat).toMatchObject({ right: 0.5, top: 0.25, near: 0.01, far: 1 });
});
