import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitStack } from '../../../../shared/scene/fit-stack.ts';
import { multiply, rotation, scaling, translation } from '../../../../shared/scene/matrix.ts';
import { NEUTRAL, stackMatrix } from '../../../../shared/scene/transform.ts';
import { SEEDED } from '../xml/arbitrary.js';

const step = (kind, values = NEUTRAL[kind], sid = undefined) => ({ kind, values: [...values], sid });
const AXES = { X: [1, 0, 0], Y: [0, 1, 0], Z: [0, 0, 1] };
const euler = (order, angles, prefix = 'rotate') =>
  [...order].map((axis, at) => step('rotate', [...AXES[axis], angles[at]], prefix + axis));
const kinds = (stack) => stack.map(({ kind }) => kind);

function expectFits(stack, target) {
  const fitted = fitStack(stack, target);
  expect(stackMatrix(fitted)).toEqual(target.map((value) => expect.closeTo(value, 3)));
  return fitted;
}

const triple = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
const angles = fc.oneof(
  triple(-179, 179),
  triple(-2, 2).map((turns) => turns.map((turn) => 90 * turn)),
);
const pose = fc
  .tuple(triple(-50, 50), angles, triple(1, 5), fc.constantFrom(1, -1))
  .map(([at, turned, [x, y, z], mirror]) =>
    [translation(...at), stackMatrix(euler('ZYX', turned)), scaling(mirror * x, y, z)].reduce(multiply),
  );

test('a stack that can reach any pose keeps its form', () => {
  const stacks = fc
    .tuple(fc.constantFrom('XYZ', 'ZYX', 'YXZ', 'ZXY', 'XZY', 'YZX'), angles)
    .chain(([order, old]) =>
      fc.constantFrom(
        [step('translate'), ...euler(order, old), step('scale')],
        [
          step('translate'),
          ...euler('ZYX', [10, 20, 30], 'jointOrient'),
          ...euler(order, old),
          ...euler('X', [40], 'rotateAxis'),
          step('scale'),
        ],
        [
          step('translate'),
          step('translate', [1, 2, 3], 'rotatePivot'),
          ...euler(order, old),
          step('translate', [-1, -2, -3], 'rotatePivotInverse'),
          step('scale'),
        ],
        [step('translate'), step('rotate', [0.6, 0.8, 0, old[0]]), step('scale')],
        [step('matrix')],
      ),
    );
  fc.assert(
    fc.property(stacks, pose, (stack, target) => void expect(kinds(expectFits(stack, target))).toEqual(kinds(stack))),
    { ...SEEDED, numRuns: 2000 },
  );
});

test('any stack reaches any pose, and loses no step', () => {
  const steps = [
    step('translate', [1, 2, 3]),
    ...euler('XY', [30, 50]),
    step('scale', [1, 2, 3]),
    step('skew', [20, 0, 1, 0, 1, 0, 0]),
    step('lookat', [1, 1, 1, 0, 0, 0, 0, 1, 0]),
  ];
  fc.assert(
    fc.property(
      fc.shuffledSubarray(steps),
      pose,
      (stack, target) => void expect(expectFits(stack, target).length).toBeGreaterThanOrEqual(stack.length),
    ),
    SEEDED,
  );
});

test('only the numbers that must change do', () => {
  const stack = [
    step('translate', [0.123456789, 2, 3]),
    ...euler('ZYX', [10, 740, 0]),
    step('scale', [1, 1, 1.000000123]),
  ];
  const values = (target) => fitStack(stack, target).map((each) => each.values);
  const old = stack.map((each) => each.values);
  expect(values(multiply(translation(0, 5, 0), stackMatrix(stack)))).toEqual(old.with(0, [0.123456789, 7, 3]));
  expect(values(stackMatrix(stack.with(2, step('rotate', [0, 1, 0, 750]))))).toEqual(old.with(2, [0, 1, 0, 750]));
});

test('an empty stack gets plain steps, never a matrix', () => {
  expect(fitStack([], [translation(1, 2, 3), rotation([0, 1, 0], 30), scaling(2, 2, 2)].reduce(multiply))).toEqual([
    step('translate', [1, 2, 3]),
    step('rotate', [0, 1, 0, 30]),
    step('scale', [2, 2, 2]),
  ]);
});
