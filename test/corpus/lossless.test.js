import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { set } from '../../electron/cli/set.ts';
import { openFile } from '../../electron/workspace/loader.ts';
import { Workspace } from '../../electron/workspace/workspace.ts';
import { isAsset } from '../../shared/collada/asset.ts';
import { versionOf } from '../../shared/collada/root.ts';
import { isTransform } from '../../shared/collada/stack.ts';
import { ownerOf } from '../../shared/ownership/owner.ts';
import { XmlDocument } from '../../shared/xml/document.ts';
import { readNumbers } from '../../shared/xml/numbers.ts';
import { AGREE, folderOf } from '../unit/support/workspace.js';
import { canValidate, CORPUS, schemaErrors } from './schemas.js';

const listed = () =>
  ['khronos', 'real'].flatMap((corpus) =>
    Object.entries(JSON.parse(readFileSync(join(CORPUS, corpus, 'expected.json'), 'utf8')))
      .filter(([name, { error }]) => /\.dae$/i.test(name) && !error)
      .map(([name]) => join(CORPUS, corpus, name)),
  );

/** A transform with an address, or else a colour of an effect. */
function targetIn(document) {
  const all = document.root.subtree();
  const hasAddress = (asset) => asset?.id && !asset.id.includes('/') && document.withId(asset.id).length === 1;
  const transform = all.find(
    (each) =>
      isTransform(each.name) &&
      each.parent.name === 'node' &&
      hasAddress(each.parent) &&
      each.parent.child(each.name) === each,
  );
  if (transform)
    return {
      element: transform,
      asset: transform.parent,
      address: `${transform.parent.id}/${transform.attribute('sid') ?? transform.name}`,
    };
  const color = all.find(
    (each) => each.name === 'color' && each.parent.name === 'diffuse' && hasAddress(each.closest('effect')),
  );
  return color && { element: color, asset: color.closest('effect'), address: `${color.closest('effect').id}/diffuse` };
}

/** The text without what a transfer adds, cut out by the ranges of a fresh reading. */
function withoutRecord(document, asset, hadAsset) {
  const own = asset.child('asset');
  const record = asset.all('extra').filter((extra) => extra.child('technique')?.attribute('profile') === 'Daedal');
  const added = record.length ? [hadAsset ? own.all('contributor').at(-1) : own, ...record] : [];
  const text = Buffer.from(document.root.source).toString('latin1');
  return added.reduceRight(
    (rest, { start, end }) => rest.slice(0, start).replace(/(\r\n|\n|\r)?[ \t]*$/, '') + rest.slice(end),
    text,
  );
}

describe.skipIf(!existsSync(CORPUS))('every listed .dae (skipped without ../shared)', { timeout: 900_000 }, () => {
  test('is the same after an edit, an undo and a real write', async () => {
    const path = folderOf()('model.dae');
    for (const file of listed()) {
      const original = readFileSync(file);
      writeFileSync(path, original);
      const workspace = new Workspace(await openFile(path));
      const { root } = workspace.assets.main;
      const nodes = root.subtree().filter((each) => each.name === 'node' && isAsset(each));
      const edits = [
        { kind: 'setMetadata', element: root.key, field: 'title', value: 'Changed é' },
        ...nodes.slice(0, 1).flatMap(({ key }) => [
          { kind: 'rename', element: key, value: 'renamed' },
          { kind: 'duplicate', node: key },
        ]),
        ...nodes
          .slice(1)
          .slice(-1)
          .map(({ key }) => ({ kind: 'remove', element: key })),
      ];
      await workspace.edit(edits, AGREE);
      await workspace.save();
      expect(readFileSync(path).equals(original), file).toBe(false);
      await workspace.undo();
      await workspace.save();
      expect(readFileSync(path).equals(original), file).toBe(true);
    }
  });

  test.skipIf(!canValidate)(
    'is changed by `set` in one value and its record, only with --take, and stays valid',
    async () => {
      const path = folderOf()('model.dae');
      const quiet = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
      onTestFinished(() => quiet.mockRestore());
      async function run(address, take) {
        await set(path, `${address}(0)`, ['0.4375'], { take });
        const status = process.exitCode ?? 0;
        process.exitCode = undefined;
        return status;
      }
      const changed = { 1.4: [], 1.5: [] };
      for (const file of listed()) {
        const original = readFileSync(file);
        const before = new XmlDocument(file, original);
        const target = targetIn(before);
        if (!target) continue;
        writeFileSync(path, original);
        if (ownerOf(target.asset))
          expect([await run(target.address, false), readFileSync(path).equals(original)], file).toEqual([3, true]);
        expect(await run(target.address, true), file).toBe(0);
        const after = new XmlDocument(file, readFileSync(path));
        const { element, asset } = targetIn(after);
        expect(readNumbers(element), file).toEqual(readNumbers(target.element).with(0, 0.4375));
        const text = Buffer.from(before.root.source).toString('latin1');
        const at = target.element.contentStart;
        const expected =
          text.slice(0, at) + text.slice(at).replace(/[^\s<]+/, (old) => (old.includes(',') ? '0,4375' : '0.4375'));
        expect(withoutRecord(after, asset, target.asset.child('asset')) === expected, file).toBe(true);
        changed[versionOf(before)].push({ file, original, saved: readFileSync(path) });
      }
      expect(changed['1.4'].length + changed['1.5'].length).toBeGreaterThan(1000);
      for (const [version, files] of Object.entries(changed)) {
        const [was, is] = ['original', 'saved'].map((side) =>
          schemaErrors(
            version,
            files.map((each) => each[side]),
          ),
        );
        expect(files.flatMap(({ file }, at) => (!was[at].length && is[at].length ? [file, is[at]] : []))).toEqual([]);
      }
    },
  );
});
