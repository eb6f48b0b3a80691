import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeyMap } from '../../../../shared/xml/key.ts';
import { SEEDED } from './arbitrary.js';

test('a map by key holds what a Map does, and lists it in the order of the keys', () => {
  const key = fc.oneof(fc.integer({ min: 1020, max: 1028 }), fc.nat(5_000_000));
  fc.assert(
    fc.property(fc.array(fc.tuple(key, fc.option(fc.nat(), { nil: undefined }))), (writes) => {
      const [ours, plain] = [new KeyMap(), new Map(writes)];
      for (const [key, value] of writes) ours.set(key, value);
      for (const key of [-1, 0, 1024, ...plain.keys()]) expect(ours.get(key)).toBe(plain.get(key));
      expect(ours.values()).toEqual([...plain].sort(([a], [b]) => a - b).flatMap(([, value]) => value ?? []));
    }),
    SEEDED,
  );
});
