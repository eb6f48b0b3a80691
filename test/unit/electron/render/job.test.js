import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { picturePaths } from '../../../../electron/render/job.ts';

test('files with equal names get distinct pictures, even where letter case does not count', () => {
  const pictures = picturePaths(['a/box.dae', 'b/box.zae', 'c/Box.dae', 'box-2.dae', 'lid.v2.dae'], 'out');
  expect(pictures.map((path) => basename(path))).toEqual([
    'box.png',
    'box-2.png',
    'Box-3.png',
    'box-2-2.png',
    'lid.v2.png',
  ]);
});
