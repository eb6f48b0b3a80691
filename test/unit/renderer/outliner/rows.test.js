import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Rows } from '../../../../renderer/outliner/rows.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { node, sceneOf } from './scenes.js';

const listed = (rows) => Array.from({ length: rows.count }, (_, row) => rows.at(row));
const keysOf = (rows) => listed(rows).map(({ node }) => node.key);
const named = (text) => (placement) => placement.node.name.includes(text);

test('rows match a plain walk of the tree through any folding, adding and removing', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('add', 'add', 'open', 'close', 'remove'), fc.nat()), {
    size: 'large',
  });
  const property = fc.property(steps, (steps) => {
    const scene = sceneOf(node(0));
    const rows = new Rows(scene.root);
    const open = new Set([scene.root]);
    const walk = (placement) => [placement, ...(open.has(placement) ? placement.children.flatMap(walk) : [])];
    const setChildren = ({ node }, children, ...more) =>
      rows.follow(scene.apply({ items: [{ ...node, children }, ...more] }));
    steps.forEach(([action, choice], at) => {
      const all = scene.root.subtree();
      const target = all[choice % all.length];
      const { parent, step } = target;
      if (action === 'add') setChildren(target, [at + 1, ...target.node.children], node(at + 1));
      else if (!parent) return;
      else if (action === 'remove')
        setChildren(
          parent,
          parent.node.children.filter((key) => key !== step),
        );
      else {
        rows.setOpen(target, action === 'open');
        open[action === 'open' ? 'add' : 'delete'](target);
      }
      const expected = walk(scene.root);
      expect(keysOf(rows)).toEqual(expected.map(({ step }) => step));
      expect(all.map((each) => rows.rowOf(each))).toEqual(all.map((each) => expected.indexOf(each)));
    });
  });
  fc.assert(property, { seed: 7, numRuns: 60 });
});

test('a search keeps ancestors, and takes in what comes to match', () => {
  const scene = sceneOf(
    node(0, [1, 4]),
    node(1, [2, 3]),
    node(2),
    node(3, [], { name: 'lamp' }),
    node(4, [5]),
    node(5),
  );
  const rows = new Rows(scene.root, named('lamp'));
  expect(keysOf(rows)).toEqual([0, 1, 3]);
  rows.follow(scene.apply({ items: [node(5, [], { name: 'lamp 2' })] }));
  expect(keysOf(rows)).toEqual([0, 1, 3, 4, 5]);
  rows.follow(scene.apply({ items: [node(1, [2])], removed: [3] }));
  expect(keysOf(rows)).toEqual([0, 1, 4, 5]);
});

test('moving, revealing and drawing a row look at no other group', () => {
  const groups = Array.from({ length: 100 }, (_, at) => 1000 * (at + 1));
  const leavesOf = (group) => Array.from({ length: 50 }, (_, at) => group + at + 1);
  const items = groups.flatMap((group) => [node(group, leavesOf(group)), ...leavesOf(group).map((key) => node(key))]);
  const scene = sceneOf(node(0, groups), ...items);
  const rows = new Rows(scene.root);
  for (const group of scene.root.children.slice(1)) rows.setOpen(group, true);
  expect(rows.count).toBe(1 + 100 + 99 * 50);

  const leaf = scene.at('0/1000/1007');
  const change = scene.apply({
    items: [{ ...leaf.node, transforms: [{ key: 1, kind: 'translate', values: [1, 0, 0] }] }],
  });
  let looks = 0;
  for (const other of scene.root.children.slice(1).flatMap((group) => group.subtree())) {
    const { children } = other;
    Object.defineProperty(other, 'children', { get: () => (looks++, children) });
  }
  rows.follow(change);
  rows.reveal(leaf);
  expect(rows.at(rows.rowOf(leaf))).toBe(leaf);
  expect(rows.count).toBe(1 + 100 + 100 * 50);
  expect(looks).toBe(0);
});

test('the deepest chain that a scene may have can be revealed', () => {
  const { nesting } = LIMITS;
  const scene = sceneOf(...Array.from({ length: nesting }, (_, key) => node(key, [key + 1])));
  const rows = new Rows(scene.root);
  const [last] = scene.placementsOf(nesting - 1);
  rows.reveal(last);
  expect(rows.rowOf(last)).toBe(nesting - 1);
  expect(rows.at(nesting - 1)).toBe(last);
});
