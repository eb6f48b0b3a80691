import fc from 'fast-check';
import { expect } from 'vitest';
import { mergeOf } from '../../../electron/files/versions.ts';
import { openFile } from '../../../electron/workspace/loader.ts';
import { Workspace } from '../../../electron/workspace/workspace.ts';
import { isAsset } from '../../../shared/collada/asset.ts';
import { Assets } from '../../../shared/collada/assets.ts';
import { pointersIn } from '../../../shared/collada/pointers.ts';
import { UserError } from '../../../shared/errors.ts';
import { become } from '../../../shared/merge/become.ts';
import { diffDocuments, differenceWords } from '../../../shared/merge/diff.ts';
import { run } from '../../../shared/merge/prepare.ts';
import { toBinary } from '../../../shared/xml/bytes.ts';
import { XmlDocument } from '../../../shared/xml/document.ts';
import { readNumbers } from '../../../shared/xml/numbers.ts';
import { elementBytes } from '../../../shared/xml/write.ts';
import { AGREE } from './workspace.js';

export const documentOf = (content) => new XmlDocument('/model.dae', Buffer.from(content));

const bytesOf = (document) => Buffer.concat(document.pieces());

export function merge(base, ours, theirs, choose = undefined) {
  const version = (content) => ({ path: '/model.dae', bytes: Buffer.from(content) });
  const result = mergeOf({ base: version(base), ours: version(ours), theirs: version(theirs) }).result(choose);
  const bytes = bytesOf(result.document);
  return { ...result, bytes, text: bytes.toString() };
}

const differences = (a, b, tolerance) =>
  diffDocuments(documentOf(a), documentOf(b), tolerance).map(({ difference }) => difference);

export const diff = (a, b, tolerance = undefined) => differences(a, b, tolerance).map(differenceWords);

/** Each stands for one edit: its kind, two picks among the file's elements, and a value. */
export const dice = fc.array(fc.tuple(fc.nat(8), fc.nat(999), fc.nat(999), fc.integer({ min: 1, max: 9 })), {
  minLength: 1,
  maxLength: 5,
});

function editFor({ main }, [kind, first, second, value]) {
  const all = main.root.subtree();
  const pick = (at, test) => {
    const fitting = all.filter(test);
    return fitting[at % fitting.length];
  };
  const named = (at, pattern) => pick(at, ({ name }) => pattern.test(name))?.key;
  const node = pick(first, (element) => element.name === 'node' && isAsset(element))?.key;
  const numbers = pick(first, ({ name }) => /^(color|translate|rotate|scale|float|xfov|yfov)$/.test(name));
  const stack = [value, 0, 0, 0, 0, value, 0, 0, 0, 0, value, 0, second, 0, value, 1];
  return [
    { kind: 'setNumbers', element: numbers?.key, values: numbers && readNumbers(numbers).fill(value / 10, 0, 1) },
    { kind: 'rename', element: pick(first, isAsset)?.key, value: `name${value}` },
    { kind: 'remove', element: named(first, /^(node|instance_geometry|instance_light)$/) },
    { kind: 'duplicate', node },
    { kind: 'reparent', node, parent: named(second, /^(node|visual_scene)$/) },
    { kind: 'place', node, stack },
    { kind: 'bind', instance: named(first, /^instance_geometry$/), material: named(second, /^material$/) },
    {
      kind: 'addChannel',
      shader: named(first, /^(phong|lambert|blinn)$/),
      channel: 'emission',
      values: [value / 10, 0, 0, 1],
    },
    {
      kind: 'setMetadata',
      element: main.root.key,
      field: second % 2 ? 'title' : 'unit',
      value: value % 2 ? 'inch' : 'foot',
    },
  ][kind];
}

/** The file's bytes after real edits, with the transfers and records that they bring. */
export async function edited(path, rolls) {
  const workspace = new Workspace(await openFile(path));
  for (const roll of rolls) {
    const edit = editFor(workspace.assets, roll);
    if (Object.values(edit).includes(undefined)) continue;
    await workspace.edit([edit], AGREE).catch((error) => {
      if (!(error instanceof UserError)) throw error;
    });
  }
  return bytesOf(workspace.assets.main);
}

function flawsOf(bytes) {
  const document = documentOf(bytes);
  const assets = new Assets([document]);
  const pointers = document.root.subtree().flatMap((element) => pointersIn(assets, element));
  return [
    ...pointers.filter(({ target, file }) => !target && !file).map(({ written }) => `${written} leads nowhere`),
    ...[...document.repeated].map(([{ id }]) => `${id} is repeated`),
  ];
}

const changesIn = (a, b) =>
  differences(a, b, 0).flatMap(({ kind, id, status, changes }) =>
    id ? (changes.length ? changes.map(({ property }) => `${kind} ${id} ${property}`) : `${kind} ${id} ${status}`) : [],
  );

/** What must hold of any merge. Returns the results, for the schema to judge. */
export function expectSoundMerge(base, ours, theirs) {
  expect(toBinary(merge(base, ours, base).bytes)).toBe(toBinary(ours));
  expect(toBinary(merge(base, base, theirs).bytes)).toBe(toBinary(theirs));
  expect(toBinary(merge(base, ours, ours).bytes)).toBe(toBinary(ours));
  let turn = 0;
  const drawn = {};
  const byTurns = (key) => (drawn[key] ??= turn++ % 2 ? 'ours' : 'theirs');
  const first = merge(base, ours, theirs);
  const results = [
    first,
    ...(first.conflicts.length ? [() => 'theirs', byTurns] : []).map((choose) => merge(base, ours, theirs, choose)),
  ];
  const inherited = [...flawsOf(ours), ...flawsOf(theirs)];
  for (const { bytes } of results) expect(flawsOf(bytes).filter((flaw) => !inherited.includes(flaw))).toEqual([]);
  if (!first.conflicts.length && !first.renamed.length) {
    expect(toBinary(merge(base, theirs, ours).bytes)).toBe(toBinary(first.bytes));
    // Nothing of ours is lost: the result differs from it only where they made a change.
    const theirChanges = changesIn(base, theirs);
    expect(changesIn(ours, first.bytes).filter((change) => !theirChanges.includes(change))).toEqual([]);
  }
  const open = documentOf(ours);
  run(open, become(open.root, first.document.root));
  expect(toBinary(elementBytes(open.root))).toBe(toBinary(elementBytes(first.document.root)));
  return results.map(({ bytes }) => bytes);
}
