import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { pairWith } from './support/working.js';

test("under the system's Node, which may be too old for the library, status tells the same", async () => {
  const { ann } = await pairWith('sqlite', { 'a.txt': 'a', 'deep/b.txt': 'b', 'deep/c.txt': 'c' });
  ann.write('a.txt', 'A');
  ann.write('deep/new.txt', 'n');
  rmSync(ann.at('deep/b.txt'));
  const env = { ...process.env, DAEDAL_USER: 'ann', ELECTRON_RUN_AS_NODE: undefined };
  const status = (cwd) =>
    spawnSync('node', [resolve('bin/daedal.cjs'), 'library', 'status'], { cwd, env, encoding: 'utf8' });
  expect(status(ann.at('deep')).stdout).toBe(
    'a.txt: modified, not checked out\ndeep/b.txt: missing\ndeep/new.txt: not added\n',
  );
  expect(status(ann.at('..'))).toMatchObject({ status: 2, stderr: expect.stringContaining('no working folder') });
});
