import { expect, test } from 'vitest';
import { explainHandle, Grip, handlesOf } from '../../../../../renderer/viewport/tools/movable.ts';
import { column, scaling, translation } from '../../../../../shared/scene/matrix.ts';
import { node, sceneOf } from '../../outliner/scenes.js';
import { moved, root } from '../scenes.js';

const placing = (key, target) => node(key, [], { instances: [{ kind: 'node', key: 10 * key, target }] });
const scene = sceneOf(
  root(2, 3, 4, 5),
  placing(2, 7),
  placing(3, 7),
  placing(4, 9),
  node(5, [6]),
  node(6),
  node(7, [8]),
  node(8),
  node(9, [], { reference: '/props/crate.dae' }),
);
const handles = (...paths) =>
  handlesOf(
    scene,
    paths.map((path) => scene.at(path)),
  ).map(({ node }) => node.key);

test('a component, or a node of another file, is moved by the node that places it', () => {
  expect(handles('1/2/20', '1/4/40')).toEqual([2, 4]);
  expect(explainHandle(scene, scene.at('1/4/40'))).toBe(
    '“node 9” lives in crate.dae. The gizmo acts on “node 4”, which places it.',
  );
});

test('no node is moved twice, and the scene never', () => {
  expect(handles('1/5/6', '1/5', '1')).toEqual([5]);
  expect(handles('1/2/20/8', '1/3/30/8')).toEqual([8]);
  expect(explainHandle(scene, scene.at('1/2/20/8'))).toContain('All 2 copies');
  expect(explainHandle(scene, scene.at('1/5'))).toBeUndefined();
});

test('a preview and its edit agree, in the unit of the file', () => {
  const small = sceneOf({ ...root(2), frame: scaling(0.01, 0.01, 0.01) }, node(2, [], moved(100, 0, 0)));
  const grip = new Grip(small.at('1/2'));
  small.apply({ items: [grip.preview(translation(2, 0, 0))] });
  expect(column(small.at('1/2').world, 3)[0]).toBeCloseTo(3);
  expect(small.at('1/2').node.transforms).toBe(grip.node.transforms);
  expect(column(grip.stack(translation(2, 0, 0)), 3)[0]).toBeCloseTo(300);
});
