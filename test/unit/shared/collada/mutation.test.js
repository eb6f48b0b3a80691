import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { Assets } from '../../../../shared/collada/assets.ts';
import { SceneDecoder } from '../../../../shared/collada/decoder.ts';
import { documentFindings, placeFindings } from '../../../../shared/collada/findings.ts';
import { buildMesh } from '../../../../shared/collada/mesh/build.ts';
import { Users } from '../../../../shared/collada/users.ts';
import { InputError } from '../../../../shared/errors.ts';
import { inspect } from '../../../../shared/inspect/details.ts';
import { Measurement } from '../../../../shared/scene/measure.ts';
import { Scene } from '../../../../shared/scene/scene.ts';
import { XmlDocument } from '../../../../shared/xml/document.ts';

const EVERYTHING = readFileSync(resolve(import.meta.dirname, 'everything.dae'), 'utf8');
const ODD = [
  '',
  '0',
  '-1',
  '1',
  '7',
  '2147483647',
  '99999999999',
  '1e308',
  'NaN',
  '0,5',
  'x',
  '#',
  '#%',
  'constructor',
  '__proto__',
];

function read(text) {
  const document = new XmlDocument('a.dae', Buffer.from(text));
  const assets = new Assets([document]);
  const decoder = new SceneDecoder(assets);
  const { recipes, ...update } = decoder.show();
  const measurement = new Measurement();
  measurement.expect(update);
  new Scene().apply(update);
  for (const { mesh, findings } of recipes.map(buildMesh)) {
    decoder.addFindings(mesh.key, findings);
    measurement.add(mesh);
    for (const { indices, positions } of mesh.parts)
      expect(indices.every((index) => 3 * index < positions.length)).toBe(true);
  }
  const context = { assets, users: new Users(assets), meshFacts: new Map() };
  for (const { key } of [...update.items, ...recipes]) inspect(context, assets.element(key));
  return {
    ...measurement.result(),
    diagnostics: placeFindings(assets, [...documentFindings(document), ...decoder.findings]),
  };
}

/** Swaps one match for an odd value, or for another match. */
const swapping = (pattern) => (text, at, other) => {
  const matches = [...text.matchAll(pattern)];
  const { index, 0: old } = matches[at % matches.length];
  const value = other % 2 ? ODD[other % ODD.length] : matches[other % matches.length][0];
  return text.slice(0, index) + value + text.slice(index + old.length);
};

const MUTATIONS = [
  swapping(/(?<==")[^"]*(?=")/g),
  swapping(/(?<=[> ])[-\w.]+(?=[ <])/g),
  swapping(/<\w+[^<>]*\/>|<(\w+)[^<>]*>[^<]*<\/\1>/g),
  swapping(/ \w+="[^"]*"/g),
];

test('the file to mutate is sound', () => expect(read(EVERYTHING)).toMatchObject({ triangles: 38, diagnostics: [] }));

test('a mutated file is read or refused, and never draws past its buffers', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(...MUTATIONS), fc.nat(), fc.nat()), { minLength: 1, maxLength: 6 }),
      (changes) => {
        try {
          read(changes.reduce((text, [mutate, ...picks]) => mutate(text, ...picks), EVERYTHING));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      },
    ),
    { seed: 3, numRuns: 4000, unbiased: true },
  );
}, 300_000);
