import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openInTool } from '../../../../electron/app/programs.ts';

test('a file is handed to the program of its tool, whatever version the owner names', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'daedal-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // Node stands in for the tool, and the file that it opens leaves a mark.
  const [file, mark] = [join(folder, 'a b & c.cjs'), join(folder, 'mark')];
  writeFileSync(file, `require('fs').writeFileSync(${JSON.stringify(mark)}, process.argv[1])`);
  await openInTool({ Maya: process.execPath }, 'Maya 2020', file);
  await expect.poll(() => readFileSync(mark, 'utf8'), { timeout: 30_000 }).toBe(file);
});

test('a tool with no program, or with one that is gone, says where to choose it', async () => {
  await expect(openInTool({}, 'Maya', 'a.dae')).rejects.toThrow(/No program is set for Maya.*Preferences/);
  const gone = { Maya: join(tmpdir(), 'daedal-gone', 'maya') };
  await expect(openInTool(gone, 'Maya', 'a.dae')).rejects.toThrow(/Maya did not start.*Preferences/);
});
