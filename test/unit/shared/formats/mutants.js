import fc from 'fast-check';
import { InputError } from '../../../../shared/errors.ts';

const TRAPS = ['-1', '0', '4294967295', '99999999999', '1e999', 'nan', '/', '\\\n', '\n', ',', '#', '<', '\0\0\0\0'];

const splice = fc.record({
  at: fc.noBias(fc.nat()),
  cut: fc.oneof({ weight: 9, arbitrary: fc.nat(6) }, fc.constant(Infinity)),
  put: fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom(...TRAPS.map((trap) => Buffer.from(trap)), Buffer.alloc(4, 0xff)),
  ),
  overwrite: fc.boolean(),
});

function mutate(bytes, { at, cut, put, overwrite }) {
  const start = at % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, start), put, bytes.subarray(start + (overwrite ? put.length : cut))]);
}

/** Feeds seeded mutations of `sample` to `read`, which may succeed or throw an InputError, and nothing else. */
export function assertSurvivesMutation(sample, read, numRuns = 1500) {
  const survives = fc.asyncProperty(fc.array(splice, { minLength: 1, maxLength: 3 }), async (splices) => {
    try {
      await read(new Uint8Array(splices.reduce(mutate, Buffer.from(sample))));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  return fc.assert(survives, { seed: 7, numRuns });
}
