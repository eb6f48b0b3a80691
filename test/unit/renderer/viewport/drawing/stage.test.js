import { expect, test } from 'vitest';
import { boundsOf } from '../../../../../renderer/viewport/drawing/bounds.ts';
import { IDENTITY } from '../../../../../shared/scene/matrix.ts';
import { node, sceneOf } from '../../outliner/scenes.js';
import { card, moved, NOTHING_HIDDEN, root, square, SQUARE, squarePart, staged } from '../scenes.js';

const shown = (stage) =>
  stage
    .all()
    .map(({ placement }) => placement.node.key)
    .sort();

test('a mesh that arrives after its instances is drawn by each', () => {
  const { stage, apply } = staged(sceneOf(root(2, 3), card(2), card(3)));
  expect(stage.triangles).toBe(0);
  expect(apply(square())).toEqual(['+2', '+3']);
  expect(stage.triangles).toBe(4);
});

test('moving or removing one node of a thousand touches that one alone', () => {
  const keys = Array.from({ length: 1000 }, (_, at) => at + 1000);
  const { stage, apply } = staged(sceneOf(root(...keys), ...keys.map((key) => card(key)), square()));
  expect(apply(card(1500, moved(9, 0, 0)))).toEqual(['-1500', '+1500']);
  expect(stage.reach.max.x).toBe(10);
  expect(apply(root(...keys.slice(1)))).toEqual(['-1000']);
  expect(stage.triangles).toBe(1998);
});

test('hiding, layers and isolation each take whole branches', () => {
  const { stage } = staged(sceneOf(root(2, 4), node(2, [3], { layers: ['props'] }), card(3), card(4), square()));
  const under = (state) => (stage.show({ ...NOTHING_HIDDEN, ...state }), shown(stage));
  expect(under({ hidden: new Set(['1/2']) })).toEqual([4]);
  expect(under({ isolated: new Set(['1/2']) })).toEqual([3]);
  expect(under({ isolated: new Set(['1/4']) })).toEqual([4]);
  expect(under({ hiddenLayers: new Set(['props']) })).toEqual([4]);
  expect(under({})).toEqual([3, 4]);
});

test('a hidden node that is deleted and brought back is still hidden', () => {
  const { stage, apply } = staged(sceneOf(root(2), card(2), square()));
  stage.show({ ...NOTHING_HIDDEN, hidden: new Set(['1/2']) });
  apply(root());
  apply(root(2));
  expect(shown(stage)).toEqual([]);
});

test('a skin follows its joint', () => {
  const skin = {
    bindShape: IDENTITY,
    inverseBinds: [IDENTITY],
    starts: new Uint32Array([0, 1, 2, 3, 4]),
    joints: new Int32Array(4),
    weights: new Float32Array(4).fill(1),
  };
  const body = node(3, [], { instances: [{ kind: 'mesh', key: 30, target: SQUARE, bindings: [], joints: [2] }] });
  const { stage, apply } = staged(sceneOf(root(2, 3), node(2, [], { role: 'joint' }), body, { ...square(), skin }));
  apply(node(2, [], { role: 'joint', ...moved(0, 5, 0) }));
  expect(boundsOf(stage.all()).min.y).toBe(4);
});

test.each([
  [3, 3],
  [500, 1],
])('with a line out to %i, the bounds end at %i', (reach, end) => {
  const line = squarePart({
    mode: 'lines',
    positions: new Float32Array([0, 0, 0, reach, 0, 0]),
    indices: new Uint32Array([0, 1]),
  });
  const mesh = { ...square([squarePart(), line]), box: { min: [-1, -1, 0], max: [reach, 1, 0] } };
  expect(boundsOf(staged(sceneOf(root(2), card(2), mesh)).stage.all()).max.x).toBe(end);
});

test('placeholders count in the bounds; lights, and nodes that are nowhere, do not', () => {
  const holding = (key, instance, x) => node(key, [], { instances: [{ key: -key, ...instance }], ...moved(x, 0, 0) });
  const light = holding(3, { kind: 'light', target: 70 }, -50);
  const broken = holding(4, { kind: 'missing', url: 'gone.dae#a' }, 7);
  const items = [
    card(2),
    light,
    broken,
    card(5, moved(NaN, 0, 0)),
    square(),
    { kind: 'light', key: 70, type: 'point' },
  ];
  const { stage } = staged(sceneOf(root(2, 3, 4, 5), ...items));
  expect(stage.all().map(({ glyph }) => glyph)).toEqual([undefined, 'point', 'missing']);
  expect([boundsOf(stage.all()).min.x, boundsOf(stage.all()).max.x]).toEqual([-1, 7]);
});
