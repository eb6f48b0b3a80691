import { expect, test } from 'vitest';
import { refusalToMove, topmost } from '../../../../renderer/outliner/placements.ts';
import { node, sceneOf } from './scenes.js';

/** Nodes 1 and 2 each instance the component 5, which holds 6. */
const scene = sceneOf(
  node(0, [1, 2, 3]),
  node(1, [], { instances: [{ kind: 'node', key: 11, target: 5 }] }),
  node(2, [], { instances: [{ kind: 'node', key: 12, target: 5 }] }),
  node(3, [4]),
  node(4, [], { reference: 'other.dae' }),
  node(5, [6]),
  node(6),
);
const tops = (...paths) => topmost(paths.map((path) => scene.at(path))).map(({ step }) => step);
const refusal = (path, parent) => refusalToMove([scene.at(path)], scene.at(parent));

test('the topmost leave out the root and what lies in another', () => {
  expect(tops('0', '0/3/4', '0/3', '0/1/11/6', '0/1')).toEqual([3, 1]);
});

test('a node picked in two instances counts once, but two instances count twice', () => {
  expect(tops('0/1/11/6', '0/2/12/6')).toEqual([6]);
  expect(tops('0/1/11', '0/2/12')).toEqual([11, 12]);
});

test('a move is refused into itself, by any instance, and in a referenced file', () => {
  expect(refusal('0/1', '0/3')).toBeUndefined();
  expect(refusal('0/1', '0/1/11/6')).toMatch('into itself');
  expect(refusal('0/1/11/6', '0/2/12/6')).toMatch('into itself');
  expect(refusal('0/1', '0/3/4')).toMatch('read-only');
  expect(refusal('0/3/4', '0/1')).toMatch('read-only');
});
