import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { libraryItems } from '../../shared/collada/asset.ts';
import { dae, node } from '../unit/support/collada.js';
import { embed, expectLook, expectSameBounds, extract, lookOf, pack } from '../unit/support/look.js';
import { folderOf, openAt } from '../unit/support/workspace.js';
import { canValidate, CORPUS, corpusFiles, schemaErrors } from './schemas.js';

const hasCorpus = existsSync(CORPUS);
const has = (program, flag) => !spawnSync(program, [flag]).error;

function isValid(path) {
  const text = readFileSync(path);
  return !canValidate || !schemaErrors(text.includes('2008/03/COLLADA') ? '1.5' : '1.4', [text])[0].length;
}

const documentsNamedBy = async (path) => {
  const { assets } = (await openAt(path)).workspace;
  return assets.referencesOf(assets.main).filter(({ kind }) => kind === 'document');
};

const topNodes = (document) => libraryItems(document, 'visual_scene')[0]?.all('node') ?? [];

/** `path` is a copy, in a folder `work` that holds all that it needs. */
async function expectRoundTrips(at, path) {
  const [look, wasValid] = [await lookOf(path), isValid(path)];
  async function expectSame(result) {
    await expectLook(result, look);
    if (wasValid && result.endsWith('.dae')) expect(isValid(result), `${result} is valid`).toBe(true);
  }
  await pack(path, at('packed'));
  for (const type of ['zae', 'kmz']) await pack(path, at(`packed.${type}`));
  await embed(path, at('embedded.dae'));
  await expectSame(at('embedded.dae'));
  expect(await documentsNamedBy(at('embedded.dae'))).toEqual([]);

  const choices = [
    topNodes,
    (document) => libraryItems(document).filter(({ name }) => /^(geometry|material)$/.test(name)),
  ];
  for (const choose of choices) {
    cpSync(at('embedded.dae'), at('split.dae'));
    const { main } = (await openAt(at('split.dae'))).workspace.assets;
    if (!topNodes(main).length || !choose(main).length) continue;
    await extract(at('split.dae'), choose, at('work/extracted.dae'), true);
    await expectSame(at('split.dae'));
    if (wasValid) expect(isValid(at('work/extracted.dae'))).toBe(true);
    await embed(at('split.dae'));
    rmSync(at('work/extracted.dae'));
    await expectSame(at('split.dae'));
  }

  renameSync(at('work'), at('away'));
  renameSync(at('packed'), at('moved'));
  for (const packed of [join('moved', basename(path)), 'packed.zae', 'packed.kmz']) await expectSame(at(packed));
  renameSync(at('away'), at('work'));
  return look;
}

describe.skipIf(!hasCorpus)('embed, extract and pack keep what a file shows (skipped without ../shared)', () => {
  const files = hasCorpus ? corpusFiles(/\.dae$/i).filter((path) => /[\\/]xml[\\/]uri[\\/]/.test(path)) : [];
  test.each(files.map((path) => [relative(CORPUS, path), path]))('%s', async (_, path) => {
    const at = folderOf();
    const folder = join('work', basename(dirname(path)));
    cpSync(dirname(path), at(folder), { recursive: true });
    await expectRoundTrips(at, at(join(folder, basename(path))));
  });

  const ASSEMBLIES = {
    'metres, Z up': [
      { up: 'Z_UP' },
      'sketchup14-cafe-table/meshes/cafe_table.dae',
      'sketchup13-door-handle/meshes/handle.dae',
      'colladamaya-utf16/cube_UTF16LE.dae',
    ],
    'centimetres, Y up, with parts shown twice': [
      { meter: 0.01 },
      'sketchup13-door-handle/meshes/handle.dae',
      'sketchup14-cafe-table/meshes/cafe_table.dae',
      'sketchup14-cafe-table/meshes/cafe_table.dae',
      'colladamaya-utf16/cube_UTF16LE.dae',
      'colladamaya-utf16/cube_UTF16LE.dae',
    ],
  };

  function assemble(at, [frame, ...parts]) {
    for (const part of parts)
      cpSync(join(CORPUS, 'real', part.split('/')[0]), at(`work/${part.split('/')[0]}`), { recursive: true });
    const places = parts.map((part, index) =>
      node(
        `ID${index + 1}`,
        `<translate>${(2 * index) / (frame.meter ?? 1)} 0 ${index}</translate><rotate>0 1 0 ${30 * index}</rotate>`,
        `<instance_node url="${part}"/>`,
      ),
    );
    writeFileSync(at('work/assembly.dae'), dae({ ...frame, scene: places }));
    return at('work/assembly.dae');
  }

  describe.each(Object.entries(ASSEMBLIES))('an assembly in %s', (_, assembly) => {
    test('keeps triangles, bounds and materials', { timeout: 300_000 }, async () => {
      const at = folderOf();
      const { triangles, things } = await expectRoundTrips(at, assemble(at, assembly));
      expect([triangles > 100, things.includes('missing')]).toEqual([true, false]);
    });

    async function embedded() {
      const path = assemble(folderOf(), assembly);
      const { bounds } = await lookOf(path);
      const { preview } = await embed(path);
      expect(preview.renamed.map(({ from }) => from)).toContain('ID1');
      return { path, bounds };
    }

    test.skipIf(!has('assimp', 'version'))('has the same bounds in assimp (skipped without it)', async () => {
      const { path, bounds } = await embedded();
      spawnSync('assimp', ['export', path, `${path}.stl`]);
      const corners = [...readFileSync(`${path}.stl`, 'utf8').matchAll(/vertex (\S+) (\S+) (\S+)/g)];
      const extreme = (pick) => [1, 2, 3].map((axis) => pick(...corners.map((corner) => Number(corner[axis]))));
      expectSameBounds({ min: extreme(Math.min), max: extreme(Math.max) }, bounds);
    });

    test.skipIf(!has('blender', '--version'))(
      'has the same bounds in Blender (skipped without it)',
      { timeout: 300_000 },
      async () => {
        const { path, bounds } = await embedded();
        const script = join(import.meta.dirname, 'blender-bounds.py');
        const { stdout } = spawnSync('blender', ['--background', '--python', script, '--', path], { encoding: 'utf8' });
        expectSameBounds(JSON.parse(/^BOUNDS (.*)/m.exec(stdout)[1]), bounds);
      },
    );
  });
});
