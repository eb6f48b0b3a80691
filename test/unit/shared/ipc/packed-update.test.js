import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../../../shared/ipc/packed-update.ts';
import { open } from '../../support/workspace.js';

test('an update arrives as it was sent', async () => {
  const text = readFileSync(resolve(import.meta.dirname, '../collada/everything.dae'), 'utf8');
  const { updates } = await open(text.replace('<node id="eye" name="eye">', '<node name="é😀">'));
  const { root, items } = updates[0];
  const arrived = unpack(structuredClone(pack({ root, items, removed: [7] })));
  const byKey = (list) => list.toSorted((a, b) => a.key - b.key);
  expect({ ...arrived, items: byKey(arrived.items) }).toEqual({ root, items: byKey(items), removed: [7] });
});
