import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exporterOf } from '../../shared/ownership/owner.ts';
import { dae, node } from '../unit/support/collada.js';
import { renumbered, shuffled, summary, updateFrom } from '../unit/support/exports.js';
import { info, open } from '../unit/support/workspace.js';
import { CORPUS, corpusFiles } from './schemas.js';

const files = (existsSync(CORPUS) ? corpusFiles(/\.dae$/i) : [])
  .filter((path) => path.includes('/real/'))
  .map((path) => [relative(CORPUS, path), readFileSync(path, 'utf8')])
  .filter(
    ([, text]) =>
      /<COLLADA[^>]*version="1\.4/.test(text) && /<authoring_tool>\s*\w/.test(text) && !text.includes('\ufffd'),
  );

/** Rebinds, recolours, renames and deletes, as far as the file has things to do that to. */
async function tweak(file) {
  const all = (name) => file.workspace.assets.main.root.subtree().filter((element) => element.name === name);
  const [binding, colour] = [all('instance_material')[0], all('diffuse').flatMap((each) => each.all('color'))[0]];
  const [instance, material] = [binding?.parent.parent.parent, all('material').at(-1)];
  if (binding && material)
    await file.edit({
      kind: 'bind',
      instance: instance.key,
      symbol: binding.attribute('symbol'),
      material: material.key,
    });
  if (colour) await file.edit({ kind: 'setNumbers', element: colour.key, values: [0.1, 0.2, 0.3, 1] });
  const leaves = all('node').filter((node) => node.parent.name !== 'library_nodes' && !node.child('node'));
  if (leaves[0]) await file.edit({ kind: 'rename', element: leaves[0].key, value: 'Renamed' });
  const spare = leaves.slice(1).findLast((node) => node.child('instance_geometry') ?? node.child('instance_node'));
  if (spare) await file.edit({ kind: 'remove', element: spare.key });
}

/** Changes the first number of every mesh. */
const remodelled = (text) => text.replace(/(<mesh>[^]*?<float_array[^>]*>\s*)[^\s<]+/g, '$10.4242');

const drawn = async (text) => {
  const { triangles, bounds } = await info(text);
  return { triangles, bounds };
};

describe.skipIf(!files.length)('updates of real files (skipped without ../shared)', () => {
  test.each(files)('%s keeps its tweaks through an export with new ids in another order', async (_, text) => {
    const file = await open(text);
    await tweak(file);
    const tweaked = file.text();
    for (const exported of [text, shuffled(renumbered(text))]) {
      const { ignored = [], ...rest } = summary(await updateFrom(file, exported));
      expect([rest, ignored.filter((entry) => !entry.endsWith('still in the export'))]).toEqual([{}, []]);
      expect(file.text() === tweaked).toBe(true);
    }
    const { updated, questions } = await updateFrom(file, shuffled(renumbered(remodelled(text))));
    expect([questions, updated.filter(({ kind }) => kind !== 'geometry')]).toEqual([[], []]);
    expect(await drawn(file.text())).toEqual(await drawn(remodelled(tweaked)));
  });

  test.each(files.slice(1).map((each, at) => [...each, files[at][1]]))(
    '%s can become any other export',
    async (_, text, other) => {
      const file = await open(text);
      const as = exporterOf(file.workspace.assets.main);
      await updateFrom(file, other, { as });
      expect(await drawn(file.text())).toEqual(await drawn(other));
      expect(summary(await updateFrom(file, other, { as }))).toEqual({});
      await file.workspace.undo();
      expect(file.text() === text).toBe(true);
    },
  );

  test.each(files)('%s, once imported, is left as it is by its own export', async (_, text) => {
    const file = await open(dae({ tool: 'Houdini', meter: 0.01, up: 'X_UP', scene: node('floor') }), {
      'prop.dae': text,
    });
    const source = join(dirname(file.path), 'prop.dae');
    await file.workspace.openSource(source);
    await file.edit({ kind: 'importFile', source, carried: [] });
    const imported = file.text();
    expect(summary(await updateFrom(file, text, {}, 'prop.dae'))).toEqual({});
    expect(file.text() === imported).toBe(true);
  });
});
