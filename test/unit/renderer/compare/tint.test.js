import { expect, test } from 'vitest';
import { tintOf } from '../../../../renderer/compare/tint.ts';
import { instance, node, studio } from '../../support/collada.js';
import { open } from '../../support/workspace.js';

const SCENE = studio({
  nodes: node('chair', instance('#triangle', '#blue')),
  scene: [node('seat', '<instance_node url="#chair"/>'), node('group', node('box', instance('#triangle', '#red')))],
});

test.each([
  [['seat'], [], ['Added', 'The same']],
  [['group'], [], ['The same', 'Changed']],
  [[], ['blue'], ['Changed', 'The same']],
  [[], ['triangle'], ['Changed', 'Changed']],
])('with %j added and %j changed, a component and a nested node are %j', async (only, changed, labels) => {
  const { scene, byId } = await open(SCENE);
  const keys = (ids) => ids.map((id) => byId(id).key);
  const marks = { own: { only: keys(only), changed: keys(changed) }, other: { only: [], changed: [] } };
  const { toneOf } = tintOf({ name: 'old.dae', marks }, scene, 'both');
  const placements = keys(['chair', 'box']).map((key) => scene.placementsOf(key)[0]);
  expect(placements.map((placement) => toneOf(placement, placement.node.instances[0]).label)).toEqual(labels);
});
