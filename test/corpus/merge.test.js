import fc from 'fast-check';
import { readFileSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { versionOf } from '../../shared/collada/root.ts';
import { dice, diff, documentOf, edited, expectSoundMerge } from '../unit/support/merging.js';
import { canValidate, CORPUS, corpusFiles, schemaErrors } from './schemas.js';

const ROUNDS = Number(process.env.DAEDAL_MERGE_ROUNDS ?? 2);

function isReadable(path) {
  try {
    return documentOf(readFileSync(path)).root.attribute('version') >= '1.4';
  } catch {
    return false;
  }
}

const files = (canValidate ? corpusFiles(/\.dae$/i) : [])
  .filter((path) => relative(CORPUS, path).startsWith('real') && statSync(path).size < 600_000)
  .filter(isReadable);

describe.skipIf(!canValidate)(
  'merging random edits (skipped without ../shared or xmllint)',
  { timeout: 600_000 },
  () => {
    test('keeps real files sound and valid', async () => {
      for (const [seed, path] of files.entries()) {
        const base = readFileSync(path);
        const rounds = [];
        expect(
          diff(
            base,
            base.toString('latin1').includes('\0')
              ? base
              : Buffer.from(base.toString('latin1').replace(/>\s+</g, '><'), 'latin1'),
          ),
          path,
        ).toEqual([]);
        for (const rolls of fc.sample(fc.tuple(dice, dice), { seed, numRuns: ROUNDS })) {
          const [ours, theirs] = [await edited(path, rolls[0]), await edited(path, rolls[1])];
          try {
            rounds.push([ours, theirs, ...expectSoundMerge(base, ours, theirs)]);
          } catch (error) {
            throw new Error(`${path} with ${JSON.stringify(rolls)}`, { cause: error });
          }
        }
        const errors = schemaErrors(versionOf(documentOf(base)), rounds.flat());
        for (const round of rounds) {
          const [ours, theirs, ...results] = errors.splice(0, round.length);
          if (!ours.length && !theirs.length) expect(results.flat(), path).toEqual([]);
        }
      }
    });
  },
);
