import { expect, test } from 'vitest';
import { Layer } from '../../../../../renderer/viewport/drawing/layer.ts';
import { sceneOf } from '../../outliner/scenes.js';
import { card, moved, root, square, staged } from '../scenes.js';

function layerOf(...cards) {
  const drawables = staged(sceneOf(root(...cards.map(({ key }) => key)), ...cards, square())).stage.all();
  const layer = new Layer(() => [{}]);
  for (const drawable of drawables) layer.add(drawable);
  layer.prepare();
  return { layer, drawables, objects: () => layer.group.children };
}

const placesOf = ({ geometry }) =>
  Array.from({ length: geometry.instanceCount }, (_, at) => geometry.attributes.row0.getW(at));

test('instances share a batch unless their material or their handedness differs', () => {
  const mirror = { transforms: [{ kind: 'scale', values: [-1, 1, 1] }] };
  const objects = layerOf(card(2), card(3), card(4, {}, 801), card(5, mirror)).objects();
  expect(objects.map(({ geometry }) => geometry.instanceCount)).toEqual([2, 1, 1]);
  expect(objects.map(({ matrixWorld }) => matrixWorld.determinant())).toEqual([1, 1, -1]);
  expect(new Set(objects.map(({ geometry }) => geometry.attributes.position)).size).toBe(1);
});

test('a removal uploads only the instance that fills the gap', () => {
  const { layer, drawables, objects } = layerOf(...[2, 3, 4, 5, 6].map((key) => card(key, moved(key, 0, 0))));
  const { data } = objects()[0].geometry.attributes.row0;
  data.clearUpdateRanges();
  layer.remove(drawables[1]);
  layer.prepare();
  expect(placesOf(objects()[0])).toEqual([2, 6, 4, 5]);
  expect(data.updateRanges).toEqual([{ start: 12, count: 12 }]);
  layer.remove(drawables[4]);
  layer.prepare();
  expect(placesOf(objects()[0])).toEqual([2, 5, 4]);
});

test('vertices are freed with the last batch that uses them, and a released layer draws again', () => {
  const { layer, drawables, objects } = layerOf(card(2), card(3, moved(3, 0, 0), 801));
  const freed = [];
  for (const { geometry } of objects())
    geometry.addEventListener('dispose', () => freed.push('position' in geometry.attributes));
  layer.remove(drawables[0]);
  layer.prepare();
  layer.release();
  expect(freed).toEqual([false, true]);
  layer.prepare();
  expect(objects().map(placesOf)).toEqual([[3]]);
});

test('a drawable that leaves one layer stays in the others', () => {
  const { layer, drawables } = layerOf(card(2));
  const layers = [layer, new Layer(() => [{}]), new Layer(() => [{}])];
  for (const other of layers.slice(1)) other.add(drawables[0]);
  const sizesWithout = (at) => (layers[at].remove(drawables[0]), layers.map(({ size }) => size));
  expect([1, 1, 2, 0].map(sizesWithout)).toEqual([[1, 0, 1], [1, 0, 1], [1, 0, 0], [0, 0, 0]]); // prettier-ignore
});
